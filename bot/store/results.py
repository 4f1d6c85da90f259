"""Writing to the boards: a match's results, and the end of a season."""

from dataclasses import asdict, replace

from sqlalchemy import delete, insert
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.boards import ranking
from bot.boards.ranking import BOARDS, PERIODS, period_key
from bot.match.state import Finished
from bot.match.summary import Summary
from bot.servers.state import Server
from bot.store import ratings, servers
from bot.store.boards import read_standing, top
from bot.store.schema import champions, results, standings


async def add(connection: AsyncConnection, match: Finished, summary: Summary) -> None:
    guild_id = match.place.guild_id
    season = (await servers.load(connection, guild_id)).season
    shared = {"match_id": match.id, "guild_id": guild_id, "season": season, "ended_at": match.ended_at}
    rows = [asdict(result) | shared | {"member_id": result.member.id} for result in ranking.results(match, summary)]
    if rows:
        await connection.execute(insert(results), rows)

    members = [standing.member_id for standing in ranking.standings_after(match, summary, {})]
    if not members:
        return
    periods = [period_key(period, match.ended_at) for period in PERIODS]
    theirs = (
        standings.c.guild_id == guild_id,
        standings.c.period.in_(periods),
        standings.c.member_id.in_(members),
    )
    old = (await connection.execute(delete(standings).where(*theirs).returning(standings))).all()
    new = []
    for period in periods:
        before = {row.member_id: read_standing(row) for row in old if row.period == period}
        keys = {"guild_id": guild_id, "period": period}
        new += [asdict(standing) | keys for standing in ranking.standings_after(match, summary, before)]
    await connection.execute(insert(standings), new)
    if match.deal.rules.tactics and match.ranked:
        await ratings.add(connection, match, summary, season)


async def end_season(connection: AsyncConnection, server: Server) -> None:
    """Keep the champions, clear the boards, and begin the next season."""
    for board in BOARDS:
        keys = {"guild_id": server.guild_id, "board": board, "season": server.season}
        if leaders := await top(connection, server.guild_id, board):
            rows = [
                keys | {"member_id": leader.member_id, "name": leader.name, "username": leader.username}
                for leader in leaders
            ]
            await connection.execute(insert(champions), rows)
    await connection.execute(delete(standings).where(standings.c.guild_id == server.guild_id))
    await servers.save(connection, replace(server, season=server.season + 1))
