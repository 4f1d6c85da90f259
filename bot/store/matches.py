"""Queries on matches, with their seats and picks."""

from collections.abc import Collection

from sqlalchemy import Table, bindparam, delete, func, insert, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.match.ranking import DAILY_CAP, day_of
from bot.match.state import Match, Status
from bot.problem import Problem
from bot.store import rows
from bot.store.schema import IS_OPEN, NOT_SHOWN, matches, picks, seats

# Built once: this runs twice for every frame.
UPDATE_IF_UNCHANGED = update(matches).where(
    matches.c.id == bindparam("match_id"),
    matches.c.version == bindparam("old_version"),
    matches.c.status != Status.SET_ASIDE,
)


class Conflict(Exception):
    """The match has changed since it was loaded."""


async def load(connection: AsyncConnection, match_id: int) -> Match | None:
    query = select(matches).where(matches.c.id == match_id, matches.c.status != Status.SET_ASIDE)
    row = (await connection.execute(query)).first()
    if not row:
        return None
    seated = await connection.execute(select(seats).where(seats.c.match_id == match_id).order_by(seats.c.number))
    picked = await connection.execute(select(picks).where(picks.c.match_id == match_id).order_by(picks.c.at))
    return rows.read_match(row, seated.all(), picked.all())


async def save(connection: AsyncConnection, match: Match, before: Match | None) -> None:
    columns = rows.match_columns(match, before)
    if before:
        keys = {"match_id": match.id, "old_version": before.version}
        if not (await connection.execute(UPDATE_IF_UNCHANGED, columns | keys)).rowcount:
            raise Conflict
    else:
        await connection.execute(insert(matches), columns)
    if not before or (match.seats, match.dealt_at) != (before.seats, before.dealt_at):
        if before:
            await connection.execute(delete(seats).where(seats.c.match_id == match.id))
        if match.seats:
            await connection.execute(insert(seats), rows.seat_rows(match))
    for pick in match.picks[len(before.picks) if before else 0 :]:
        await connection.execute(insert(picks), rows.pick_row(match, pick))


async def set_aside(connection: AsyncConnection, match_id: int) -> None:
    """Free the channel, and keep the rows for whoever looks into it."""
    await connection.execute(
        update(matches).where(matches.c.id == match_id).values(status=Status.SET_ASIDE, shown=True)
    )


async def open_in(connection: AsyncConnection, guild_id: int, channel_id: int | None = None) -> list[int]:
    """The open matches of a channel, or of a whole server."""
    query = select(matches.c.id, matches.c.guild_id).where(IS_OPEN)
    if channel_id:
        query = query.where(matches.c.channel_id == channel_id)
    # Filtered here, so that the database reads its short index of open matches and not a server's history.
    return sorted(row.id for row in await connection.execute(query) if row.guild_id == guild_id)


async def unsettled(connection: AsyncConnection) -> list[tuple[int, int]]:
    """Each match that has something left to do or to show, and its server."""
    query = select(matches.c.id, matches.c.guild_id, matches.c.format)
    found = sorted({row for which in (IS_OPEN, NOT_SHOWN) for row in await connection.execute(query.where(which))})
    for row in found:
        if isinstance(row.format, int) and row.format > rows.FORMAT:
            raise Problem(f"match {row.id} has format {row.format}, from a newer Karas; upgrade to resume it")
    return [(row.id, row.guild_id) for row in found]


async def played_out(connection: AsyncConnection, match: Match, at: float) -> set[int]:
    """Those at this table who have had their ranked matches for the day."""
    members = [seat.member.id for seat in match.seats if seat.member]
    return await at_cap(connection, seats, match.place.guild_id, members, at)


async def picked_out(connection: AsyncConnection, guild_id: int, member_id: int, at: float) -> bool:
    """Whether the member has had their scored predictions for the day."""
    return bool(await at_cap(connection, picks, guild_id, [member_id], at))


async def at_cap(
    connection: AsyncConnection, table: Table, guild_id: int, members: Collection[int], at: float
) -> set[int]:
    query = (
        select(table.c.member_id)
        .where(table.c.member_id.in_(members), table.c.day == day_of(at), table.c.guild_id == guild_id)
        .group_by(table.c.member_id)
        .having(func.count() >= DAILY_CAP)
    )
    return set(await connection.scalars(query))
