"""Rating a match of Tactics, and the weekly cap on each pair of people."""

from collections import defaultdict
from collections.abc import Collection

from sqlalchemy import and_, bindparam, func, or_, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.boards import rating
from bot.boards.ranking import day_of, week_start
from bot.match.state import Finished, Match, Pair
from bot.match.summary import Summary
from bot.store import servers
from bot.store.boards import read_standing
from bot.store.match_rows import rivals_of
from bot.store.schema import Status, matches, results, seats, standings

own, rival = seats.c, seats.alias().c
RIVALS = and_(rival.match_id == own.match_id, own.rated_against.op(">>")(rival.number).op("&")(1) == 1)
OWN_RESULT = and_(results.c.match_id == own.match_id, results.c.member_id == own.member_id)
MET_SINCE = (
    select(own.match_id, own.member_id, rival.member_id.label("rival_id"), results.c.ended_at)
    .select_from(seats.join(matches, matches.c.id == own.match_id).outerjoin(results, OWN_RESULT))
    .where(RIVALS, own.member_id.in_(bindparam("members")), own.day >= bindparam("day"))
    .where(own.guild_id == bindparam("server"))
    .where(or_(results.c.season == bindparam("season"), matches.c.status == Status.PLAYING))
)
# Built once, since the last day of the leagues rates thousands of matches.
WHOLE_SEASON = and_(standings.c.guild_id == bindparam("server"), standings.c.period == "all")
IN_SEASON = select(standings).where(WHOLE_SEASON, standings.c.member_id.in_(bindparam("members")))
OPPONENTS = (
    select(results.c.member_id, func.count(rival.member_id.distinct()).label("opponents"))
    .where(results.c.member_id.in_(bindparam("members")), results.c.guild_id == bindparam("server"))
    .where(results.c.season == bindparam("season"), OWN_RESULT, RIVALS)
    .group_by(results.c.member_id)
)
SAVE_RIVALS = update(seats).where(own.match_id == bindparam("match"), own.number == bindparam("seat"))
SAVE_CHANGE = update(results).where(
    results.c.match_id == bindparam("match"), results.c.member_id == bindparam("member")
)
SAVE_RATING = update(standings).where(WHOLE_SEASON, standings.c.member_id == bindparam("member"))


async def add(connection: AsyncConnection, match: Finished, summary: Summary, season: int) -> None:
    """Call this once the results are written."""
    how = rating.conduct(match)
    pairs, keys = rating.rated_pairs(match, how), {"match": match.id}
    rivals = [keys | {"seat": seat, "rated_against": rivals_of(seat, pairs)} for seat in range(len(match.seats))]
    await connection.execute(SAVE_RIVALS, rivals)
    if not pairs:
        return
    seat_of = {member.id: seat for seat, member in match.people.items()}
    server = {"server": match.place.guild_id}
    theirs = server | {"members": list(seat_of), "season": season}
    before = {seat_of[row.member_id]: read_standing(row) for row in await connection.execute(IN_SEASON, theirs)}
    opponents = {row.member_id: row.opponents for row in await connection.execute(OPPONENTS, theirs)}
    changes, totals = [], []
    for seat, new in rating.rated(before, rating.rating_places(summary.places(), how), pairs).items():
        rated = {"member": new.member_id, "rating": new.rating}
        changes.append(keys | rated | {"rating_change": new.rating - rating.current(before[seat])})
        # An opponent who has been erased since makes nobody provisional again.
        met = {"opponents": max(new.opponents, opponents.get(new.member_id, 0)), "rated_matches": new.rated_matches}
        totals.append(server | rated | met | {"skill": new.skill, "uncertainty": new.uncertainty})
    await connection.execute(SAVE_CHANGE, changes)
    await connection.execute(SAVE_RATING, totals)


async def capped_pairs(connection: AsyncConnection, match: Match, at: float) -> frozenset[Pair]:
    """The seats whose people have had this week's rated matches against each other, with those still in play."""
    if not (pairs := rating.possible_pairs(match)):
        return frozenset()
    guild_id = match.place.guild_id
    people = {number: seat.member.id for number, seat in enumerate(match.seats) if seat.member}
    season = (await servers.load(connection, guild_id)).season
    this_week = {"members": list(people.values()), "day": day_of(week_start(at)), "server": guild_id, "season": season}
    met: dict[tuple[int, int | None], dict[int, float]] = defaultdict(dict)
    for row in await connection.execute(MET_SINCE, this_week):
        met[row.member_id, row.rival_id][row.match_id] = row.ended_at
    first_rated = (
        await first_rated_at(connection, guild_id, people.values()) if any(not other for _, other in met) else {}
    )

    def meetings(one: int, other: int) -> set[int]:
        # An opponent who has erased their data may be back as a newcomer, and must not escape the cap that way.
        erased = (each for each, ended_at in met[one, None].items() if first_rated.get(other, at) >= ended_at)
        return {*met[one, other], *erased}

    return frozenset(
        (a, b)
        for a, b in pairs
        if len(meetings(people[a], people[b]) | meetings(people[b], people[a])) >= rating.RATED_A_WEEK
    )


async def first_rated_at(connection: AsyncConnection, guild_id: int, member_ids: Collection[int]) -> dict[int, float]:
    theirs = results.c.member_id.in_(member_ids), results.c.guild_id == guild_id, results.c.rating.is_not(None)
    query = select(results.c.member_id, func.min(results.c.ended_at)).where(*theirs).group_by(results.c.member_id)
    return {row[0]: row[1] for row in await connection.execute(query)}
