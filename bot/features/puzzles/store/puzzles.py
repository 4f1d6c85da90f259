"""Queries on daily puzzles: members' own tries, and each server's view of them."""

from typing import Any

from sqlalchemy import Row, and_, bindparam, case, delete, func, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.boards.ranking import PERIODS, Standing, period_key
from bot.core import DAY_SECONDS, Member
from bot.features.puzzles.model.calendar import Calendar, calendar_at
from bot.features.puzzles.model.days import Edition, edition_of, noon_of, number_at
from bot.features.puzzles.model.excuses import Excuses
from bot.features.puzzles.model.puzzle import Puzzle, read_ranks, write_ranks
from bot.features.puzzles.model.state import TRIES, Progress, Result, ServerDay, Solve, resume
from bot.features.puzzles.model.streaks import streak_of
from bot.servers.state import Server
from bot.store import servers, standings
from bot.store.columns import member_columns, readable, reading
from bot.store.database import upsert
from bot.store.exclusions import not_excluded
from bot.store.schema import kept_puzzles, puzzle_days, puzzle_entries, puzzle_plays, puzzle_shares

BEST_SOLVERS = 10
# These are built once, since a whole server may press at the same moment.
THEIRS = puzzle_plays.c.member_id == bindparam("member")
ONE_PLAY = and_(THEIRS, puzzle_plays.c.number == bindparam("puzzle"))
PLAYS_SINCE = select(puzzle_plays).where(THEIRS, puzzle_plays.c.number >= bindparam("since"), readable(puzzle_plays))
DROP_DAMAGED = delete(puzzle_plays).where(ONE_PLAY, ~readable(puzzle_plays))
ADVANCE = update(puzzle_plays).where(ONE_PLAY, puzzle_plays.c.choices == bindparam("before"))
KEPT = select(kept_puzzles).where(kept_puzzles.c.guild_id == bindparam("server"), readable(kept_puzzles))

Plays = dict[int, Row[Any]]


async def calendar(connection: AsyncConnection, server: Server, now: float) -> Calendar:
    kept = await connection.execute(KEPT, {"server": server.guild_id})
    return calendar_at(now, server.zone, {row.number: row.until for row in kept})


async def keep_open(connection: AsyncConnection, server: Server, now: float) -> None:
    """Store when the server's open puzzles close, so that a new zone closes none of them sooner."""
    for number, until in (await calendar(connection, server, now)).closing_times.items():
        await upsert(connection, kept_puzzles, {"guild_id": server.guild_id, "number": number, "until": until})


async def plays(connection: AsyncConnection, member_id: int, since: int = 1) -> Plays:
    """A member's rows, by number."""
    return {row.number: row for row in await connection.execute(PLAYS_SINCE, {"member": member_id, "since": since})}


async def has_played(connection: AsyncConnection, member_id: int) -> bool:
    return (
        await connection.scalar(select(puzzle_plays.c.number).where(THEIRS).limit(1), {"member": member_id}) is not None
    )


def read_edition(rows: Plays, number: int) -> Edition:
    """The one that the play was begun on, or that a new play gets. Raises `Damaged`."""
    if not (row := rows.get(number)):
        return edition_of(number)
    with reading(row):
        return Edition(row.edition)


def read_progress(rows: Plays, number: int, edition: Edition, puzzle: Puzzle) -> Progress:
    """Raises `Damaged`."""
    if not (row := rows.get(number)):
        return Progress(number, edition, puzzle)
    with reading(row):
        if not row.choices:
            raise ValueError("it has no card")
        return resume(number, edition, puzzle, read_ranks(row.choices))


def read_results(rows: Plays) -> dict[int, Result]:
    return {number: Result(row.tries, row.solved) for number, row in rows.items()}


async def save(connection: AsyncConnection, member_id: int, before: Progress, after: Progress) -> bool:
    """Returns False if another press has been saved since `before` was read."""
    columns = {"choices": write_ranks(after.choices), **after.result._asdict()}
    if not before.tries:
        row = columns | {"member_id": member_id, "number": after.number, "edition": after.edition.value}
        # A damaged row is hidden from `plays`, and would block the new one for good.
        await connection.execute(DROP_DAMAGED, {"member": member_id, "puzzle": after.number})
        return await upsert(connection, puzzle_plays, row, replace=False)
    unchanged = {"member": member_id, "puzzle": after.number, "before": write_ranks(before.choices)}
    return bool((await connection.execute(ADVANCE, columns | unchanged)).rowcount)


async def drop(connection: AsyncConnection, member_id: int, number: int) -> None:
    await connection.execute(delete(puzzle_plays).where(ONE_PLAY), {"member": member_id, "puzzle": number})


async def enter(connection: AsyncConnection, guild_id: int, member: Member, number: int) -> None:
    """Let the server see how this member does at this puzzle."""
    day = {"guild_id": guild_id, "number": number}
    await upsert(connection, puzzle_entries, day | member_columns(member), replace=False)
    if await upsert(connection, puzzle_days, day | {"solved": False}, replace=False):
        await servers.ensure(connection, guild_id)


async def count_solve(connection: AsyncConnection, member_id: int, number: int, at: float) -> None:
    """If they have solved it, count that in each server where they opened it and where it has not been counted."""
    # Locked, so that neither an erasure nor a last card elsewhere can come between.
    solving = select(puzzle_plays.c.tries).where(ONE_PLAY, puzzle_plays.c.solved).with_for_update()
    if not (tries := await connection.scalar(solving, {"member": member_id, "puzzle": number})):
        return
    entries = puzzle_entries.c
    uncounted = update(puzzle_entries).where(
        entries.member_id == member_id, entries.number == number, entries.counted_at.is_(None)
    )
    # A server that has excluded them gets only the time, so that undoing the exclusion cannot count this solve.
    seen = case((not_excluded(puzzle_entries), tries))
    updated = await connection.execute(uncounted.values(tries=seen, counted_at=at).returning(puzzle_entries))
    counted = [entry for entry in updated if entry.tries]
    periods, points = [period_key(period, noon_of(number)) for period in PERIODS], Result(tries, solved=True).points
    for entry in sorted(counted, key=lambda entry: entry.guild_id):
        gain = Standing(member_id, entry.name, entry.username, puzzles=1, puzzle_points=points)
        await standings.add(connection, entry.guild_id, [(period, gain) for period in periods])
        await upsert(connection, puzzle_days, {"guild_id": entry.guild_id, "number": number, "solved": True})


async def server_day(
    connection: AsyncConnection, guild_id: int, number: int, calendar: Calendar, excuses: Excuses
) -> ServerDay:
    entries, days = puzzle_entries.c, puzzle_days.c
    solves = (
        select(puzzle_entries, func.count().over().label("solvers"))
        .where(entries.guild_id == guild_id, entries.number == number - 1, entries.tries.between(1, TRIES))
        .where(not_excluded(puzzle_entries))
        .order_by(entries.tries, entries.counted_at, entries.member_id)
        .limit(BEST_SOLVERS)
    )
    best = (await connection.execute(solves)).all()

    query = select(days.number, days.solved).where(days.guild_id == guild_id, readable(puzzle_days))
    played = (await connection.execute(query)).all()
    # One member's failure ends no server's streak, since another may still solve it.
    streak = streak_of({day.number for day in played if day.solved}, set(), calendar, excuses)
    return ServerDay(
        tuple(Solve(Member(row.member_id, row.name, row.username), row.tries) for row in best),
        best[0].solvers if best else 0,
        streak.current,
        max((day.number for day in played), default=None),
        streak.at_stake,
    )


async def note_share(connection: AsyncConnection, member_id: int, number: int, place_id: int) -> bool:
    """Returns False if they have shared it there already."""
    row = {"member_id": member_id, "number": number, "place_id": place_id}
    return await upsert(connection, puzzle_shares, row, replace=False)


async def drop_share(connection: AsyncConnection, member_id: int, number: int, place_id: int) -> None:
    await connection.execute(delete(puzzle_shares).filter_by(member_id=member_id, number=number, place_id=place_id))


async def drop_closed(connection: AsyncConnection, now: float) -> None:
    """Who opened closed puzzles where, and who shared them. A server's own date may be a day behind."""
    for table in (puzzle_entries, puzzle_shares, kept_puzzles):
        await connection.execute(delete(table).where(table.c.number < number_at(now - DAY_SECONDS, None) - 1))
