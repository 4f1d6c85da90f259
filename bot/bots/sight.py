"""All that a bot knows."""

from collections.abc import Callable
from typing import NamedTuple

from bot.rules.cards import ACE, JOKER
from bot.rules.state import Game

Ranks = tuple[int, ...]


class Sight(NamedTuple):
    own: Ranks
    """The open cards, lowest first."""
    others: tuple[Ranks, ...]
    """Those of every other seat that holds cards."""
    rounds_left: int
    """After this one."""
    top_rank: int
    ranks_in_play: int

    def strength(self, rank: int) -> float:
        """From -1 for the lowest rank in play to 1 for the highest."""
        return 1 - 2 * (self.top_rank - rank) / (self.ranks_in_play - 1)


Bot = Callable[[Sight, float], int]
"""Returns a rank. The number is its luck, drawn evenly from 0 up to 1."""


def sight(game: Game, seat: int) -> Sight:
    ranks = [tuple(card.rank for card in hand.open) for hand in game.hands]
    others = tuple(theirs for number, theirs in enumerate(ranks) if theirs and number != seat)
    rounds_left, each = (game.rules.limit or 0) - game.rounds - 1, sum(hand.held for hand in game.hands) // len(ranks)
    return Sight(ranks[seat], others, rounds_left, JOKER if game.rules.jokers else ACE, each)
