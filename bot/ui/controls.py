"""Buttons, menus and their ids.

An id is `karas:ACTION:SUBJECT`. Ids stay on messages for good, so none may change its meaning.
"""

import re
from dataclasses import dataclass
from enum import StrEnum, auto
from typing import NamedTuple

from discord import ButtonStyle

from bot.match.state import Match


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
    found = re.fullmatch(r"karas:(\w+):([0-9]{1,19})((?::\w+)*)", custom_id)
    if not found or found[1] not in set(Action) or int(found[2]) >= 2**63:
        return None
    return Control(Action(found[1]), int(found[2]), tuple(found[3].split(":")[1:]))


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


def table_url(match: Match) -> str:
    channel = f"https://discord.com/channels/{match.place.guild_id}/{match.place.channel_id}"
    return f"{channel}/{match.posting.message_id}" if match.posting else channel
