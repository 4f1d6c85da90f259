"""Reading a member's recent results for a manager, and the list of those who are excluded."""

from typing import get_args

from sqlalchemy import func, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.boards.pages import PAGE_ROWS, nearest_page
from bot.boards.ranking import Verdict
from bot.boards.removal import RECENT_MATCHES, ExcludedPage, MemberResults, RecentMatch
from bot.core import Member
from bot.match.state import Kind, Seat
from bot.store.boards import player, read_standing
from bot.store.columns import read_or_none, readable
from bot.store.erasure import is_on_boards
from bot.store.exclusions import is_excluded
from bot.store.match_rows import read_member
from bot.store.schema import exclusions, results, seats, standings


async def member_results(connection: AsyncConnection, guild_id: int, member: Member) -> MemberResults:
    totals = await connection.execute(select(standings).filter_by(guild_id=guild_id, period="all", member_id=member.id))
    return MemberResults(
        member,
        read_or_none(totals.first(), read_standing, "a standing in server"),
        await recent_matches(connection, guild_id, member.id),
        deletable=await is_on_boards(connection, guild_id, member.id),
        excluded=await is_excluded(connection, guild_id, member.id),
    )


async def recent_matches(connection: AsyncConnection, guild_id: int, member_id: int) -> tuple[RecentMatch, ...]:
    r = results.c
    latest = (
        select(r.match_id, r.verdict, r.ended_at)
        .where(r.member_id == member_id, r.guild_id == guild_id, r.ranked)
        .where(r.verdict.in_(get_args(Verdict)), readable(results))
        .order_by(r.season.desc(), r.ended_at.desc(), r.match_id.desc())
        .limit(RECENT_MATCHES)
    )
    played = (await connection.execute(latest)).all()
    opponents: dict[int, dict[int, Seat]] = {row.match_id: {} for row in played}
    others = select(seats).where(seats.c.match_id.in_(opponents), seats.c.member_id.is_distinct_from(member_id))
    for row in await connection.execute(others.order_by(seats.c.number)):
        if seat := read_or_none(row, lambda row: Seat(Kind(row.kind), read_member(row)), "a seat of match"):
            opponents[row.match_id][row.number] = seat
    return tuple(RecentMatch(row.verdict, row.ended_at, opponents[row.match_id]) for row in played)


async def excluded_page(connection: AsyncConnection, guild_id: int, number: int) -> ExcludedPage:
    here = exclusions.c.guild_id == guild_id, readable(exclusions)
    total = await connection.scalar(select(func.count()).select_from(exclusions).where(*here)) or 0
    number, pages = nearest_page(number, total)
    query = select(exclusions.c.member_id).where(*here).order_by(exclusions.c.member_id)
    member_ids = (await connection.scalars(query.limit(PAGE_ROWS).offset((number - 1) * PAGE_ROWS))).all()
    return ExcludedPage(number, pages, {each: await player(connection, guild_id, each) for each in member_ids})
