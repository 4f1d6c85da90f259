"""All that a bot knows."""

from collections.abc import Callable
from typing import NamedTuple

from bot.bots.memory import Memory, Position, Ranks
from bot.rules.cards import ACE, JOKER
from bot.rules.options import TACTICS_FEWEST_EACH
from bot.rules.state import Game


class Sight(NamedTuple):
    own: Ranks
    """The open cards, lowest first."""
    others: tuple[Ranks, ...]
    """The open cards of every other seat that holds cards."""
    lead: int
    """Cards held, less the most that another seat holds."""
    rounds_left: int
    """Not counting this round."""
    face_down: int
    top_rank: int
    ranks_in_play: int
    seat: int = 0
    memory: Memory | None = None
    """Of the rounds so far, in a match for two."""

    def strength(self, rank: int) -> float:
        """From -1 for the lowest rank in play to 1 for the highest."""
        return 1 - 2 * (self.top_rank - rank) / (self.ranks_in_play - 1)


Bot = Callable[[Sight, float], int]
"""Returns a rank. The number is its luck, drawn evenly from 0 up to 1."""


def sight(game: Game, seat: int, memory: Memory | None = None) -> Sight:
    ranks = [tuple(card.rank for card in hand.open) for hand in game.hands]
    held = [hand.held for hand in game.hands]
    others = [other for other, theirs in enumerate(ranks) if theirs and other != seat]
    return Sight(
        own=ranks[seat],
        others=tuple(ranks[other] for other in others),
        lead=held[seat] - max(held[other] for other in others),
        rounds_left=(game.rules.limit or 0) - game.rounds - 1,
        face_down=game.rules.face_down,
        top_rank=JOKER if game.rules.jokers else ACE,
        # A stacked deal may have fewer cards than any that is dealt.
        ranks_in_play=max(sum(held) // len(held), TACTICS_FEWEST_EACH),
        seat=seat,
        memory=memory,
    )


def sight_in(position: Position, seat: int) -> Sight:
    """What a seat saw, or sees, in a position of a match for two."""
    own, other = position.sides[seat], position.sides[1 - seat]
    game = position.rounds_left, position.rules.face_down, position.top_rank, position.ranks_in_play
    return Sight(own.open, (other.open,), own.held - other.held, *game, seat)
