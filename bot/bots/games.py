"""Whole games between bots."""

from collections.abc import Callable, Sequence

from bot.bots.memory import Memory, memory_of, remembered
from bot.bots.sight import Bot, sight
from bot.rules.game import awaits_choices, step
from bot.rules.state import Choices, Game, Outcome


def play(game: Game, bots: Sequence[Bot], luck: Callable[[], float]) -> Outcome:
    """One bot a seat. A traditional game has no choices, and needs none."""
    return watch(game, bots, luck)[0]


def watch(game: Game, bots: Sequence[Bot], luck: Callable[[], float]) -> tuple[Outcome, Memory | None]:
    """Like `play`, but also returns what a spectator remembers, if the game is Tactics for two."""
    memory = memory_of(game)
    while not game.outcome:
        game, reveal = step(game, choices_of(game, bots, luck, memory))
        memory = memory and remembered(memory, game, reveal)
    return game.outcome, memory


def choices_of(
    game: Game, bots: Sequence[Bot], luck: Callable[[], float], memory: Memory | None = None
) -> Choices | None:
    if not awaits_choices(game):
        return None
    seats = enumerate(zip(bots, game.hands, strict=True))
    return tuple(bot(sight(game, seat, memory), luck()) if hand.open else None for seat, (bot, hand) in seats)
