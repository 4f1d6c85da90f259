"""What `/war-admin export` holds, as rows of values."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from datetime import date
from typing import NamedTuple

from bot.boards.months import local_date
from bot.boards.pages import Holders, Ranked
from bot.boards.ranking import ONE_WIN, Period, Standing
from bot.core import Member
from bot.locales import Words
from bot.servers.state import Server
from bot.ui import hall
from bot.ui.boards import BOARD_TEXTS, period_name
from bot.ui.frame import Download, Frame
from bot.ui.names import plain

Cell = str | int | float | date | None
"""A string is always written as text, whatever it looks like."""


class Sheet(NamedTuple):
    name: str
    headings: Sequence[str]
    rows: Iterable[Sequence[Cell]]


def member_headings(_: Words) -> tuple[str, ...]:
    return _("Name"), _("Username"), _("Discord ID")


def member_cells(member: Member) -> tuple[Cell, ...]:
    """The id is text, since a spreadsheet keeps only 15 digits of a number."""
    return plain(member.name), plain(member.username), str(member.id)


def board_sheet(board: str, periods: Mapping[Period, Iterable[Ranked]], server: Server, _: Words) -> Sheet:
    columns, names = score_columns(board, _), {period: period_name(period, server.season, _) for period in periods}
    rows = (
        (names[period], rank, *member_cells(standing.member), *(value(standing) for value in columns.values()))
        for period, ranked in periods.items()
        for rank, standing in ranked
    )
    return Sheet(BOARD_TEXTS[board].name(_), (_("Period"), _("Place"), *member_headings(_), *columns), rows)


def score_columns(board: str, _: Words) -> dict[str, Callable[[Standing], Cell]]:
    """By heading."""
    own, matches, points = BOARD_TEXTS[board].name(_), _("Matches"), _("Points")
    by_board: dict[str, dict[str, Callable[[Standing], Cell]]] = {
        "wins": {own: lambda s: s.wins, matches: lambda s: s.matches},
        "luck": {own: lambda s: round(s.luck / ONE_WIN, 2), matches: lambda s: s.chance_matches},
        "streak": {own: lambda s: s.streak},
        "wars": {own: lambda s: s.wars},
        "predictions": {points: lambda s: s.points, own: lambda s: s.picks},
        "rating": {own: lambda s: s.rating, matches: lambda s: s.rated_matches},
        "cups": {_("Titles"): lambda s: s.titles, _("Finals"): lambda s: s.finals},
        "daily": {points: lambda s: s.puzzle_points, _("Puzzles solved"): lambda s: s.puzzles},
    }
    return by_board[board]


def hall_sheet(titles: Iterable[Holders], server: Server, _: Words) -> Sheet:
    rows = (
        (
            local_date(at, server.zone) if (at := each.title.decided_at) else None,
            hall.occasion(each.title, _),
            hall.board_name(each.title, _),
            *member_cells(member),
        )
        for each in titles
        for member in each.members
    )
    return Sheet(_("Hall of fame"), (_("Date"), _("Competition"), _("Board"), *member_headings(_)), rows)


def export_frame(data: bytes, day: date, _: Words) -> Frame:
    return Frame(
        content=_("Here are this server's results, for any spreadsheet program."),
        download=Download(f"karas-{day}.xlsx", data),
    )
