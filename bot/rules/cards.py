"""Cards and packs."""

from enum import StrEnum
from math import ceil
from typing import NamedTuple

JACK, QUEEN, KING, ACE, JOKER = range(11, 16)
RANK_NAMES = {n: str(n) for n in range(2, 11)} | {JACK: "J", QUEEN: "Q", KING: "K", ACE: "A", JOKER: "JK"}


class Suit(StrEnum):
    SPADES = "♠"
    HEARTS = "♥"
    DIAMONDS = "♦"
    CLUBS = "♣"


class Card(NamedTuple):
    """Only the rank counts. A joker's suit gives it a colour and nothing more."""

    rank: int
    suit: Suit = Suit.SPADES


Pile = tuple[Card, ...]
"""Top card first."""


def pack_size(jokers: bool) -> int:
    return 54 if jokers else 52


def highest_cards(count: int, jokers: bool) -> Pile:
    """The `count` highest cards of as few packs as hold that many.

    The shuffle starts from this order, so it is part of the record format.
    """
    pack = [Card(JOKER, Suit.SPADES), Card(JOKER, Suit.HEARTS)] if jokers else []
    pack += [Card(rank, suit) for rank in range(ACE, 1, -1) for suit in Suit]
    packs = pack * ceil(count / len(pack))
    return tuple(sorted(packs, key=lambda card: -card.rank)[:count])


def one_of_each_rank(count: int, jokers: bool, seat: int) -> Pile:
    """A seat's cards in Tactics, highest first. The shuffle starts from this order."""
    suit = list(Suit)[seat % len(Suit)]
    return tuple(Card(rank, suit) for rank in range(JOKER if jokers else ACE, 1, -1))[:count]


def rank_count(jokers: bool) -> int:
    return 14 if jokers else 13
