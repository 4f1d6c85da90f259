"""All that a bot knows."""

from collections.abc import Callable
from typing import NamedTuple

from bot.rules.state import Game

Ranks = tuple[int, ...]


class Sight(NamedTuple):
    own: Ranks
    """The open cards, lowest first."""
    others: tuple[Ranks, ...]
    """Those of every other seat that holds cards."""
    rounds_left: int
    """After this one."""


Bot = Callable[[Sight, float], int]
"""Returns a rank. The number is its luck, drawn evenly from 0 up to 1."""


def sight(game: Game, seat: int) -> Sight:
    ranks = [tuple(card.rank for card in hand.open) for hand in game.hands]
    others = tuple(theirs for number, theirs in enumerate(ranks) if theirs and number != seat)
    return Sight(ranks[seat], others, (game.rules.limit or 0) - game.rounds - 1)
