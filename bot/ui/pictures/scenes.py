"""What a picture shows. Scenes are plain values, already worded in the table's language."""

from dataclasses import dataclass
from enum import Enum, auto

from bot.rules.cards import Card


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
    draw_pile: int
    won_pile: int
    share: float  # of all the cards, 0 to 1
    leads: bool  # alone holds the most cards
    badge: str  # a word or two for the role: "+6", "WAR", "OUT"; may be empty


@dataclass(frozen=True, slots=True)
class TableScene:
    seats: tuple[SeatScene, ...]
    heading: str  # "Round 12"
    war: str  # "WAR!", "DOUBLE WAR!"; empty in a round with no war
    pot: int
    pot_label: str  # "Pot"
    draw_label: str  # "draw"
    won_label: str  # "won"


@dataclass(frozen=True, slots=True)
class Line:
    name: Name
    counts: tuple[int, ...]  # cards held at the deal, then at evenly spaced rounds to the end
    place: int  # 1 for a winner; equal places are shared


@dataclass(frozen=True, slots=True)
class RecapScene:
    lines: tuple[Line, ...]  # by seat
    wars: tuple[tuple[int, int], ...]  # (round, battles fought in it)
    rounds: int
    war_count: int  # more than are listed, in an endless match
    heading: str  # "Winner" or "Draw"; drawn with the names in first place
    rounds_label: str  # "rounds"
    cards_label: str  # "cards"
    wars_label: str  # "wars"


Scene = TableScene | RecapScene
