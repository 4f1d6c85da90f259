"""Reading the boards' pages and profiles, and keeping the names on them up to date."""

from collections.abc import Iterator
from dataclasses import fields
from functools import cache
from itertools import groupby, islice
from typing import Any, get_args

from sqlalchemy import (
    BindParameter,
    ColumnElement,
    Row,
    Select,
    Table,
    and_,
    bindparam,
    case,
    exists,
    func,
    or_,
    select,
    union_all,
    update,
)
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.boards.pages import (
    FORM_MATCHES,
    PAGE_ROWS,
    Champions,
    Comeback,
    HeadToHead,
    Page,
    Profile,
    Ranked,
    Score,
    nearest_page,
)
from bot.boards.ranking import BOARDS, ONE_WIN, Period, Standing, Verdict, period_key
from bot.boards.titles import TitleKind
from bot.core import NO_SERVER, Member
from bot.servers.state import Server
from bot.store import ladder
from bot.store.columns import Columns, read_or_none, readable
from bot.store.exclusions import among, is_excluded, not_excluded
from bot.store.schema import puzzle_entries, results, seats, standings, titles

CHAMPION_SEASONS = 3
STANDING_FIELDS = [field.name for field in fields(Standing)]
ESTABLISHED_LEAD = 1_000_000
"""More than any rating, so the provisional come after the rest."""
NAMING_TABLES = (standings, titles, puzzle_entries)


def read_standing(row: Row[Any]) -> Standing:
    return Standing(*(getattr(row, name) for name in STANDING_FIELDS))


def read_ranked(row: Row[Any]) -> Ranked:
    return Ranked(row.rank, read_standing(row))


def listed(guild_id: int | BindParameter[int], board: str, period: str | BindParameter[str]) -> ColumnElement[bool]:
    own = standings.c.guild_id == guild_id, standings.c.period == period
    return and_(*own, BOARDS[board].listed(standings.c), readable(standings), not_excluded(standings))


def ranked_by(board: str) -> ColumnElement[int]:
    score: ColumnElement[int] = BOARDS[board].score(standings.c)
    established = BOARDS[board].established
    return score + case((established(standings.c), ESTABLISHED_LEAD), else_=0) if established else score


def key_of(server: Server, board: str, period: Period, at: float) -> str:
    return period_key(period, at, server.zone if BOARDS[board].local_dates else None)


def in_order(guild_id: int, board: str, period: str) -> Select[*tuple[Any, ...]]:
    score = ranked_by(board)
    return (
        select(standings, func.rank().over(order_by=score.desc()).label("rank"))
        .where(listed(guild_id, board, period))
        .order_by(score.desc(), standings.c.matches, standings.c.member_id)
    )


async def first_with_entries(connection: AsyncConnection, server: Server, period: Period, at: float) -> str:
    """The wins, unless they are empty and another board is not."""
    for board in dict.fromkeys(("wins", "daily", *BOARDS)):
        entries = exists().where(listed(server.guild_id, board, key_of(server, board, period, at)))
        if period in BOARDS[board].periods and await connection.scalar(select(entries)):
            return board
    return "wins"


async def whole(connection: AsyncConnection, server: Server, board: str, period: Period, at: float) -> Iterator[Ranked]:
    """The rows are fetched now and read as they are taken, so that the caller can do thousands in slices."""
    rows = await connection.execute(in_order(server.guild_id, board, key_of(server, board, period, at)))
    read = (read_or_none(row, read_ranked, "a standing in server") for row in rows)
    return filter(None, read)


async def page(
    connection: AsyncConnection,
    server: Server,
    board: str,
    period: Period,
    *,
    number: int,
    readers: list[Member],
    at: float,
) -> Page:
    period = "all" if BOARDS[board].season_only else period
    key = key_of(server, board, period, at)
    number, pages = nearest_page(number, await count(connection, listed(server.guild_id, board, key)))
    query = in_order(server.guild_id, board, key).limit(PAGE_ROWS).offset((number - 1) * PAGE_ROWS)
    rows = tuple(map(read_ranked, await connection.execute(query)))
    own = [(reader, await rank_of(connection, server.guild_id, board, key, reader.id)) for reader in readers]
    past = await past_champions(connection, server, board)
    excluded = await among(connection, server.guild_id, [reader.id for reader in readers])
    return Page(board, period, server.season, number, pages, rows, tuple(own), past, frozenset(excluded))


async def rank_of(connection: AsyncConnection, guild_id: int, board: str, period: str, member_id: int) -> Ranked | None:
    on_board, score = listed(guild_id, board, period), ranked_by(board)
    query = select(standings, score.label("score")).where(on_board, standings.c.member_id == member_id)
    row = (await connection.execute(query)).first()
    if not row:
        return None
    return Ranked(1 + await count(connection, on_board, score > row.score), read_standing(row))


async def top(connection: AsyncConnection, guild_id: int, board: str, period: str, places: int = 1) -> list[Ranked]:
    """Who holds a board's first places, ties included, with a score above nothing, and not provisionally."""
    rows = (await connection.execute(leaders(board, places), {"server": guild_id, "key": period})).all()
    scores = [row.score for row in rows]
    return [Ranked(1 + scores.index(row.score), read_standing(row)) for row in rows]


@cache
def leaders(board: str, places: int) -> Select[*tuple[Any, ...]]:
    """Built once, since thousands of servers may end their month in one minute."""
    score = ranked_by(board)
    on_board = listed(bindparam("server"), board, bindparam("key")) & (score > 0)
    if established := BOARDS[board].established:
        on_board &= established(standings.c)
    lowest = select(score).where(on_board).order_by(score.desc()).offset(places - 1).limit(1).correlate(None)
    return (
        select(standings, score.label("score"))
        .where(on_board, score >= func.coalesce(lowest.scalar_subquery(), 0))
        .order_by(score.desc())
        # Locked, so that a leader who is being forgotten cannot be copied to the titles behind the erasure.
        .with_for_update()
    )


def held(guild_id: int | BindParameter[int]) -> ColumnElement[bool]:
    """The rows of a server's hall of fame that are on show."""
    return and_(titles.c.guild_id == guild_id, readable(titles), not_excluded(titles))


async def past_champions(connection: AsyncConnection, server: Server, board: str) -> tuple[Champions, ...]:
    query = (
        select(titles)
        .where(held(server.guild_id), titles.c.kind == TitleKind.SEASON, titles.c.board == board)
        .order_by(titles.c.number.desc(), titles.c.member_id)
    )
    seasons = groupby(await connection.execute(query), key=lambda row: row.number)
    return tuple(
        Champions(season, tuple(Member(row.member_id, row.name, row.username) for row in rows))
        for season, rows in islice(seasons, CHAMPION_SEASONS)
    )


async def profile(connection: AsyncConnection, server: Server, member: Member, reader: Member) -> Profile:
    ranks = {board: await rank_of(connection, server.guild_id, board, "all", member.id) for board in BOARDS}
    found = {board: ranked for board, ranked in ranks.items() if ranked}
    standing = next((ranked.standing for ranked in found.values()), Standing(member.id, member.name, member.username))

    r = results.c
    theirs = and_(r.member_id == member.id, r.guild_id == server.guild_id, r.season == server.season)
    won = r.verdict == "win"
    form = (
        select(r.verdict)
        .where(theirs, r.counted, r.verdict.in_(get_args(Verdict)))
        .order_by(r.ended_at.desc(), r.match_id.desc())
    )
    # What a win's luck lacks of a whole win is the share of the cards that the winner was dealt.
    # A comeback is from half of those or fewer, as on the recap.
    fell_behind = 2 * r.lowest * ONE_WIN <= r.cards * (ONE_WIN - r.luck)
    comebacks = select(r.lowest, r.cards).where(theirs, r.counted, won, fell_behind)
    comeback = (await connection.execute(comebacks.order_by(r.lowest / r.cards, r.cards.desc()).limit(1))).first()
    changes = select(r.rating_change).where(theirs, r.rating.is_not(None))
    practice = select(func.count().filter(won), func.count()).where(theirs, ~r.ranked)

    rival = results.alias()
    meetings = (
        select(func.count(), func.count().filter(rival.c.verdict == "win"), func.count().filter(won))
        .join_from(results, rival, and_(rival.c.match_id == r.match_id, rival.c.member_id == reader.id))
        .where(theirs)
    )
    leagues = held(server.guild_id), titles.c.kind == TitleKind.LEAGUE, titles.c.member_id == member.id
    has_played = await player(connection, server.guild_id, member.id) is not None
    return Profile(
        member,
        server.season,
        standing,
        {board: ranked.rank for board, ranked in found.items()},
        Comeback(*comeback) if comeback else None,
        tuple(reversed(list(await connection.scalars(form.limit(FORM_MATCHES))))),
        Score(*(await connection.execute(practice)).one()),
        None if reader.id == member.id else HeadToHead(*(await connection.execute(meetings)).one()),
        await connection.scalar(changes.order_by(r.ended_at.desc(), r.match_id.desc()).limit(1)),
        await ladder.load(connection, member.id) if has_played or reader.id == member.id else {},
        in_server=server.guild_id != NO_SERVER,
        has_played_here=has_played,
        excluded=await is_excluded(connection, server.guild_id, member.id),
        league_titles=await connection.scalar(select(func.count()).where(*leagues)) or 0,
    )


async def player(connection: AsyncConnection, guild_id: int, member_id: int) -> Member | None:
    """The member under their stored name, if they have a match's result or a solved puzzle in that server."""
    if guild_id == NO_SERVER:
        return None
    s, r = standings.c, results.c
    on_boards = select(s.name, s.username).where(s.guild_id == guild_id, s.period == "all", s.member_id == member_id)
    seated = (
        select(seats.c.name, seats.c.username)
        .join_from(results, seats, and_(seats.c.match_id == r.match_id, seats.c.member_id == r.member_id))
        .where(r.member_id == member_id, r.guild_id == guild_id)
        .order_by(r.season.desc(), r.ended_at.desc())
    )
    for query in (on_boards.where(or_(s.matches > 0, s.puzzles > 0)), seated.limit(1)):
        row = (await connection.execute(query)).first()
        if row and isinstance(row.name, str) and isinstance(row.username, str):
            return Member(member_id, row.name, row.username)
    return None


async def count(connection: AsyncConnection, *conditions: ColumnElement[bool]) -> int:
    return await connection.scalar(select(func.count()).select_from(standings).where(*conditions)) or 0


def outdated(table: Table) -> ColumnElement[bool]:
    renamed = or_(table.c.name != bindparam("new_name"), table.c.username != bindparam("new_username"))
    # Adding 0 makes the database use its index of members, and not read the server's whole board.
    return and_(table.c.member_id == bindparam("member"), table.c.guild_id + 0 == bindparam("server"), renamed)


# Built once, since every member's first interaction runs this query.
ANY_OUTDATED = union_all(*(select(table.c.member_id).where(outdated(table)) for table in NAMING_TABLES))


def name_parameters(guild_id: int, member: Member) -> Columns:
    return {"server": guild_id, "member": member.id, "new_name": member.name, "new_username": member.username}


async def has_outdated_name(connection: AsyncConnection, guild_id: int, member: Member) -> bool:
    return await connection.scalar(ANY_OUTDATED, name_parameters(guild_id, member)) is not None


async def refresh_name(connection: AsyncConnection, guild_id: int, member: Member) -> None:
    for table in NAMING_TABLES:
        rows = update(table).where(outdated(table)).values(name=member.name, username=member.username)
        await connection.execute(rows, name_parameters(guild_id, member))
