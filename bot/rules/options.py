"""The options of a game, and the values that each may take."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, fields
from itertools import islice
from typing import Any, Literal, get_args

Ties = Literal["highest", "any"]
Winner = Literal["fighters", "table"]
Short = Literal["last-card", "lose"]

MIN_SEATS, MAX_SEATS = 2, 10
MAX_CARDS = 108
MAX_FACE_DOWN = 3
MAX_LIMIT = 10_000
TACTICS_SEATS = 6
TACTICS_CARDS_EACH, TACTICS_FEWEST_EACH = 10, 3
TACTICS_LIMIT, TACTICS_MAX_LIMIT = 15, 100
OPTIONS = ("ties", "winner", "shuffle", "jokers", "face_down", "short", "limit")


class Invalid(ValueError):
    """A value that the game does not allow. The message names it, and what is allowed."""


def quoted(value: object) -> str:
    """A value from outside, made safe for a one-line message."""
    # Only the start is encoded, so a huge or deeply nested value costs no more than a small one.
    typed = "".join(islice(json.JSONEncoder(default=str, ensure_ascii=False).iterencode(value), 41))[:41]
    # What cannot be seen, or could break the line, is shown as its escape.
    text = "".join(each if each.isprintable() else json.dumps(each)[1:-1] for each in typed)
    return text if len(text) <= 40 else text[:39] + "…"


def check_number(name: str, value: object, low: int, high: int) -> None:
    # `True` is an int to isinstance.
    if type(value) is not int or not low <= value <= high:
        raise Invalid(f"{name} must be a whole number from {low} to {high}, not {quoted(value)}")


def check_choice(name: str, value: object, choices: tuple[object, ...]) -> None:
    if type(value) is not type(choices[0]) or value not in choices:
        raise Invalid(f"{name} must be {' or '.join(map(quoted, choices))}, not {quoted(value)}")


@dataclass(frozen=True, slots=True)
class Rules:
    ties: Ties = "highest"
    winner: Winner = "fighters"
    shuffle: bool = True
    jokers: bool = True
    face_down: int = 1
    short: Short = "last-card"
    limit: int | None = None
    tactics: bool = False

    def __post_init__(self) -> None:
        check_choice("ties", self.ties, get_args(Ties))
        check_choice("winner", self.winner, get_args(Winner))
        check_choice("shuffle", self.shuffle, (True, False))
        check_choice("jokers", self.jokers, (True, False))
        check_number("face_down", self.face_down, 0, MAX_FACE_DOWN)
        check_choice("short", self.short, get_args(Short))
        check_choice("tactics", self.tactics, (True, False))
        if self.tactics:
            check_number("in Tactics, limit", self.limit, 1, TACTICS_MAX_LIMIT)
        elif self.limit is not None:
            check_number("limit", self.limit, 1, MAX_LIMIT)

    def to_json(self) -> dict[str, Any]:
        """`tactics` is left out when it is off, so that older records and seals stay as they are."""
        options = {name: getattr(self, name) for name in OPTIONS}
        return options | {"tactics": True} if self.tactics else options

    @classmethod
    def from_json(cls, options: Mapping[str, Any]) -> "Rules":
        known = [field.name for field in fields(cls)]
        for name in options:
            if name not in known:
                raise Invalid(f"{quoted(name)} is not an option; the options are {', '.join(known)}")
        return cls(**options)
