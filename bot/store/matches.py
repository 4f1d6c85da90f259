"""Queries on matches, with their seats and picks."""

from collections.abc import Sequence
from contextlib import suppress

from sqlalchemy import bindparam, delete, insert, or_, select, tuple_, update
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.match.state import Kind, Match, Pick, Playing
from bot.problem import Problem
from bot.store import match_rows
from bot.store.columns import to_json
from bot.store.match_rows import Loaded, Owners
from bot.store.schema import IS_OPEN, NOT_SHOWN, Status, matches, picks, seats, servers
from bot.store.states import Conflict, StateTable

IS_SLOW = matches.c.slow_wait.is_not(None)
TABLE = StateTable(matches, needs_channel=~IS_SLOW, of_server=~matches.c.personal)
NOT_SET_ASIDE = matches.c.status != Status.SET_ASIDE
MATCH = select(matches).where(matches.c.id == bindparam("match"), NOT_SET_ASIDE)
SEATS = select(seats).where(seats.c.match_id == bindparam("match")).order_by(seats.c.number)
PICKS = select(picks).where(picks.c.match_id == bindparam("match")).order_by(picks.c.at)
CLAIM = (
    update(matches)
    # The first condition lets SQLite use its index, which it would not for pairs.
    .where(matches.c.id.in_(bindparam("ids")), tuple_(matches.c.id, matches.c.version).in_(bindparam("versions")))
    .where(NOT_SET_ASIDE)
    .values(version=matches.c.version + 1, shown=False)
    .returning(matches.c.id)
)


async def load(connection: AsyncConnection, match_id: int, owners: Owners) -> Loaded | None:
    """Raises `Damaged`."""
    key = {"match": match_id}
    if not (row := (await connection.execute(MATCH, key)).first()):
        return None
    seated, picked = await connection.execute(SEATS, key), await connection.execute(PICKS, key)
    return match_rows.read_match(row, seated.all(), picked.all(), owners)


async def add(connection: AsyncConnection, match: Match, at: float) -> None:
    await connection.execute(insert(matches), match_rows.new_row(match, at))


async def save(connection: AsyncConnection, before: Match, match: Match) -> None:
    """Seats and picks are saved separately."""
    await TABLE.save(connection, match, match_rows.changed_row(match, before))


async def lock_free_rows(connection: AsyncConnection, match_ids: list[int]) -> set[int]:
    """Lock those of these matches that no other transaction holds, without waiting. SQLite locks no single rows."""
    if connection.dialect.name == "sqlite":
        return set(match_ids)
    free = select(matches.c.id).where(matches.c.id.in_(match_ids)).with_for_update(skip_locked=True)
    return set(await connection.scalars(free))


async def save_steps(connection: AsyncConnection, stepped: Sequence[Playing]) -> set[int]:
    """Like `save`, for many matches that only took a step. Returns the ids of those that had no conflict."""
    if len(stepped) == 1:
        # For one row, the count of changed rows shows a conflict, so `CLAIM` is not needed.
        with suppress(Conflict):
            await TABLE.save(connection, stepped[0], match_rows.step_columns(stepped[0]))
            return {stepped[0].id}
        return set()
    seen = {"ids": [match.id for match in stepped], "versions": [(match.id, match.version - 1) for match in stepped]}
    saved = set(await connection.scalars(CLAIM, seen))
    if rows := [match_rows.step_columns(match) | {"row_id": match.id} for match in stepped if match.id in saved]:
        await connection.execute(TABLE.update_by_id, rows)
    return saved


async def save_seats(connection: AsyncConnection, match: Match) -> None:
    if match.version:
        await connection.execute(delete(seats).where(seats.c.match_id == match.id))
    if rows := match_rows.seat_rows(match):
        await connection.execute(insert(seats), rows)


async def save_capped_pairs(connection: AsyncConnection, match: Match) -> None:
    pairs = to_json(sorted(match.header.capped_pairs))
    await connection.execute(TABLE.update_by_id, {"row_id": match.id, "capped_pairs": pairs})


async def add_pick(connection: AsyncConnection, match: Match, pick: Pick) -> None:
    await connection.execute(insert(picks), match_rows.pick_row(match, pick))


async def has_rematch(connection: AsyncConnection, match_id: int) -> bool:
    """Whether a rematch was ever opened. Ids grow with time, so for a recent match this reads few rows."""
    later = select(matches.c.id).where(matches.c.id > match_id, matches.c.rematch_of == match_id)
    return await connection.scalar(later.limit(1)) is not None


async def has_had_seat(connection: AsyncConnection, member_id: int) -> bool:
    taken = select(seats.c.match_id).where(seats.c.member_id == member_id, seats.c.kind == Kind.PERSON)
    return await connection.scalar(taken.limit(1)) is not None


async def check_formats(connection: AsyncConnection) -> None:
    """Refuse an unfinished match of a later format. This runs before the migrations, so on any revision."""
    newer = select(matches.c.id, matches.c.format).where(matches.c.format > match_rows.FORMAT)
    for unfinished in (IS_OPEN, NOT_SHOWN):
        for row in await connection.execute(newer.where(unfinished)):
            # Anything else is damage, and is set aside when the match is loaded.
            if isinstance(row.format, int):
                raise Problem(f"match {row.id} has format {row.format}, from a newer Karas; upgrade to resume it")


async def slow_in(connection: AsyncConnection, guild_id: int) -> list[int]:
    """The open slow matches of a server."""
    query = select(matches.c.id).where(IS_OPEN, IS_SLOW, matches.c.guild_id == guild_id, ~matches.c.personal)
    return list(await connection.scalars(query))


async def servers_with_slow_matches(connection: AsyncConnection) -> set[int]:
    """The servers whose slow matches end if the bot is not there. A `tokens_only` match never needed the bot."""
    had_bot = or_(~matches.c.tokens_only, servers.c.used_at.is_(None))
    theirs = select(matches.c.id).where(
        matches.c.guild_id == servers.c.guild_id, IS_OPEN, IS_SLOW, ~matches.c.personal, had_bot
    )
    return set(await connection.scalars(select(servers.c.guild_id).where(theirs.exists())))
