"""A member's ladder. It is their own in every place, and outlives the matches and the seasons."""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import Row, func, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.match.ladder import RUNGS, Attempt, Ladder, LevelScore, after_match, is_standard, ladder_seat, level_reached
from bot.match.setup import Level, Setup
from bot.match.state import Finished, Kind
from bot.store.columns import Columns, from_json, read_number, read_or_none, read_time, to_json
from bot.store.database import upsert
from bot.store.schema import IS_OPEN, ladders, matches, seats

# The level comes first, since the log names a damaged row by its first column.
SCORES = select(ladders.c.level, *(each for each in ladders.c if not each.primary_key))


async def load(connection: AsyncConnection, member_id: int) -> Ladder:
    rows = {row.level: row for row in await connection.execute(SCORES.where(ladders.c.member_id == member_id))}
    return {level: score_in(rows.get(level)) for level in RUNGS}


async def present_level(connection: AsyncConnection, member_id: int) -> Level:
    """The level that the member should play next."""
    return level_reached(await load(connection, member_id))


async def score_at(connection: AsyncConnection, match: Finished) -> LevelScore | None:
    """The person's score at the match's level, if the match is on the ladder."""
    seat = ladder_seat(match)
    return (await load(connection, match.people[seat].id))[match.setup.level] if seat in match.people else None


async def add(connection: AsyncConnection, match: Finished) -> None:
    """Count a match that has just ended, if it is on the ladder."""
    if (seat := ladder_seat(match)) not in match.people:
        return
    member_id, level = match.people[seat].id, match.setup.level
    keys: Columns = {"member_id": member_id, "level": level}
    # Matches in two servers end under different locks, so the row is made first and then locked.
    await upsert(connection, ladders, keys | score_columns(LevelScore()), replace=False)
    before = score_in((await connection.execute(SCORES.filter_by(**keys).with_for_update())).first())
    after = after_match(before, match, seat)
    if after.second_star_in != before.second_star_in:
        after = after_match(before, match, seat, await unfinished(connection, member_id, level))
    await upsert(connection, ladders, keys | score_columns(after))


async def unfinished(connection: AsyncConnection, member_id: int, level: Level) -> list[float]:
    """When each of the member's open matches against one bot of that level was dealt."""
    others = seats.alias()
    seated = select(func.count()).where(others.c.match_id == matches.c.id)
    query = (
        select(matches.c.id, matches.c.setup, matches.c.dealt_at)
        .join_from(seats, matches, matches.c.id == seats.c.match_id)
        .where(seats.c.member_id == member_id, IS_OPEN, matches.c.dealt_at.is_not(None))
        .where(seated.scalar_subquery() == 2, seated.where(others.c.kind == Kind.BOT).scalar_subquery() == 1)
    )

    def dealt_at(row: Row[Any]) -> float | None:
        setup = from_json(row.setup, Setup)
        return read_time(row.dealt_at) if is_standard(setup) and setup.level == level else None

    rows: Sequence[Any] = (await connection.execute(query)).all()
    times = (read_or_none(row, dealt_at, "the ladder's open match") for row in rows)
    return [at for at in times if at is not None]


def score_columns(score: LevelScore) -> Columns:
    return score._asdict() | {"recent": to_json(score.recent)}


def score_in(row: Row[Any] | None) -> LevelScore:
    def read(row: Row[Any]) -> LevelScore:
        recent = from_json(row.recent, tuple[Attempt, ...])
        return LevelScore(
            read_number(row.wins), read_number(row.matches), recent, row.first_star_in, row.second_star_in
        )

    return read_or_none(row, read, "a member's ladder at level") or LevelScore()
