"""Whole games between bots."""

from collections.abc import Callable, Sequence

from bot.bots.sight import Bot, sight
from bot.rules.game import awaits_choices, step
from bot.rules.state import Game, Outcome


def play(game: Game, bots: Sequence[Bot], luck: Callable[[], float]) -> Outcome:
    """One bot a seat. A traditional game has no choices, and needs none."""
    while not game.outcome:
        choices = None
        if awaits_choices(game):
            seats = enumerate(zip(bots, game.hands, strict=True))
            choices = tuple(bot(sight(game, seat), luck()) if hand.open else None for seat, (bot, hand) in seats)
        game, _ = step(game, choices)
    return game.outcome
