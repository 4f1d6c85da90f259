"""Queries on matches, with their seats and picks."""

from collections.abc import Mapping, Sequence

from sqlalchemy import bindparam, delete, insert, select, tuple_, update
from sqlalchemy.exc import OperationalError
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.match.shown import Shown
from bot.match.state import Match, Pick, Playing
from bot.problem import Problem
from bot.store import match_rows
from bot.store.columns import posting_columns
from bot.store.match_rows import Damaged, Loaded
from bot.store.schema import IS_OPEN, NOT_SHOWN, Status, matches, picks, seats

NOT_SET_ASIDE = matches.c.status != Status.SET_ASIDE
UPDATE_BY_ID = update(matches).where(matches.c.id == bindparam("match_id"), NOT_SET_ASIDE)
NOTE_SHOWN = UPDATE_BY_ID.values(shown=matches.c.version == bindparam("shown_version"))


class Conflict(Exception):
    """The match has changed since it was loaded."""


async def load(connection: AsyncConnection, match_id: int) -> Loaded | None:
    try:
        row = (await connection.execute(select(matches).where(matches.c.id == match_id, NOT_SET_ASIDE))).first()
        if not row:
            return None
        seated = await connection.execute(select(seats).where(seats.c.match_id == match_id).order_by(seats.c.number))
        picked = await connection.execute(select(picks).where(picks.c.match_id == match_id).order_by(picks.c.at))
    except OperationalError as error:
        # SQLite's driver reports bad text as if the whole database had failed, and quotes the text, secret and all.
        if str(error.orig).startswith("Could not decode to UTF-8"):
            raise Damaged("some of its text is not UTF-8") from None
        raise
    return match_rows.read_match(row, seated.all(), picked.all())


async def add(connection: AsyncConnection, match: Match, at: float) -> None:
    await connection.execute(insert(matches), match_rows.new_row(match, at))


async def save(connection: AsyncConnection, match: Match) -> None:
    """Replace the version before this one. Seats and picks are saved separately."""
    unchanged = UPDATE_BY_ID.where(matches.c.version == match.version - 1)
    if not (await connection.execute(unchanged, match_rows.changed_row(match) | {"match_id": match.id})).rowcount:
        raise Conflict


async def lock_free_rows(connection: AsyncConnection, match_ids: list[int]) -> set[int]:
    """Lock those of these matches that no other transaction holds, without waiting. SQLite locks no single rows."""
    if connection.dialect.name == "sqlite":
        return set(match_ids)
    free = select(matches.c.id).where(matches.c.id.in_(match_ids)).with_for_update(skip_locked=True)
    return set(await connection.scalars(free))


async def save_steps(connection: AsyncConnection, stepped: Sequence[Playing]) -> set[int]:
    """Like `save`, for many matches that only took a step. Returns the ids of those that had no conflict."""
    claim = update(matches).where(
        # The first condition lets SQLite use its index, which it would not for pairs.
        matches.c.id.in_([match.id for match in stepped]),
        tuple_(matches.c.id, matches.c.version).in_([(match.id, match.version - 1) for match in stepped]),
        NOT_SET_ASIDE,
    )
    saved = set(
        await connection.scalars(claim.values(version=matches.c.version + 1, shown=False).returning(matches.c.id))
    )
    if rows := [match_rows.step_columns(match) | {"match_id": match.id} for match in stepped if match.id in saved]:
        await connection.execute(UPDATE_BY_ID, rows)
    return saved


async def save_shown(connection: AsyncConnection, shown: Mapping[int, Shown]) -> None:
    """Note what each of these matches has on screen. One that has changed since stays marked as not shown."""
    rows = [
        posting_columns(posting) | {"match_id": match_id, "shown_version": version}
        for match_id, (posting, version) in shown.items()
    ]
    await connection.execute(NOTE_SHOWN, rows)


async def save_seats(connection: AsyncConnection, match: Match) -> None:
    await connection.execute(delete(seats).where(seats.c.match_id == match.id))
    if match.seats:
        await connection.execute(insert(seats), match_rows.seat_rows(match))


async def add_pick(connection: AsyncConnection, match: Match, pick: Pick) -> None:
    await connection.execute(insert(picks), match_rows.pick_row(match, pick))


async def set_aside(connection: AsyncConnection, match_id: int) -> None:
    """Free the channel, and keep the rows for whoever looks into it."""
    await connection.execute(
        update(matches).where(matches.c.id == match_id).values(status=Status.SET_ASIDE, shown=True)
    )


async def open_in(connection: AsyncConnection, guild_id: int, channel_id: int | None = None) -> list[int]:
    """The open matches of a channel, or of a whole server."""
    # Adding 0 makes the database read its short index of open matches, and not the server's whole history.
    query = select(matches.c.id).where(IS_OPEN, matches.c.guild_id + 0 == guild_id)
    query = query.where(matches.c.channel_id == channel_id if channel_id else ~matches.c.personal)
    return sorted(await connection.scalars(query))


async def has_rematch(connection: AsyncConnection, match_id: int) -> bool:
    """Whether a rematch was ever opened. Ids grow with time, so for a recent match this reads few rows."""
    later = select(matches.c.id).where(matches.c.id > match_id, matches.c.rematch_of == match_id)
    return await connection.scalar(later.limit(1)) is not None


async def unsettled(connection: AsyncConnection) -> list[tuple[int, int, int]]:
    """Each match that has something left to do or to show, with its server and its version."""
    query = select(matches.c.id, matches.c.guild_id, matches.c.version, matches.c.format)
    found = {row.id: row for which in (IS_OPEN, NOT_SHOWN) for row in await connection.execute(query.where(which))}
    for row in found.values():
        if isinstance(row.format, int) and row.format > match_rows.FORMAT:
            raise Problem(f"match {row.id} has format {row.format}, from a newer Karas; upgrade to resume it")
    return [(row.id, row.guild_id, row.version) for _, row in sorted(found.items())]
