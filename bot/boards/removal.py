"""What a manager sees before taking a member off the boards, and the list of those who are excluded."""

from dataclasses import dataclass
from typing import NamedTuple

from bot.boards.ranking import Standing, Verdict
from bot.core import Member
from bot.match.state import Seat

RECENT_MATCHES = 5


class RecentMatch(NamedTuple):
    verdict: Verdict
    ended_at: float
    opponents: dict[int, Seat]
    """By seat number."""


@dataclass(frozen=True, slots=True)
class MemberResults:
    member: Member
    standing: Standing | None
    """This season's totals, even while an exclusion hides them."""
    matches: tuple[RecentMatch, ...]
    """The ranked ones, latest first."""
    deletable: bool
    """They have a result or a title to delete."""
    excluded: bool


@dataclass(frozen=True, slots=True)
class ExcludedPage:
    number: int
    pages: int
    members: dict[int, Member | None]
    """By id. An exclusion stores no name, so someone without results in the server has None."""
