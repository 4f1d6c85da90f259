"""Reading a member's ladder from the results. It runs on through the seasons, and counts only ordinary tables."""

from collections.abc import Sequence
from math import inf
from typing import Any

from sqlalchemy import and_, func, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.match.ladder import RUNGS, Ladder, LevelScore, challenger, is_standard, level_above
from bot.match.owner import PLAYERS
from bot.match.setup import Level, Setup
from bot.match.state import Finished, Kind
from bot.store.columns import from_json, read_or_none
from bot.store.schema import matches, results, seats


async def load(connection: AsyncConnection, guild_id: int, member_id: int, until: float = inf) -> Ladder:
    own = results.c
    bots = select(func.count()).where(seats.c.match_id == own.match_id, seats.c.kind == Kind.BOT).scalar_subquery()
    played_out = and_(own.verdict == "win", matches.c.cause.is_(None))
    query = (
        select(func.min(matches.c.id), matches.c.setup, func.count().filter(played_out), func.count())
        .join_from(results, matches, matches.c.id == own.match_id)
        .where(own.member_id == member_id, own.guild_id == guild_id, own.ended_at <= until)
        .where(own.tactics, ~own.ranked, bots == 1, matches.c.owner_kind == PLAYERS.kind)
        .group_by(matches.c.setup)
    )
    ladder = dict.fromkeys(RUNGS, LevelScore())
    rows: Sequence[Any] = (await connection.execute(query)).all()
    for row in rows:
        setup = read_or_none(row, lambda row: from_json(row.setup, Setup), "the ladder's result of match")
        if setup and is_standard(setup):
            before, (*_, wins, played) = ladder[setup.level], row
            ladder[setup.level] = LevelScore(before.wins + wins, before.matches + played)
    return ladder


async def is_first_win(connection: AsyncConnection, match: Finished) -> bool:
    seat = challenger(match)
    if seat not in match.people or match.outcome.winners != (seat,) or match.cause:
        return False
    if not (match.owner.run_by_players and is_standard(match.setup)):
        return False
    ladder = await load(connection, match.place.server_id, match.people[seat].id, match.ended_at)
    return ladder[match.setup.level].wins == 1


async def present_level(connection: AsyncConnection, member_id: int) -> Level:
    """The level above the highest that the member has beaten, in any place."""
    places = await connection.scalars(select(results.c.guild_id).where(results.c.member_id == member_id).distinct())
    ladders = [await load(connection, guild_id, member_id) for guild_id in places.all()]
    beaten = [level for level in RUNGS if any(ladder[level].wins for ladder in ladders)]
    return (level_above(beaten[-1]) or beaten[-1]) if beaten else RUNGS[0]
