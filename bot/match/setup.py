"""How a table plays: its preset, its pace, and the options that override the preset."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from math import ceil
from typing import Any, Literal, get_args

from bot.rules.cards import pack_size
from bot.rules.options import MAX_CARDS, MIN_SEATS, Rules, check_choice, check_number

Preset = Literal["quick", "classic", "party"]
Pace = Literal["auto", "live", "manual"]

NO_LIMIT = 0
"""As the `limit` option, lifts the limit of a preset or a house rule."""
PARTY_LIMIT = 40
PARTY_FROM_SEATS = 5
FLIP_SECONDS: dict[Pace, float] = {"live": 10, "manual": 30}
MAX_SHOWN_STEPS = 3_000

# The median game lasts about factor × cards ** 2.2 rounds, whatever the number of seats.
# The factors, by `face_down`, are fitted to `karas simulate`.
LENGTH_FACTORS = (0.08, 0.058, 0.045, 0.031)
LENGTH_EXPONENT = 2.2
TYPICAL_FLIP_SECONDS = 4


@dataclass(frozen=True, slots=True)
class Setup:
    preset: Preset = "quick"
    pace: Pace = "live"
    options: Mapping[str, Any] = field(default_factory=dict)
    """`cards`, and any field of `Rules`."""

    def __post_init__(self) -> None:
        check_choice("preset", self.preset, get_args(Preset))
        check_choice("pace", self.pace, get_args(Pace))
        # Working out the cards builds the rules, which checks the other options too.
        check_number("cards", self.cards(MIN_SEATS), MIN_SEATS, MAX_CARDS)

    def overridden(self, choices: Mapping[str, Any]) -> "Setup":
        """This setup with every choice that was made. None is no choice."""
        made = {name: value for name, value in choices.items() if value is not None}
        return Setup(made.pop("preset", self.preset), made.pop("pace", self.pace), {**self.options, **made})

    @property
    def rules(self) -> Rules:
        options = {name: value for name, value in self.options.items() if name != "cards"}
        limit = options.get("limit", PARTY_LIMIT if self.preset == "party" else NO_LIMIT)
        return Rules.from_json(options | {"limit": limit or None})

    def cards(self, seats: int) -> int:
        """The total, before the deal rounds it down."""
        by_preset = {
            "quick": max(3, ceil(20 / seats)) * seats,
            "classic": pack_size(self.rules.jokers),
            "party": 10 * seats,
        }
        chosen: int = self.options.get("cards", by_preset[self.preset])
        return chosen

    def likely_rounds(self, seats: int) -> float:
        rounds: float = LENGTH_FACTORS[self.rules.face_down] * self.cards(seats) ** LENGTH_EXPONENT
        return min(rounds, self.rules.limit or rounds)

    def likely_seconds(self, seats: int, reveal_seconds: float) -> float:
        # A small game uses few ranks, so it has more ties.
        battles_a_round = min(0.4, max(0.06, 3.3 / self.cards(seats)))
        round_seconds = TYPICAL_FLIP_SECONDS if self.pace == "manual" else reveal_seconds
        battle_seconds = reveal_seconds if self.pace == "auto" else TYPICAL_FLIP_SECONDS
        return self.likely_rounds(seats) * (round_seconds + battles_a_round * battle_seconds)
