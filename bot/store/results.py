"""Writing to the boards: a match's results, members' totals, and the end of a season."""

from collections.abc import Callable
from dataclasses import asdict, replace
from functools import partial

from sqlalchemy import delete, insert, update
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.boards import ranking, rating
from bot.boards.months import Month
from bot.boards.ranking import BOARDS, PERIODS, Standing, period_key
from bot.boards.titles import Title, TitleKind
from bot.core import DAY_SECONDS
from bot.match.state import Finished
from bot.match.summary import Summary
from bot.servers.state import Server
from bot.store import months, ratings, schema, servers, standings, titles
from bot.store.boards import read_standing, top
from bot.store.columns import read_or_none
from bot.store.schema import puzzle_entries, results


async def add(connection: AsyncConnection, match: Finished, summary: Summary) -> None:
    guild_id = match.place.server_id
    season = (await servers.load(connection, guild_id)).season
    shared = {"match_id": match.id, "guild_id": guild_id, "season": season, "ended_at": match.ended_at}
    rows = [asdict(result) | shared | {"member_id": result.member.id} for result in ranking.results(match, summary)]
    if rows:
        await connection.execute(insert(results), rows)

    members = [standing.member_id for standing in ranking.standings_after(match, summary, {})]
    if not members:
        return
    await update_totals(connection, guild_id, members, match.ended_at, partial(ranking.standings_after, match, summary))
    if rating.possible_pairs(match):
        await ratings.add(connection, match, summary, season)


async def update_totals(
    connection: AsyncConnection,
    guild_id: int,
    member_ids: list[int],
    at: float,
    after: Callable[[dict[int, Standing]], list[Standing]],
) -> None:
    """Replace these members' totals in each period that `at` falls in."""
    periods = [period_key(period, at) for period in PERIODS]
    table = schema.standings
    theirs = table.c.guild_id == guild_id, table.c.period.in_(periods), table.c.member_id.in_(member_ids)
    await standings.lock(connection, guild_id, member_ids)
    old = (await connection.execute(delete(table).where(*theirs).returning(table))).all()
    new = []
    for period in periods:
        read = (read_or_none(row, read_standing, "a standing in server") for row in old if row.period == period)
        before = {standing.member_id: standing for standing in read if standing}
        new += [(period, standing) for standing in after(before)]
    await standings.add(connection, guild_id, new)


async def end_season(connection: AsyncConnection, server: Server, at: float) -> None:
    """Keep the champions, clear the boards, and begin the next season."""
    # On its last day too, a month ends here. Otherwise its titles would go to whoever plays in the hours that are left.
    await months.end(connection, server.guild_id, Month.at(at + DAY_SECONDS, server.zone).previous, at)
    await connection.execute(update(puzzle_entries).filter_by(guild_id=server.guild_id).values(tries=None))
    for board in BOARDS:
        title = Title(TitleKind.SEASON, server.season, at, board)
        await titles.add_leaders(
            connection, server.guild_id, title, await top(connection, server.guild_id, board, "all")
        )
    await connection.execute(delete(schema.standings).filter_by(guild_id=server.guild_id))
    await servers.save(connection, replace(server, season=server.season + 1))
