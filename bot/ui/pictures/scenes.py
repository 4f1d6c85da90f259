"""What a picture shows. Scenes are plain values, already worded in the table's language."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import ClassVar

from bot.rules.cards import Card


class Scene:
    """A whole picture. The module that draws a subclass registers with `bot.ui.pictures.render`."""

    __slots__ = ()
    quick: ClassVar[bool] = False
    """Drawn on the event loop, since that takes a millisecond or two. In a thread it would queue behind charts."""


@dataclass(frozen=True, slots=True)
class Name:
    """Candidates in order of preference. The first that the font can draw is used."""

    display: str
    username: str
    fallback: str


class Role(Enum):
    PLAYER = auto()
    TAKER = auto()
    FIGHTER = auto()
    BYSTANDER = auto()  # watches a war, or was beaten in one that goes on
    OUT = auto()


@dataclass(frozen=True, slots=True)
class SeatScene:
    name: Name
    role: Role
    face_up: tuple[Card, ...]  # turned up this round, in order: the last is the showing card
    face_down: int  # laid face down this round
    held: int  # not counting any in the pot
    leads: bool  # alone has the most cards
    open: tuple[Card, ...] = ()  # Tactics: up to three cards for the coming choice, lowest first
    chosen: bool = False  # Tactics: has chosen, never what
    tag: str = ""  # a bot's level, shown beside its name


@dataclass(frozen=True, slots=True)
class TableScene(Scene):
    quick = True

    seats: tuple[SeatScene, ...]
    heading: str  # "Round 12"
    war: str  # "WAR!", "DOUBLE WAR!"; empty in a round with no war
    pot: int
    pot_label: str  # "Pot"
    out_label: str  # "OUT"
    tactics: bool = False
    call: str = ""  # "Round 13: choose", while someone has to

    @property
    def undecided_war(self) -> bool:
        return bool(self.war) and all(seat.role is not Role.TAKER for seat in self.seats)


@dataclass(frozen=True, slots=True)
class Line:
    name: Name
    counts: tuple[int, ...]  # cards held at the deal, then at evenly spaced rounds to the end
    place: int  # 1 for a winner; equal places are shared


@dataclass(frozen=True, slots=True)
class RecapScene(Scene):
    lines: tuple[Line, ...]  # by seat
    wars: tuple[int, ...]  # the rounds that went to war
    rounds: int
    heading: str  # "Winner" or "Draw"; drawn with the names in first place
    wars_label: str  # "7 wars", which explains their marks; empty if there were none
    end_label: str  # "Round 40", where the chart ends


@dataclass(frozen=True, slots=True)
class ChanceScene(Scene):
    name: Name
    heading: str  # "Chance of winning, %"
    chances: tuple[int, ...]  # at the deal, then after each round
    costly: tuple[int, ...]  # the rounds of the costliest choices
    wars: tuple[int, ...]  # these three are as in a recap
    wars_label: str
    end_label: str


@dataclass(frozen=True, slots=True)
class OpenCard:
    rank: int
    label: str  # "played", "best"; empty for any other
    worth: str  # the chance of winning with it, as in "62%", if it is shown
    best: bool


@dataclass(frozen=True, slots=True)
class HandScene:
    name: Name
    held: int
    cards: tuple[OpenCard, ...]


@dataclass(frozen=True, slots=True)
class ChoiceScene(Scene):
    own: HandScene
    opponent: HandScene
    worth_label: str  # "Chance"
