"""Leaderboards and profiles, as they are read."""

from dataclasses import dataclass
from math import ceil
from typing import NamedTuple

from bot.boards.ranking import Period, Standing, Verdict
from bot.boards.titles import Title
from bot.core import Member
from bot.match.ladder import Ladder

PAGE_ROWS = 10
FORM_MATCHES = 10


def nearest_page(number: int, rows: int) -> tuple[int, int]:
    """The number of the page to show, since the list may have shrunk, and how many pages those rows fill."""
    pages = max(1, ceil(rows / PAGE_ROWS))
    return min(max(number, 1), pages), pages


class Ranked(NamedTuple):
    rank: int
    standing: Standing


@dataclass(frozen=True, slots=True)
class Champions:
    """Who topped a board when a season ended."""

    season: int
    members: tuple[Member, ...]


@dataclass(frozen=True, slots=True)
class Page:
    board: str
    period: Period
    season: int
    number: int
    pages: int
    rows: tuple[Ranked, ...]
    readers: tuple[tuple[Member, Ranked | None], ...]
    champions: tuple[Champions, ...]
    excluded: frozenset[int] = frozenset()
    """The ids of those readers who are excluded."""


class Holders(NamedTuple):
    """Who won a title, or shared one place of a month's podium."""

    title: Title
    members: tuple[Member, ...]
    place: int = 1
    score: int = 0


class HallPage(NamedTuple):
    number: int
    pages: int
    rows: tuple[Holders, ...]


class Score(NamedTuple):
    wins: int
    matches: int


class Comeback(NamedTuple):
    lowest: int
    cards: int


class HeadToHead(NamedTuple):
    matches: int
    reader_wins: int
    member_wins: int


@dataclass(frozen=True, slots=True)
class Profile:
    member: Member
    season: int
    standing: Standing
    ranks: dict[str, int]
    comeback: Comeback | None
    form: tuple[Verdict, ...]
    """Oldest first."""
    practice: Score
    head_to_head: HeadToHead | None
    """None on one's own profile."""
    rating_change: int | None
    """In the latest rated match."""
    ladder: Ladder
    """Empty unless `shows_own_progress`."""
    in_server: bool = True
    has_played_here: bool = True
    excluded: bool = False
    """If so, `standing` and `ranks` are empty."""
    league_titles: int = 0

    @property
    def shows_own_progress(self) -> bool:
        """What a member has done in every place is for themselves, and for the servers where they have played."""
        return self.has_played_here or self.head_to_head is None
