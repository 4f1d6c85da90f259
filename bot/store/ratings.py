"""Rating a match of Tactics, once its results are written."""

from collections import defaultdict

from sqlalchemy import and_, func, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.boards import rating
from bot.boards.ranking import period_key
from bot.match.state import Finished
from bot.match.summary import Summary
from bot.store.boards import read_standing
from bot.store.schema import results, standings

WEEK_SECONDS = 7 * 24 * 60 * 60
own, rival = results.c, results.alias().c
RATED_TOGETHER = and_(own.rating.is_not(None), rival.match_id == own.match_id)


async def add(connection: AsyncConnection, match: Finished, summary: Summary, season: int) -> None:
    if rating.why_unrated(match) or await rated_this_week(connection, match) >= rating.RATED_A_WEEK:
        return
    guild_id, member_ids = match.place.guild_id, [member.id for member in match.people.values()]
    in_season = and_(standings.c.guild_id == guild_id, standings.c.period == "all")
    rows = await connection.execute(select(standings).where(in_season, standings.c.member_id.in_(member_ids)))
    before = {row.member_id: read_standing(row) for row in rows}
    for new in rating.rated([before[member_id] for member_id in member_ids], summary.places()):
        theirs, change = own.member_id == new.member_id, new.rating - rating.current(before[new.member_id])
        await connection.execute(
            update(results).where(theirs, own.match_id == match.id).values(rating=new.rating, rating_change=change)
        )
        met = select(func.count(rival.member_id.distinct())).where(RATED_TOGETHER, rival.member_id != own.member_id)
        opponents = await connection.scalar(met.where(theirs, own.guild_id == guild_id, own.season == season)) or 0
        await connection.execute(
            update(standings)
            .where(in_season, standings.c.member_id == new.member_id)
            .values(
                rating=new.rating,
                rated_matches=new.rated_matches,
                skill=new.skill,
                uncertainty=new.uncertainty,
                # An opponent who has been erased since takes nobody off the board.
                opponents=max(new.opponents, opponents),
            )
        )


async def rated_this_week(connection: AsyncConnection, match: Finished) -> int:
    """The rated matches between these people. An erased player may be any of them, or erasure would lift the cap."""
    people, week = {member.id for member in match.people.values()}, period_key("week", match.ended_at)
    recent = select(own.match_id, own.ended_at, rival.member_id).where(
        RATED_TOGETHER,
        own.member_id.in_(people),
        own.guild_id == match.place.guild_id,
        own.ended_at > match.ended_at - WEEK_SECONDS,
        # The cards tell how many played, even if one of them has been erased.
        own.cards == match.deal.cards,
    )
    players: dict[int, set[int]] = defaultdict(set)
    for row in await connection.execute(recent):
        if period_key("week", row.ended_at) == week:
            players[row.match_id].add(row.member_id)
    return sum(found <= people for found in players.values())
