"""Whole games between bots."""

from collections.abc import Callable, Sequence

from bot.bots.sight import Bot, sight
from bot.rules.game import awaits_choices, step
from bot.rules.state import Choices, Game, Outcome


def play(game: Game, bots: Sequence[Bot], luck: Callable[[], float]) -> Outcome:
    """One bot a seat. A traditional game has no choices, and needs none."""
    while not game.outcome:
        game, _ = step(game, choices_of(game, bots, luck))
    return game.outcome


def choices_of(game: Game, bots: Sequence[Bot], luck: Callable[[], float]) -> Choices | None:
    if not awaits_choices(game):
        return None
    seats = enumerate(zip(bots, game.hands, strict=True))
    return tuple(bot(sight(game, seat), luck()) if hand.open else None for seat, (bot, hand) in seats)
