"""Reading a finished match's rivalry from the results."""

from collections import Counter, defaultdict
from itertools import takewhile

from sqlalchemy import and_, func, literal, or_, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.boards import rating
from bot.match.ladder import is_win
from bot.match.rivalry import Rated, Rivalry, Series
from bot.match.state import Finished
from bot.store import ladder
from bot.store.boards import count, listed
from bot.store.schema import matches, results, standings

LONGEST_RUN = 500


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
    rows = await connection.execute(select(results).where(results.c.match_id == match.id))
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
    own, rival = results.c, results.alias().c
    drew = or_(own.verdict == "draw", rival.verdict == "draw")
    won, lost = own.verdict == "win", rival.verdict == "win"
    query = select(func.count(), func.count().filter(won), func.count().filter(lost), func.count().filter(drew))
    theirs = and_(own.member_id == one, own.guild_id == match.place.guild_id, own.ended_at <= match.ended_at)
    shared = and_(rival.match_id == own.match_id, rival.member_id == other)
    met, wins, rivals_wins, draws = (await connection.execute(query.where(theirs, shared))).one()
    return Series(met, {one: wins, other: rivals_wins}, draws=draws)


async def winners_standing(connection: AsyncConnection, match: Finished, member_id: int) -> tuple[int, int | None]:
    """Their streak, and their new rank if they rose. The boards can tell only of a member's latest match."""
    guild_id, own = match.place.guild_id, results.c
    counted = select(own.match_id).where(own.member_id == member_id, own.guild_id == guild_id, own.counted)
    latest = await connection.scalar(
        counted.order_by(own.season.desc(), own.ended_at.desc(), own.match_id.desc()).limit(1)
    )
    on_board = listed(guild_id, "wins", "all")
    row = (await connection.execute(select(standings).where(on_board, standings.c.member_id == member_id))).first()
    if not row or latest != match.id:
        return 0, None
    # Whoever has as many wins now was ahead before this one.
    level = await count(connection, on_board, standings.c.wins == row.wins) - 1
    rose = level and row.matches > 1
    return row.run, 1 + await count(connection, on_board, standings.c.wins > row.wins) if rose else None
