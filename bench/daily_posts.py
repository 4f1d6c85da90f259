"""Many servers whose daily posts are due in the same minute, beside tables that have no token.

Run as `python -m bench.daily_posts`. Posts and tables share the bot's 50 requests a second, and the database is SQLite.
It measures an ordinary day, and then a day on which every post has a month to end and its winners to name.
"""

import argparse
import asyncio
import sqlite3
import sys
import time
from collections import defaultdict
from collections.abc import Mapping, Sequence
from contextlib import closing, suppress
from dataclasses import asdict
from math import ceil, inf
from statistics import mean

from sqlalchemy import Table, create_engine, insert

from bench.load.figures import LOAD, SECONDS, SHARE
from bench.load.hall import PATIENCE_SECONDS, REVEAL_SECONDS, Hall, hall_of, steadily
from bench.load.report import Figure, tabulate
from bench.load.window import frozen_heap, pace
from bot.boards.months import Month
from bot.boards.ranking import Standing
from bot.core import DAY_SECONDS
from bot.features.puzzles.model.days import day_of, number_at
from bot.service.scheduler import LONGEST_SLEEP_SECONDS
from bot.store import schema
from bot.store.deadlines import Deadline
from tests.harness.loopback import Channel, Message

MOST_SECONDS = 10 * 60
SOLVERS, STREAK = 8, 30
ON_THE_BOARDS = 20
LAST_POST = "until the last one"
# A failed post is tried again after a minute, so a doubled one would come by then.
AFTERMATH_SECONDS = 65


def add_rows(hall: Hall, rows: Mapping[Table, list[dict[str, object]]]) -> None:
    engine = create_engine(f"sqlite:///{hall.bot.cwd}/karas.db")
    with engine.begin() as connection:
        for table, each in rows.items():
            connection.execute(insert(table), each)
    engine.dispose()


def totals(number: int) -> dict[str, object]:
    """A member who is on every board."""
    scores = {"matches": 40, "wins": number % 37, "luck": 97 * number % 9000, "streak": 1 + number % 7}
    scores |= {"wars": 1 + number % 90, "picks": 9, "points": 31 * number % 700, "titles": number % 3, "finals": 3}
    scores |= {"rating": 800 + number % 400, "rated_matches": 9, "opponents": 4}
    scores |= {"puzzles": 25, "puzzle_points": 25 + number % 75}
    return asdict(Standing(10**18 + 7919**2 * number, f"Member {number}", f"member{number}", **scores))


def add_history(hall: Hall, channels: Sequence[Channel]) -> None:
    """Every server has solvers to name and a streak to count, and a month whose winners were named yesterday."""
    # On the 1st, last month's last puzzle is still open.
    month = Month.at(time.time() - DAY_SECONDS).previous
    yesterday, guilds = number_at(time.time(), None) - 1, [{"guild_id": each.guild.id} for each in channels]
    solves = [
        {"number": yesterday, "member_id": n, "name": f"Solver {n}", "username": f"s{n}", "tries": 1 + n % 4}
        for n in range(1, SOLVERS + 1)
    ]
    days = [{"number": number, "solved": True} for number in range(yesterday, max(0, yesterday - STREAK), -1)]
    rows = {
        schema.servers: [{"season": 1, "defaults": "{}", "zone": "UTC"}],
        schema.puzzle_entries: solves,
        schema.puzzle_days: days,
        schema.standings: [totals(number) | {"period": month.key} for number in range(1, ON_THE_BOARDS + 1)],
        schema.ended_months: [{"month": month.number, "named_on": day_of(yesterday).toordinal()}],
    }
    add_rows(hall, {table: [guild | row for guild in guilds for row in each] for table, each in rows.items()})


def reopen_the_month(hall: Hall) -> None:
    """Only once the clean-up at the start has run, since that would end it before any post could."""
    with closing(sqlite3.connect(f"{hall.bot.cwd}/karas.db")) as database, database:
        database.execute("DELETE FROM ended_months")


def schedule(hall: Hall, channels: Sequence[Channel]) -> float:
    """Returns the seconds until all are due, by when the bot will have looked at its deadlines again."""
    now = time.time()
    at = 60 * ceil((now + LONGEST_SLEEP_SECONDS) / 60)
    post = {"language": "en", "minute": at // 60 % 1440, "enabled": True, "next_at": at, "unanswered": 0}
    post["last_day"] = day_of(number_at(now, None) - 1).toordinal()
    guild_ids = [channel.guild.id for channel in channels]
    rows = {
        schema.daily_posts: [post | {"guild_id": each.guild.id, "channel_id": each.id} for each in channels],
        schema.deadlines: [Deadline("daily_post", each, each, now, at, at)._asdict() for each in guild_ids],
    }
    add_rows(hall, rows)
    return at - time.time()


async def deal_without_tokens(hall: Hall) -> None:
    # With no cards face down, a match lasts longest.
    await steadily(lambda table: hall.challenge(table, preset="classic", face_down=0), hall.tables, len(hall.tables))
    await steadily(hall.join, hall.tables, len(hall.tables))
    hall.discord.expire_tokens()
    await asyncio.sleep(4 * REVEAL_SECONDS)


async def measure(servers: int, tables: int, *, month_ends: bool) -> list[Figure]:
    # Some matches end before the posts do, so there are a few to spare.
    async with hall_of(ceil(1.25 * tables)) as hall:
        discord, posts = hall.discord, defaultdict(list)
        await hall.bot.terminate()
        channels = [discord.add_guild().add_channel() for _ in range(servers)]
        add_history(hall, channels)
        note_table, with_winners = discord.on_write, set()

        def note(message: Message) -> None:
            if "Play" in message.labels:
                posts[message.channel].append(message.latest.at)
                if "Hall of fame" in message.labels:
                    with_winners.add(message.channel)
            else:
                note_table(message)

        discord.on_write = note
        await hall.bot.start()
        await hall.bot.logged("ready: ", PATIENCE_SECONDS)
        await deal_without_tokens(hall)
        if month_ends:
            reopen_the_month(hall)

        due = schedule(hall, channels) + (quiet := time.monotonic())
        print(f"The posts are due in {due - quiet:.0f} s.", file=sys.stderr)
        with frozen_heap():
            await asyncio.sleep(due - time.monotonic())
            before = [pace(table.stepped_at, quiet, due) for table in hall.tables if table.playing]
            cpu = hall.cpu_seconds
            with suppress(TimeoutError):
                await discord.until(lambda: len(posts) == servers, 2 * MOST_SECONDS)
            # A pace needs a few steps to be measured by.
            await asyncio.sleep(due + 4 * REVEAL_SECONDS - time.monotonic())
        ended, cpu = time.monotonic(), hall.cpu_seconds - cpu
        during = [pace(table.stepped_at, due, ended) for table in hall.tables if table.playing]
        await asyncio.sleep(AFTERMATH_SECONDS)
        if "ERROR" in hall.bot.output:
            raise RuntimeError("The bot logged an error")
        last = max(times[0] for times in posts.values()) - due if len(posts) == servers else inf
        return [
            Figure("servers with exactly one post", sum(len(times) == 1 for times in posts.values()), least=servers),
            Figure("with a month's winners", len(with_winners), **{"least": servers} if month_ends else {"most": 0}),
            Figure(LAST_POST, last, SECONDS, most=MOST_SECONDS),
            Figure("429s", discord.rate_limited, most=0),
            Figure("tables that played throughout", len(during), least=tables),
            Figure("their share of the pace before the posts", mean(before), SHARE),
            Figure("during them", mean(during), SHARE, least=0.9),
            Figure("the slowest table's", min(during), SHARE, least=0.9),
            Figure("the bot's share of a core", cpu / (ended - due), LOAD),
        ]


def main() -> None:
    parser = argparse.ArgumentParser("python -m bench.daily_posts", description=__doc__)
    parser.add_argument("--servers", type=int, default=5_000, metavar="N", help="with a post (default: 5000)")
    parser.add_argument("--tables", type=int, default=20, metavar="N", help="without a token (default: 20)")
    options = parser.parse_args()
    if min(options.servers, options.tables) < 1:
        parser.error("--servers and --tables must be at least 1")
    runs = [asyncio.run(measure(options.servers, options.tables, month_ends=each)) for each in (False, True)]
    ordinary, ending = (next(each.value for each in figures if each.name == LAST_POST) for figures in runs)
    ratio = Figure("its time, as a multiple of an ordinary day's", ending / ordinary, "{:.2f}", most=2)
    print(tabulate({"an ordinary day": runs[0], "a month's end": [*runs[1], ratio]}))


if __name__ == "__main__":
    main()
