"""How long boards and profiles take in a big server, beside a board that adds up the results on each request.

Run with `python -m bench.boards`.
"""

import asyncio
from collections.abc import Awaitable, Callable
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

from sqlalchemy import text

from bot.boards.ranking import BOARDS, ONE_WIN, PERIODS, Period, period_key
from bot.clock import Clock
from bot.core import Member
from bot.locales import ENGLISH, words
from bot.service.boards import BoardService
from bot.store.database import Database
from bot.store.migrate import migrate
from bot.store.url import database_url
from bot.ui.boards import board_frame
from bot.ui.profile import profile_frame

GUILD = 1
MEMBERS = 5_000
SIZES = (100_000, 1_000_000)
TARGET_MS = 100
REPEATS = 5
REGULARS_SHARE = 20
"""Member 0 plays in one match of this many: at 100,000, that is the daily cap on 250 days."""
REGULAR, RIVAL = Member(0, "Regular", "regular"), Member(1, "Rival", "rival")

# Two people a match. Boards and profiles read only these two tables, so the others stay empty.
ADD_RESULTS = f"""
WITH RECURSIVE match(id) AS (SELECT :first UNION ALL SELECT id + 1 FROM match WHERE id < :last),
seat(number) AS (VALUES (0), (1)),
seated AS (
    SELECT id, number, id * 2654435761 % 4294967291 AS noise, (id * 2654435761 % 4294967291 + number) % 2 AS won
    FROM match CROSS JOIN seat
)
INSERT INTO results (
    match_id, member_id, guild_id, season, ended_at, ranked, counted,
    verdict, luck, wars_won, biggest_pot, lowest, cards
)
SELECT
    id,
    CASE
        WHEN number = 0 AND id % {REGULARS_SHARE} = 0 THEN 0
        ELSE 1 + (noise / 2 + number * (1 + id % 4001)) % {MEMBERS - 1}
    END,
    {GUILD}, 1, id, 1, 1,
    iif(won, 'win', 'loss'), iif(won, {ONE_WIN // 2}, -{ONE_WIN // 2}), noise % 5, 2 + noise % 13,
    won * (1 + noise % 9), 20
FROM seated
"""
# The worst case: every member is on every board, this week and this month too.
ADD_STANDINGS = """
INSERT INTO standings (
    guild_id, period, member_id, name, matches, wins, draws, luck, run, streak, wars, biggest_pot, picks, points,
    rating, rated_matches, opponents, titles, finals
)
WITH period(key) AS (VALUES (:all), (:month), (:week))
SELECT
    guild_id, key, member_id, 'Member ' || member_id,
    matches, wins, 0, luck, 0, 1 + wins % 9, wars, pot, 9, luck / 30,
    1000 + luck / 100, 9, 9, wins % 3, 3
FROM period, (
    SELECT guild_id, member_id, count(*) AS matches, sum(verdict = 'win') AS wins, sum(luck) AS luck,
        sum(wars_won) AS wars, max(biggest_pot) AS pot
    FROM results NOT INDEXED GROUP BY guild_id, member_id
)
"""
BASELINE = f"""
SELECT member_id, count(*), sum(verdict = 'win') AS wins FROM results NOT INDEXED
WHERE guild_id = {GUILD} AND season = 1 AND counted GROUP BY member_id ORDER BY wins DESC LIMIT 10
"""


async def fill(database: Database, first: int, last: int, now: float) -> None:
    async with database.write() as connection:
        await connection.execute(text("PRAGMA cache_size = -200000"))
        await connection.execute(text(ADD_RESULTS), {"first": first, "last": last})
        await connection.execute(text("DELETE FROM standings"))
        await connection.execute(text(ADD_STANDINGS), {period: period_key(period, now) for period in PERIODS})


async def milliseconds(request: Callable[[], Awaitable[None]], repeats: int = REPEATS) -> float:
    times = []
    for _ in range(repeats):
        started = perf_counter()
        await request()
        times.append((perf_counter() - started) * 1000)
    return median(times)


async def measure(database: Database, clock: Clock) -> tuple[float, float, float, float]:
    boards, english = BoardService(database, clock), words(ENGLISH)

    async def page(board: str, period: Period, number: int) -> None:
        found = await boards.page(GUILD, board, period, number, [REGULAR, RIVAL])
        assert found.pages == MEMBERS // len(found.rows)
        board_frame(found, english)

    async def profile(member: Member, reader: Member) -> None:
        profile_frame(await boards.profile(GUILD, member, reader), reader, [], english)

    async def baseline() -> None:
        async with database.read() as connection:
            await connection.execute(text(BASELINE))

    pages = [partial(page, board, period, number) for board in BOARDS for period in PERIODS for number in (1, MEMBERS)]
    return (
        max([await milliseconds(request) for request in pages]),
        await milliseconds(partial(profile, RIVAL, REGULAR)),
        await milliseconds(partial(profile, REGULAR, RIVAL)),
        await milliseconds(baseline, repeats=3),
    )


async def main() -> None:
    print(f"One server of {MEMBERS:,} members on SQLite. Median ms from the request to its frame.")
    print(f"The regular plays in 1 match of {REGULARS_SHARE}. The baseline is the first page of wins alone.")
    print("  matches  slowest page  usual profile  regular's profile  baseline")
    clock, filled, slowest = Clock(), 0, []
    with TemporaryDirectory() as folder:
        database = Database(database_url(f"sqlite:///{Path(folder) / 'karas.db'}"))
        try:
            await migrate(database)
            for size in SIZES:
                await fill(database, filled + 1, size, clock.now())
                filled = size
                page, usual, regular, baseline = await measure(database, clock)
                print(f"{size:9,}{page:14.1f}{usual:15.1f}{regular:19.1f}{baseline:10.0f}", flush=True)
                slowest.append(max(page, usual, regular))
        finally:
            await database.close()
    for size, took in zip(SIZES, slowest, strict=True):
        target = TARGET_MS * size // SIZES[0]
        print(f"Under {target:,} ms at {size:,} matches: {'met' if took < target else 'MISSED'}")


if __name__ == "__main__":
    asyncio.run(main())
