"""What a spectator who forgets nothing knows of Tactics for two: never a pile's order, nor a card laid face down."""

from collections import Counter
from typing import NamedTuple

from bot.rules.cards import Pile
from bot.rules.options import TACTICS_FEWEST_EACH, Rules
from bot.rules.state import Game, Reveal

Ranks = tuple[int, ...]
Guesses = tuple[float, ...]
"""Ranks, lowest first. A card that was never shown stands as the mean of those that it could have been."""


class Side(NamedTuple):
    """One player's cards."""

    open: Ranks
    draw_pile: int
    unseen: Guesses
    """What the draw pile may hold. A card that left it face down is still among these."""
    won: Guesses = ()

    @property
    def held(self) -> int:
        return len(self.open) + self.draw_pile + len(self.won)

    @property
    def next_card(self) -> Guesses:
        """What the next card of a battle may be."""
        return self.unseen if self.draw_pile else self.won or self.open[:1]

    def without_open(self, rank: int) -> "Side":
        at = self.open.index(rank)
        return Side(self.open[:at] + self.open[at + 1 :], self.draw_pile, self.unseen, self.won)

    def without_next(self, shown: int | None = None) -> "Side":
        """After the next card has left, face down unless its rank is given."""
        if not self.draw_pile and not self.won:
            return self.without_open(self.open[0])
        unseen = list(self.next_card)
        if shown:
            unseen.remove(min(unseen, key=lambda rank: abs(rank - shown)))
        return Side(self.open, (self.draw_pile or len(self.won)) - 1, tuple(unseen), self.won if self.draw_pile else ())

    def taking(self, pot: Guesses) -> "Side":
        return Side(self.open, self.draw_pile, self.unseen, tuple(sorted(self.won + pot)))


class Position(NamedTuple):
    """A match for two before a round."""

    sides: tuple[Side, ...]
    rounds_left: int
    """Not counting this round."""
    rules: Rules
    top_rank: int
    ranks_in_play: int


class Played(NamedTuple):
    """A round, and the position that it began in."""

    position: Position
    face_up: tuple[Pile, ...]
    """By seat. The first is the card chosen."""
    taker: int | None
    pot: int

    def chosen(self, seat: int) -> int:
        return self.face_up[seat][0].rank


class Memory(NamedTuple):
    position: Position
    """Before the next round. During a war, and after the end, the position before the latest round."""
    rounds: tuple[Played, ...] = ()


def mean(ranks: Guesses) -> float:
    return sum(ranks) / len(ranks)


def memory_of(dealt: Game) -> Memory | None:
    """None for anything but the deal of Tactics for two. Everyone knows which cards each player was dealt."""
    if not dealt.rules.tactics or len(dealt.hands) != 2 or dealt.rounds:
        return None
    sides = tuple(Side(ranks(hand.open), len(hand.draw_pile), ranks(hand.draw_pile)) for hand in dealt.hands)
    dealt_ranks = ranks(tuple(card for hand in dealt.hands for card in hand.open + hand.draw_pile))
    in_play = max(dealt_ranks[-1] - dealt_ranks[0] + 1, TACTICS_FEWEST_EACH)
    return Memory(Position(sides, (dealt.rules.limit or 0) - 1, dealt.rules, dealt_ranks[-1], in_play))


def ranks(pile: Pile) -> Ranks:
    return tuple(sorted(card.rank for card in pile))


def remembered(memory: Memory, game: Game, reveal: Reveal) -> Memory:
    """The memory after a step. Reads only the cards that are face up or open, and the size of the pot."""
    if game.fighters:
        return memory
    position = memory.position
    played = Played(position, tuple(hand.face_up for hand in reveal.hands), reveal.taker, reveal.pot)
    if not game.outcome:
        left, laid = zip(*(after_laying(played, seat) for seat in (0, 1)), strict=True)
        sides = (side.taking(laid[0] + laid[1]) if seat == played.taker else side for seat, side in enumerate(left))
        opened = (with_open(side, ranks(hand.open)) for side, hand in zip(sides, game.hands, strict=True))
        position = position._replace(sides=tuple(opened), rounds_left=position.rounds_left - 1)
    return Memory(position, (*memory.rounds, played))


def after_laying(played: Played, seat: int) -> tuple[Side, Guesses]:
    """What the seat has left at the end of the round, and what it laid."""
    side = played.position.sides[seat].without_open(played.chosen(seat))
    laid: list[float] = [played.chosen(seat)]
    for card in played.face_up[seat][1:]:
        for _ in range(min(played.position.rules.face_down, side.held - 1)):
            laid.append(mean(side.next_card))
            side = side.without_next()
        laid.append(card.rank)
        side = side.without_next(card.rank)
    return side, tuple(laid)


def with_open(side: Side, open_ranks: Ranks) -> Side:
    for rank in (Counter(open_ranks) - Counter(side.open)).elements():
        side = side.without_next(rank)
    return side._replace(open=open_ranks)
