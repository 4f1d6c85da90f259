"""Buttons, menus and their ids.

An id is `karas:ACTION:SUBJECT`. Ids stay on messages for good, so none may change its meaning.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum, auto
from typing import NamedTuple

from discord import ButtonStyle

from bot.match.setup import Setup
from bot.match.shown import Address

# How each option stands in an id, in order. One that was not chosen is empty.
OPTION_READERS: dict[str, Callable[[str], object]] = {
    "cards": int,
    "jokers": "1".__eq__,
    "ties": str,
    "winner": str,
    "face_down": int,
    "shuffle": "1".__eq__,
    "short": str,
    "limit": int,
}


class Action(StrEnum):
    # The subject is a match.
    JOIN = auto()
    LEAVE = auto()
    ADD_BOT = auto()
    DEAL = auto()
    CANCEL = auto()
    PRESET = auto()
    FLIP = auto()
    SKIP = auto()
    PREDICT = auto()
    PICK = auto()
    REMATCH = auto()
    RECORD = auto()
    # A match, followed by the setup for the new table.
    ANOTHER_TABLE = auto()
    # A mirror.
    MIRROR_PREDICT = auto()
    MIRROR_CLOSE = auto()
    # A page number, followed by the board and the period.
    PAGE = auto()
    # A season.
    RESET = auto()
    # Nothing: 0.
    FORGET = auto()
    DISMISS = auto()


class Control(NamedTuple):
    action: Action
    subject: int = 0
    detail: tuple[str, ...] = ()

    @property
    def id(self) -> str:
        return ":".join(("karas", self.action, str(self.subject), *self.detail))


def parse(custom_id: str) -> Control | None:
    found = re.fullmatch(r"karas:(\w+):([0-9]{1,19})((?::[\w-]*)*)", custom_id)
    if not found or found[1] not in set(Action) or int(found[2]) >= 2**63:
        return None
    return Control(Action(found[1]), int(found[2]), tuple(found[3].split(":")[1:]))


def setup_detail(setup: Setup) -> tuple[str, ...]:
    values = (setup.options.get(name) for name in OPTION_READERS)
    texts = ("" if value is None else value if isinstance(value, str) else str(int(value)) for value in values)
    return setup.preset, setup.pace, *texts


def read_setup_detail(detail: tuple[str, ...]) -> Setup | None:
    try:
        preset, pace, *texts = detail
        options = {name: read(text) for (name, read), text in zip(OPTION_READERS.items(), texts, strict=True) if text}
        return Setup().overridden(options | {"preset": preset, "pace": pace})
    except ValueError:
        return None


@dataclass(frozen=True, slots=True)
class Button:
    label: str
    target: Control | str
    """What it does, or a link."""
    style: ButtonStyle = ButtonStyle.secondary
    disabled: bool = False


class Option(NamedTuple):
    value: str
    label: str
    description: str
    chosen: bool = False


@dataclass(frozen=True, slots=True)
class Menu:
    placeholder: str
    target: Control
    options: tuple[Option, ...]


def table_url(table: Address) -> str:
    channel = f"https://discord.com/channels/{table.guild_id}/{table.channel_id}"
    return f"{channel}/{table.message_id}" if table.message_id else channel
