"""The sealed deal: everything that decides a match."""

import hashlib
import json
from dataclasses import dataclass, field
from functools import lru_cache

from bot.rules.cards import highest_cards, one_of_each_rank, rank_count
from bot.rules.game import open_cards
from bot.rules.options import (
    MAX_CARDS,
    MAX_LIMIT,
    MAX_SEATS,
    MIN_SEATS,
    TACTICS_FEWEST_EACH,
    TACTICS_SEATS,
    Invalid,
    Rules,
    check_number,
)
from bot.rules.shuffle import SECRET_BYTES, shuffled
from bot.rules.state import Game, Hand

LATEST_FORMAT = 2
SHOWN_SEAL_DIGITS = 32


@dataclass(frozen=True, slots=True)
class Deal:
    rules: Rules
    seats: int
    cards: int
    secret: bytes = field(repr=False)
    format: int = LATEST_FORMAT
    """The format of its record, which the seal covers. From format 2 on, no game lasts more than `MAX_LIMIT` rounds."""

    def __post_init__(self) -> None:
        check_number("format", self.format, 1, LATEST_FORMAT)
        check_number("seats", self.seats, MIN_SEATS, MAX_SEATS)
        check_number("cards", self.cards, self.seats, MAX_CARDS)
        if self.cards % self.seats:
            raise Invalid(f"{self.cards} cards cannot be shared equally among {self.seats} seats")
        if self.rules.tactics:
            if self.format == 1:
                raise Invalid("format 1 has no Tactics")
            check_number("in Tactics, seats", self.seats, MIN_SEATS, TACTICS_SEATS)
            each = self.cards // self.seats
            check_number("in Tactics, each player's cards", each, TACTICS_FEWEST_EACH, rank_count(self.rules.jokers))
        if len(self.secret) != SECRET_BYTES:
            raise Invalid(f"the secret must be {SECRET_BYTES} bytes, not {len(self.secret)}")

    @property
    def seal(self) -> str:
        """Commits to the whole deal and tells nothing about it."""
        return _seal_of(self)

    def begin(self) -> Game:
        if self.rules.tactics:
            piles = (one_of_each_rank(self.cards // self.seats, self.rules.jokers, seat) for seat in range(self.seats))
            even = tuple(Hand(shuffled(pile, self.secret, seat)) for seat, pile in enumerate(piles))
            return open_cards(Game(self.rules, self.secret, even, shuffles=self.seats - 1))
        pack = shuffled(highest_cards(self.cards, self.rules.jokers), self.secret, 0)
        hands = tuple(Hand(pack[seat :: self.seats]) for seat in range(self.seats))
        return Game(self.rules, self.secret, hands, last_round=MAX_LIMIT if self.format > 1 else None)


# Every frame and every save of a match asks for it.
@lru_cache(maxsize=4096)
def _seal_of(deal: Deal) -> str:
    terms = deal.rules.to_json() | {"seats": deal.seats, "cards": deal.cards}
    if deal.format > 1:
        terms["format"] = deal.format
    text = json.dumps(terms, sort_keys=True, separators=(",", ":"))
    return hashlib.sha256(deal.secret + text.encode()).hexdigest()


def dealt_cards(cards: int, seats: int) -> int:
    """How many of `cards` are dealt, so that everyone gets the same number."""
    return cards - cards % seats
