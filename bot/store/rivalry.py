"""Reading a finished match's rivalry from the results."""

from collections import Counter, defaultdict
from itertools import takewhile

from sqlalchemy import bindparam, func, literal, or_, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.boards import rating
from bot.match.ladder import is_win
from bot.match.rivalry import Rated, Rivalry, Series
from bot.match.state import Finished
from bot.store import ladder
from bot.store.boards import listed
from bot.store.schema import matches, results, standings

LONGEST_RUN = 500

# Built once, since every recap runs them.
GUILD, OWN, RIVAL = bindparam("guild", type_=results.c.guild_id.type), results.c, results.alias().c
OWN_HERE = OWN.member_id == bindparam("member"), OWN.guild_id == GUILD
RESULTS = select(results).where(OWN.match_id == bindparam("match"))
MEETINGS = select(
    func.count(),
    func.count().filter(OWN.verdict == "win"),
    func.count().filter(RIVAL.verdict == "win"),
    func.count().filter(or_(OWN.verdict == "draw", RIVAL.verdict == "draw")),
).where(
    *OWN_HERE, OWN.ended_at <= bindparam("until"), RIVAL.match_id == OWN.match_id, RIVAL.member_id == bindparam("rival")
)
LATEST_COUNTED = (
    select(OWN.match_id)
    .where(*OWN_HERE, OWN.counted)
    .order_by(OWN.season.desc(), OWN.ended_at.desc(), OWN.match_id.desc())
    .limit(1)
)
ON_BOARD = listed(GUILD, "wins", "all")
STANDING = select(standings).where(ON_BOARD, standings.c.member_id == bindparam("member"))
LEVEL = select(func.count()).where(ON_BOARD, standings.c.wins == bindparam("wins"))
AHEAD = select(func.count()).where(ON_BOARD, standings.c.wins > bindparam("wins"))


async def load(connection: AsyncConnection, match: Finished) -> Rivalry:
    people, winners = match.people, match.outcome.winners
    winner = people.get(winners[0]) if len(winners) == 1 else None
    member_ids = [member.id for member in people.values()]
    streak, new_rank = await winners_standing(connection, match, winner.id) if winner and match.on_boards else (0, None)
    head_to_head = len(member_ids) == 2 and not match.place.personal
    score = await ladder.score_at(connection, match)
    return Rivalry(
        await rematches(connection, match) if match.header.rematch_of else Series(),
        await meetings(connection, match, *member_ids) if head_to_head else Series(),
        streak,
        new_rank,
        await ratings(connection, match) if match.deal.rules.tactics and match.on_boards else {},
        rating.conduct(match),
        first_win=score is not None and score.first_star_in == match.id,
        level_score=score,
        uncredited=bool(score and winner) and not is_win(match, winners[0]),
    )


async def ratings(connection: AsyncConnection, match: Finished) -> dict[int, Rated | None]:
    rows = await connection.execute(RESULTS, {"match": match.id})
    return {row.member_id: None if row.rating is None else Rated(row.rating, row.rating_change) for row in rows}


async def rematches(connection: AsyncConnection, match: Finished) -> Series:
    links = select(matches.c.id, matches.c.rematch_of, literal(1).label("depth")).where(matches.c.id == match.id)
    run = links.cte(recursive=True)
    earlier = select(matches.c.id, matches.c.rematch_of, run.c.depth + 1).join(run, matches.c.id == run.c.rematch_of)
    run = run.union_all(earlier.where(run.c.depth < LONGEST_RUN))
    # A server may have added the bot in the middle of a run, and what came before is none of its business.
    played = select(results.c.match_id, results.c.member_id, results.c.verdict).where(
        results.c.guild_id + 0 == match.place.server_id
    )
    rows = (await connection.execute(played.where(results.c.match_id.in_(select(run.c.id))))).all()
    people: dict[int, set[int]] = defaultdict(set)
    for row in rows:
        people[row.match_id].add(row.member_id)
    # A run begins anew when other people sit down.
    match_ids = set(takewhile(lambda earlier: people[earlier] == people[match.id], sorted(people, reverse=True)))
    rows = [row for row in rows if row.match_id in match_ids]
    # Bots have no results, so they won whatever every person lost.
    lost_by_all = match_ids - {row.match_id for row in rows if row.verdict != "loss"}
    wins = Counter(row.member_id for row in rows if row.verdict == "win")
    return Series(len(match_ids), wins, len(lost_by_all), len({row.match_id for row in rows if row.verdict == "draw"}))


async def meetings(connection: AsyncConnection, match: Finished, one: int, other: int) -> Series:
    pair = {"guild": match.place.guild_id, "member": one, "rival": other, "until": match.ended_at}
    met, wins, rivals_wins, draws = (await connection.execute(MEETINGS, pair)).one()
    return Series(met, {one: wins, other: rivals_wins}, draws=draws)


async def winners_standing(connection: AsyncConnection, match: Finished, member_id: int) -> tuple[int, int | None]:
    """Their streak, and their new rank if they rose. The boards can tell only of a member's latest match."""
    winner = {"guild": match.place.guild_id, "member": member_id}
    row = (await connection.execute(STANDING, winner)).first()
    if not row or await connection.scalar(LATEST_COUNTED, winner) != match.id:
        return 0, None
    wins = {"guild": match.place.guild_id, "wins": row.wins}
    # Whoever has as many wins now was ahead before this one.
    rose = row.matches > 1 and (await connection.execute(LEVEL, wins)).scalar_one() > 1
    return row.run, 1 + (await connection.execute(AHEAD, wins)).scalar_one() if rose else None
