"""Many servers whose leagues are due in the same minute, beside live tables and players who press.

Run as `python -m bench.league`. One league is played up to the day before, and its rows are copied to every server.
"""

import argparse
import asyncio
import random
import sqlite3
import sys
import time
from collections import defaultdict
from collections.abc import Sequence
from contextlib import closing, suppress
from math import ceil, inf
from statistics import mean
from tempfile import TemporaryDirectory

from bench.daily_posts import AFTERMATH_SECONDS, MOST_SECONDS, add_rows, deal_without_tokens
from bench.load.figures import LOAD, SECONDS, SHARE
from bench.load.hall import PATIENCE_SECONDS, REVEAL_SECONDS, Hall, hall_of
from bench.load.report import Figure, tabulate
from bench.load.window import frozen_heap, pace
from bot.core import DAY_SECONDS
from bot.features.league.model.state import DAYS
from bot.service.scheduler import LONGEST_SLEEP_SECONDS
from bot.store import schema
from bot.store.deadlines import Deadline
from tests.features.league.host import Host, crowd
from tests.harness.databases import migrated
from tests.harness.loopback import Channel, Member, Message, Unanswered
from tests.harness.world import contents

ENTRANTS = 12
PRESSES_A_SECOND = 4
ANSWER_SECONDS = 3
COPIED = "servers", "league_entries", "leagues", "league_players", "league_duels", "matches", "seats"
Rows = dict[str, list[dict]]


async def template(round_number: int) -> Rows:
    """The rows of a league in which everyone has chosen for that round. Round 0 is its sign-up."""
    with TemporaryDirectory() as folder:
        host, members = Host(await migrated(f"sqlite:///{folder}/karas.db")), crowd(ENTRANTS)
        await host.configure(minute=0, zone="UTC")
        await host.enter(members)
        chance = random.Random(1)
        for _ in range(round_number):
            await host.to_league_time()
            for member in members:
                await host.choose(member, chance.choice)
        rows = await contents(host.database)
        await host.database.close()
    # A duel that ends early would spare the last day its work.
    return rows if all(row["status"] == "playing" for row in rows["matches"]) else await template(round_number)


def copy_to(hall: Hall, rows: Rows, servers: dict[Channel, list[Member]]) -> None:
    numbers = {member.id: number for number, member in enumerate(crowd(ENTRANTS))}

    def copied(row: dict, index: int, channel: Channel) -> dict:
        changes = {"guild_id": channel.guild.id, "channel_id": channel.id}
        changes |= {name: row[name] + 100 * index for name in ("id", "match_id") if name in row}
        if "member_id" in row:
            member = servers[channel][numbers[row["member_id"]]]
            changes |= {"member_id": member.id, "name": member.name.title(), "username": member.name}
        return row | {name: value for name, value in changes.items() if name in row}

    for name in filter(rows.get, COPIED):
        copies = [copied(row, index, channel) for index, channel in enumerate(servers) for row in rows[name]]
        add_rows(hall, {schema.metadata.tables[name]: copies})
    now = time.time()
    add_rows(hall, {schema.uptimes: [{"shard_count": 1, "shard": 0, "since": now - DAY_SECONDS, "until": now}]})


def schedule(hall: Hall, rows: Rows, channels: Sequence[Channel]) -> float:
    """Returns the seconds until all are due, by when the bot will have looked at its deadlines again."""
    now, (row,) = time.time(), rows["league_schedules"]
    at = 60 * ceil((now + LONGEST_SLEEP_SECONDS) / 60)
    shift = at - row["next_at"]
    row = row | {"minute": at // 60 % 1440, "next_at": at}
    row |= {name: row[name] + shift for name in ("opened_at", "round_began_at") if row[name]}
    places = [{"guild_id": each.guild.id, "channel_id": each.id, "announced_in": each.id} for each in channels]
    due = [Deadline("league", each.guild.id, each.guild.id, now, at, at)._asdict() for each in channels]
    add_rows(hall, {schema.league_schedules: [row | place for place in places], schema.deadlines: due})
    return at - time.time()


async def keep_pressing(hall: Hall, servers: dict[Channel, list[Member]], seconds: list[float]) -> None:
    """Players answer their server's post, or ask for the table where it has not come yet."""

    async def visit(channel: Channel, member: Member) -> None:
        post = channel.last_message
        if post and not post.ephemeral:
            sent = member.press(post, "Your moves" if "Your moves" in post.labels else "My league duels")
        else:
            sent = member.slash(channel, "war league")
        with suppress(Unanswered, TimeoutError):
            await sent
        seconds.append(sent.answer_seconds or inf)

    channels = list(servers)
    async with asyncio.TaskGroup() as group:
        while True:
            await asyncio.sleep(hall.rng.expovariate(PRESSES_A_SECOND))
            channel = hall.rng.choice(channels)
            group.create_task(visit(channel, hall.rng.choice(servers[channel])))


def count(hall: Hall, query: str) -> int:
    with closing(sqlite3.connect(f"{hall.bot.cwd}/karas.db")) as connection:
        return connection.execute(f"SELECT count(*) FROM {query}").fetchone()[0]


async def measure(size: int, tables: int, round_number: int) -> list[Figure]:
    rows = await template(round_number)
    # Some matches end before the posts do, so there are some to spare.
    async with hall_of(ceil(1.5 * tables)) as hall:
        discord, posts, answers = hall.discord, defaultdict(list), []
        await hall.bot.terminate()
        channels = [discord.add_guild().add_channel() for _ in range(size)]
        names = ("".join(hall.rng.choices("aeioubdgjklmnprstv", k=9)) for _ in range(size * ENTRANTS))
        servers = {each: [each.guild.add_member(next(names)) for _ in range(ENTRANTS)] for each in channels}
        copy_to(hall, rows, servers)
        note_table = discord.on_write

        def note(message: Message) -> None:
            if message.channel not in servers:
                note_table(message)
            elif message.files and not message.ephemeral:
                posts[message.channel].append(message.latest.at)

        discord.on_write = note
        await hall.bot.start()
        await hall.bot.logged("ready: ", PATIENCE_SECONDS)
        await deal_without_tokens(hall)

        due = schedule(hall, rows, channels) + (quiet := time.monotonic())
        print(f"Round {round_number} is due in {due - quiet:.0f} s.", file=sys.stderr)
        with frozen_heap():
            await asyncio.sleep(due - time.monotonic())
            before = [pace(table.stepped_at, quiet, due) for table in hall.tables if table.playing]
            cpu, pressing = hall.cpu_seconds, asyncio.create_task(keep_pressing(hall, servers, answers))
            with suppress(TimeoutError):
                await discord.until(lambda: len(posts) == size, 2 * MOST_SECONDS)
            await asyncio.sleep(due + 4 * REVEAL_SECONDS - time.monotonic())
            ended, cpu = time.monotonic(), hall.cpu_seconds - cpu
            during = [pace(table.stepped_at, due, ended) for table in hall.tables if table.playing]
            await asyncio.sleep(AFTERMATH_SECONDS)
            after = [pace(table.stepped_at, ended, time.monotonic()) for table in hall.tables if table.playing]
        pressing.cancel()
        if "ERROR" in hall.bot.output:
            raise RuntimeError("The bot logged an error")
        last = max(times[0] for times in posts.values()) - due if len(posts) == size else inf
        duels = size * (len(rows["matches"]) or 30)
        status = "finished" if round_number == DAYS else "playing"
        revealed = f"matches WHERE owner_kind = 'league' AND json_array_length(choices) = {round_number}"
        return [
            Figure("servers with exactly one post", sum(len(times) == 1 for times in posts.values()), least=size),
            Figure("duels that reached the round", count(hall, revealed), least=duels),
            Figure(f"duels that are {status}", count(hall, f"{revealed} AND status = '{status}'")),
            Figure("until the last post", last, SECONDS, most=MOST_SECONDS),
            Figure("429s", discord.rate_limited, most=0),
            Figure("presses", len(answers)),
            Figure("the slowest answer", max(answers), SECONDS, most=ANSWER_SECONDS),
            Figure("tables that played throughout", len(during), least=tables),
            Figure("their share of the pace before the round", mean(before), SHARE),
            Figure("during it", mean(during), SHARE, least=0.9),
            Figure("the slowest table's", min(during), SHARE, least=0.9),
            Figure("in the minute after it", mean(after), SHARE, least=0.9),
            Figure("the bot's share of a core", cpu / (ended - due), LOAD),
        ]


def main() -> None:
    parser = argparse.ArgumentParser("python -m bench.league", description=__doc__)
    parser.add_argument("--servers", type=int, default=1_000, metavar="N", help="with a league (default: 1000)")
    parser.add_argument("--tables", type=int, default=20, metavar="N", help="without a token (default: 20)")
    parser.add_argument(
        "--rounds", type=int, nargs="+", choices=range(DAYS + 1), default=[0, 8, DAYS], help="0 is the start"
    )
    options = parser.parse_args()
    if min(options.servers, options.tables) < 1:
        parser.error("--servers and --tables must be at least 1")
    runs = {f"round {each}": asyncio.run(measure(options.servers, options.tables, each)) for each in options.rounds}
    for name, figures in runs.items():
        print(tabulate({name: figures}))


if __name__ == "__main__":
    main()
