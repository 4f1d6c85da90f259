"""The boards, and what a match adds to them."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from typing import Any, Literal, get_args

from bot.boards.months import Month, local_date
from bot.core import DAY_SECONDS, Member
from bot.match.predictions import points
from bot.match.state import Finished
from bot.match.summary import Summary

Period = Literal["all", "month", "last_month", "week"]
Verdict = Literal["win", "draw", "loss"]

SHOWN_PERIODS: tuple[Period, ...] = get_args(Period)
PERIODS: tuple[Period, ...] = ("all", "month", "week")
"""Those that a result is added to."""
FINALS_A_TITLE = 10_000
"""More finals than anyone reaches in a season, so finals only break ties between equal titles."""
ESTABLISHED_MATCHES, ESTABLISHED_OPPONENTS = 5, 3
"""Short of these a rating is provisional."""
DAILY_CAP = 20
FIRST_TRY_POINTS = 4
"""What a daily puzzle scores at most."""
LUCK_FROM_MATCHES = 5
MAX_WARS_A_MATCH = 10
"""Otherwise the `wars` board would go to whoever picks the longest games."""
ONE_WIN = 2520
"""Luck is counted in parts of a win. Every number of seats divides this, so ties are exact."""


@dataclass(frozen=True, slots=True)
class Board:
    """Whom a board lists and how it ranks them. Its text is in `bot.ui.boards`.

    Each function takes a `Standing` and gives a value, or takes the columns of `standings` and gives SQL.
    """

    score: Callable[[Any], Any]
    listed: Callable[[Any], Any]
    established: Callable[[Any], Any] | None = None
    """Those who fail this test are provisional: they come after the rest, with no medal and no championship."""
    season_only: bool = False
    local_dates: bool = False
    """Its weeks and months go by the server's zone, and not by UTC."""

    @property
    def periods(self) -> tuple[Period, ...]:
        return ("all",) if self.season_only else SHOWN_PERIODS


BOARDS = {
    "wins": Board(score=lambda t: t.wins, listed=lambda t: t.matches > 0),
    "luck": Board(score=lambda t: t.luck, listed=lambda t: t.matches - t.tactics_matches >= LUCK_FROM_MATCHES),
    "streak": Board(score=lambda t: t.streak, listed=lambda t: t.streak > 0),
    "wars": Board(score=lambda t: t.wars, listed=lambda t: t.wars > 0),
    "predictions": Board(score=lambda t: t.points, listed=lambda t: t.picks > 0),
    "rating": Board(
        score=lambda t: t.rating,
        listed=lambda t: t.rated_matches > 0,
        established=lambda t: (t.rated_matches >= ESTABLISHED_MATCHES) & (t.opponents >= ESTABLISHED_OPPONENTS),
        season_only=True,
    ),
    "cups": Board(score=lambda t: t.titles * FINALS_A_TITLE + t.finals, listed=lambda t: t.finals > 0),
    "daily": Board(score=lambda t: t.puzzle_points, listed=lambda t: t.puzzles > 0, local_dates=True),
}
"""By the name that commands, buttons and the table `titles` use."""


def day_of(at: float) -> str:
    return f"{datetime.fromtimestamp(at, UTC):%Y-%m-%d}"


def week_start(at: float) -> float:
    """A time on that week's Monday."""
    return at - datetime.fromtimestamp(at, UTC).weekday() * DAY_SECONDS


def period_key(period: Period, at: float, zone: str | None = None) -> str:
    """Names that stretch of time, as seen from `at`. Weeks start on Monday."""
    day = local_date(at, zone)
    month = Month.of(day)
    return {"all": "all", "month": month.key, "last_month": month.previous.key, "week": f"{day:%G-W%V}"}[period]


@dataclass(frozen=True, slots=True)
class Result:
    """How one person did in one match."""

    member: Member
    ranked: bool
    counted: bool
    verdict: Verdict
    luck: int
    wars_won: int
    biggest_pot: int
    lowest: int
    cards: int
    tactics: bool


@dataclass(frozen=True, slots=True)
class Standing:
    """One member's totals over a period."""

    member_id: int
    name: str
    username: str
    matches: int = 0
    wins: int = 0
    draws: int = 0
    luck: int = 0
    run: int = 0
    """Wins since the latest loss."""
    streak: int = 0
    wars: int = 0
    biggest_pot: int = 0
    picks: int = 0
    points: int = 0
    titles: int = 0
    finals: int = 0
    """Cups won, and cups whose final was reached."""
    puzzles: int = 0
    puzzle_points: int = 0
    """Daily puzzles solved, and what they scored."""
    tactics_matches: int = 0
    tactics_wins: int = 0
    """These two are part of `matches` and `wins`, and say nothing of luck."""
    rating: int = 0
    rated_matches: int = 0
    opponents: int = 0
    skill: float = 0
    uncertainty: float = 0
    """`bot.boards.rating` keeps these five, for the whole season only."""

    @property
    def chance_matches(self) -> int:
        return self.matches - self.tactics_matches

    @property
    def member(self) -> Member:
        return Member(self.member_id, self.name, self.username)


def results(match: Finished, summary: Summary) -> list[Result]:
    winners, found = match.outcome.winners, []
    for seat, member in match.people.items():
        tally, won, competes = summary.tallies[seat], seat in winners, match.seats[seat].competes
        found.append(
            Result(
                member,
                ranked=match.ranked and competes,
                counted=match.on_boards and competes and not match.seats[seat].capped,
                verdict="loss" if not won else "win" if len(winners) == 1 else "draw",
                luck=(ONE_WIN // len(winners) if won else 0) - ONE_WIN // len(match.seats),
                wars_won=tally.wars_won,
                biggest_pot=tally.biggest_pot,
                lowest=tally.lowest,
                cards=match.deal.cards,
                tactics=match.deal.rules.tactics,
            )
        )
    return found


def standings_after(match: Finished, summary: Summary, before: dict[int, Standing]) -> list[Standing]:
    """The new totals of everyone for whom this finished match counts."""
    after: dict[int, Standing] = {}

    def standing(member: Member) -> Standing:
        # A row's name is kept, since it is refreshed by every use of the bot and a seat's is not.
        return after.get(member.id) or before.get(member.id) or Standing(member.id, member.name, member.username)

    for result in results(match, summary):
        if result.counted:
            after[result.member.id] = with_result(standing(result.member), result)
    for pick in match.picks:
        if not pick.capped and len(match.outcome.winners) == 1:
            old = standing(pick.member)
            scored = old.points + points(pick, match.outcome.winners)
            after[pick.member.id] = replace(old, picks=old.picks + 1, points=scored)
    return list(after.values())


def with_result(old: Standing, result: Result) -> Standing:
    run = {"win": old.run + 1, "draw": old.run, "loss": 0}[result.verdict]
    return replace(
        old,
        matches=old.matches + 1,
        wins=old.wins + (result.verdict == "win"),
        draws=old.draws + (result.verdict == "draw"),
        luck=old.luck + (0 if result.tactics else result.luck),
        tactics_matches=old.tactics_matches + result.tactics,
        tactics_wins=old.tactics_wins + (result.tactics and result.verdict == "win"),
        run=run,
        streak=max(old.streak, run),
        wars=old.wars + min(result.wars_won, MAX_WARS_A_MATCH),
        biggest_pot=max(old.biggest_pot, result.biggest_pot),
    )
