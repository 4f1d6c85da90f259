"""The table that a member asked for and could not have, packed into the id of Open another table."""

from typing import NamedTuple

from bot.match.setup import Setup
from bot.ui.controls import Action, Control

# An id holds each choice as its index here, so these lists may only grow at their ends.
CHOICES: dict[str, tuple[object, ...]] = {
    "preset": ("quick", "classic", "party", "tactics"),
    "pace": ("auto", "live", "manual"),
    "jokers": (False, True),
    "ties": ("highest", "any"),
    "winner": ("fighters", "table"),
    "face_down": (0, 1, 2, 3),
    "shuffle": (False, True),
    "short": ("last-card", "lose"),
    "level": ("easy", "normal", "hard", "master"),
}
NUMBERS = ("cards", "limit")
NOT_CHOSEN = "-"


class TableRequest(NamedTuple):
    setup: Setup
    opponent_id: int | None = None
    rematch_of: int | None = None


def control(action: Action, match_id: int, request: TableRequest) -> Control:
    setup = request.setup
    chosen = {"preset": setup.preset, "pace": setup.pace, "level": setup.level, **setup.options}
    code = "".join(str(known.index(chosen[name])) if name in chosen else NOT_CHOSEN for name, known in CHOICES.items())
    numbers = (*(chosen.get(name) for name in NUMBERS), request.opponent_id, request.rematch_of)
    return Control(action, match_id, (code, *("" if number is None else str(number) for number in numbers)))


def read(pressed: Control) -> TableRequest | None:
    try:
        code, *numbers, opponent, previous = pressed.detail
        places = zip(CHOICES.items(), code, strict=True)
        chosen = {name: known[int(place)] for (name, known), place in places if place != NOT_CHOSEN}
        chosen |= {name: int(text) for name, text in zip(NUMBERS, numbers, strict=True) if text}
        return TableRequest(Setup().overridden(chosen), read_id(opponent), read_id(previous))
    except (ValueError, IndexError):
        return None


def read_id(text: str) -> int | None:
    if text and not 0 < int(text) < 2**63:
        raise ValueError(f"{text} is no id")
    return int(text) if text else None
