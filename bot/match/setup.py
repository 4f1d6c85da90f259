"""How a table plays: its preset, its pace, and the options that override the preset."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum, auto
from math import ceil
from typing import Any, Literal, get_args

from bot.rules.cards import Pile, highest_cards, one_of_each_rank, pack_size, rank_count
from bot.rules.deal import dealt_cards
from bot.rules.options import (
    MAX_CARDS,
    MAX_SEATS,
    MIN_SEATS,
    TACTICS_CARDS_EACH,
    TACTICS_FEWEST_EACH,
    TACTICS_LIMIT,
    TACTICS_MAX_LIMIT,
    TACTICS_SEATS,
    Rules,
    check_choice,
    check_number,
)

Preset = Literal["quick", "classic", "party", "tactics"]
Pace = Literal["auto", "live", "manual"]
Level = Literal["easy", "normal", "hard", "master"]

DEFAULT_LEVEL: Level = "normal"
DEFAULT_PACE: Pace = "live"
NO_LIMIT = 0
"""As the `limit` option, lifts the limit of a preset or a house rule."""
PARTY_LIMIT = 40
PARTY_FROM_SEATS = 5
FLIP_SECONDS: dict[Pace, float] = {"live": 10, "manual": 30}
CHOICE_SECONDS: dict[Pace, float] = {"auto": 15, "live": 15, "manual": 30}
MAX_SHOWN_STEPS = 3_000
PICK_SECONDS = 15
OPENING_REVEALS = 6
"""If the owner calls players up, the first frame stays as long as this many reveals, while the crowd predicts."""
CLOSING_SHARE = 0.75
"""Picks are closed while a player holds this much of the cards."""

# The median game lasts about factor × cards ** 2.2 rounds, whatever the number of seats.
# The factors, by `face_down`, are fitted to `karas simulate`.
LENGTH_FACTORS = (0.08, 0.058, 0.045, 0.031)
LENGTH_EXPONENT = 2.2
# One game in ten is shorter than the first of these times the median, and one in ten longer than the second.
LENGTH_SPREAD = (0.3, 2.5)
TYPICAL_FLIP_SECONDS = 4
TYPICAL_CHOICE_SECONDS = (4, 12)


class SetupProblem(Enum):
    """What keeps a table from playing Tactics."""

    LIMIT = auto()
    SEATS = auto()
    CARDS = auto()


@dataclass(frozen=True, slots=True)
class Setup:
    preset: Preset = "quick"
    pace: Pace = DEFAULT_PACE
    options: Mapping[str, Any] = field(default_factory=dict)
    """`cards`, and any field of `Rules` but `tactics`."""
    level: Level = DEFAULT_LEVEL
    """How well the bots play Tactics."""

    def __post_init__(self) -> None:
        check_choice("preset", self.preset, get_args(Preset))
        check_choice("pace", self.pace, get_args(Pace))
        check_choice("level", self.level, get_args(Level))
        # Working out the cards builds the rules, which checks the other options too.
        check_number("cards", self.cards(MIN_SEATS), MIN_SEATS, MAX_CARDS)

    def overridden(self, choices: Mapping[str, Any]) -> "Setup":
        """This setup with every choice that was made. None is no choice."""
        made = {name: value for name, value in choices.items() if value is not None}
        preset, pace = made.pop("preset", self.preset), made.pop("pace", self.pace)
        level = made.pop("level", self.level)
        return Setup(preset, pace, {**self.options, **made}, level)

    @property
    def tactics(self) -> bool:
        return self.preset == "tactics"

    @property
    def rules(self) -> Rules:
        options = {name: value for name, value in self.options.items() if name != "cards"}
        if self.tactics:
            # A lobby whose limit does not fit cannot deal, but still has rules to show.
            limit = self.options.get("limit", TACTICS_LIMIT) if self._limit_fits else TACTICS_LIMIT
            return Rules.from_json(options | {"limit": limit, "tactics": True})
        limit = options.get("limit", PARTY_LIMIT if self.preset == "party" else NO_LIMIT)
        return Rules.from_json(options | {"limit": limit or None})

    @property
    def _limit_fits(self) -> bool:
        return self.options.get("limit", TACTICS_LIMIT) in range(1, TACTICS_MAX_LIMIT + 1)

    @property
    def most_seats(self) -> int:
        return TACTICS_SEATS if self.tactics else MAX_SEATS

    def problem(self, seats: int) -> SetupProblem | None:
        if not self.tactics:
            return None
        if not self._limit_fits:
            return SetupProblem.LIMIT
        if seats > TACTICS_SEATS:
            return SetupProblem.SEATS
        fits = TACTICS_FEWEST_EACH <= self.cards(seats) // seats <= rank_count(self.rules.jokers)
        return None if fits else SetupProblem.CARDS

    def cards(self, seats: int) -> int:
        """The total, before the deal rounds it down."""
        by_preset = {
            "quick": max(3, ceil(20 / seats)) * seats,
            "classic": pack_size(self.rules.jokers),
            "party": 10 * seats,
            "tactics": TACTICS_CARDS_EACH * seats,
        }
        chosen: int = self.options.get("cards", by_preset[self.preset])
        return chosen

    def is_standard_tactics(self, seats: int) -> bool:
        """Whether it has the usual cards and rounds of Tactics."""
        return (self.cards(seats) // seats, self.rules.limit) == (TACTICS_CARDS_EACH, TACTICS_LIMIT)

    def is_default_tactics(self, seats: int) -> bool:
        """Whether it is standard, and every other rule has its default value too."""
        return self.is_standard_tactics(seats) and self.rules == Rules(limit=TACTICS_LIMIT, tactics=True)

    def pack(self, seats: int) -> Pile:
        """The cards that are dealt, highest first."""
        if self.tactics:
            piles = (one_of_each_rank(self.cards(seats) // seats, self.rules.jokers, seat) for seat in range(seats))
            return tuple(sorted((card for pile in piles for card in pile), reverse=True))
        return highest_cards(dealt_cards(self.cards(seats), seats), self.rules.jokers)

    def often_draws(self, seats: int) -> bool:
        """By `karas simulate`, such games end in a draw from a third of the time to always."""
        pack = self.pack(seats)
        return len(pack) == seats or (seats == MIN_SEATS and len({card.rank for card in pack}) <= 2)

    def likely_rounds(self, seats: int, spread: float = 1) -> float:
        rounds: float = spread * LENGTH_FACTORS[self.rules.face_down] * self.cards(seats) ** LENGTH_EXPONENT
        return min(rounds, self.rules.limit or MAX_SHOWN_STEPS)

    def likely_seconds(self, seats: int, reveal_seconds: float) -> tuple[float, float]:
        """Eight games in ten last between these."""
        if self.tactics:
            rounds = self.likely_rounds(seats)
            return rounds * TYPICAL_CHOICE_SECONDS[0], rounds * TYPICAL_CHOICE_SECONDS[1]
        # A small game uses few ranks, so it has more ties.
        battles_a_round = min(0.4, max(0.06, 3.3 / self.cards(seats)))
        round_seconds = TYPICAL_FLIP_SECONDS if self.pace == "manual" else reveal_seconds
        battle_seconds = reveal_seconds if self.pace == "auto" else TYPICAL_FLIP_SECONDS
        seconds = round_seconds + battles_a_round * battle_seconds
        short, long = (self.likely_rounds(seats, spread) * seconds for spread in LENGTH_SPREAD)
        return short, long
