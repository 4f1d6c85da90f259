"""A message as a value, and the markup of its text. Equal frames look the same, so an unchanged one is not sent."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import IntEnum
from math import ceil, inf
from typing import NamedTuple

from bot.core import Member
from bot.ui.controls import Button, Menu
from bot.ui.pictures.scenes import Scene


class Colour(IntEnum):
    FELT = 0x2E8B57
    WAR = 0xD83C3E
    GOLD = 0xF1C40F
    BLUE = 0x5865F2
    GREY = 0x80848E


class Field(NamedTuple):
    name: str
    value: str


class Picture(NamedTuple):
    scene: Scene
    alt_text: str


class Download(NamedTuple):
    name: str
    data: bytes


Row = tuple[Button | Menu, ...]


@dataclass(frozen=True, slots=True)
class Frame:
    """Members' names go only where Discord reads escapes: `content`, `description` and fields' values."""

    content: str = ""
    title: str = ""
    """A frame has an embed if it has a title."""
    description: str = ""
    fields: tuple[Field, ...] = ()
    footer: str = ""
    colour: Colour = Colour.BLUE
    picture: Picture | None = None
    download: Download | None = None
    rows: tuple[Row, ...] = ()
    pings: tuple[int, ...] = ()
    """The members whom `content` may notify, when the message is first posted."""
    pinged_roles: tuple[int, ...] = ()


class Prompt(NamedTuple):
    """A sentence, and the button that acts on it."""

    text: str
    button: Button | None = None
    due_at: float = inf
    """Whatever is due soonest is said first."""


def lines(*parts: str | None) -> str:
    return "\n".join(part for part in parts if part)


def paragraphs(*parts: str | None) -> str:
    return "\n\n".join(part for part in parts if part)


def dotted(*parts: str | None) -> str:
    return " · ".join(part for part in parts if part)


def filled(*fields: Field) -> tuple[Field, ...]:
    return tuple(field for field in fields if field.value)


def mentions(members: Iterable[Member]) -> str:
    return " ".join(f"<@{member.id}>" for member in members)


def role_mention(role_id: int) -> str:
    return f"<@&{role_id}>"


def relative(at: float) -> str:
    """As in "in 5 minutes". The client counts it down by itself."""
    return f"<t:{ceil(at)}:R>"


def date(at: float) -> str:
    return f"<t:{int(at)}:D>"


def date_and_time(at: float) -> str:
    return f"<t:{int(at)}:F>"
