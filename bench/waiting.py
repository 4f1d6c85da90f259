"""The start-up time and memory of the real process, on a nearly empty database and on one where much is waiting.

Run as `python -m bench.waiting`. The bot is in the same servers either way, and the database is SQLite.
"""

import argparse
import asyncio
import shutil
import sqlite3
import sys
import time
from collections.abc import Awaitable, Callable, Iterable, Sequence
from contextlib import closing, suppress
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from bench.load.figures import MB
from bench.load.hall import Hall
from bench.load.report import Figure
from bench.load.turns import in_turns
from tests.harness.databases import restore
from tests.harness.loopback import BotProcess, Channel, Discord, Member, Message, Unanswered

THINGS_A_SERVER = 33
# A migration of this many rows may take minutes.
PATIENCE_SECONDS = 600
HOUR = 60 * 60
SAMPLE_SECONDS, RESTING_LOAD = 0.5, 0.05
# Fewer than a member may make in ten seconds.
PRESSES = 14
SECONDS, MS = "{:.2f} s", "{:.1f} ms"
LOBBY, SIGN_UP = "matches WHERE status = 'lobby'", "cups WHERE status = 'lobby'"
DUEL = "matches WHERE status = 'playing'"
MODELS = {
    "servers": "servers",
    "cup_nights": "cup_nights",
    "matches": LOBBY,
    "seats": f"seats WHERE match_id IN (SELECT id FROM {LOBBY})",
    "cups": SIGN_UP,
    "entrants": f"entrants WHERE cup_id IN (SELECT id FROM {SIGN_UP})",
}


def fill_with_deadlines(file: Path, channels: Sequence[Channel], count: int) -> None:
    """Copies of a weekly cup, a lobby and a sign-up that release 1.1.0 wrote, all due in an hour or more."""
    restore(file, "1.1.0")
    with closing(sqlite3.connect(file)) as connection, connection:
        connection.row_factory = sqlite3.Row
        models = {table: dict(connection.execute(f"SELECT * FROM {rows}").fetchone()) for table, rows in MODELS.items()}
        for (table,) in connection.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall():
            if table != "alembic_version":
                connection.execute(f"DELETE FROM {table}")

        def add(tables: Iterable[str], **values: float) -> None:
            for table in tables:
                row = [values.get(column, value) for column, value in models[table].items()]
                connection.execute(f"INSERT INTO {table} VALUES ({', '.join('?' * len(row))})", row)

        now, new_id = time.time(), channels[0].discord.new_id
        for number in range(count):
            channel, own_id, due = channels[number % len(channels)], new_id(), now + HOUR + number
            values = {"guild_id": channel.guild.id, "posted_at": now, "message_id": new_id(), "member_id": new_id()}
            if number < len(channels):
                add(["servers", "cup_nights"], **values, channel_id=channel.id, next_at=due, next_cup_id=own_id)
                continue
            # Discord is not told of these channels, whose cost to both sides would hide that of the deadlines.
            values |= {"id": own_id, "channel_id": new_id()}
            if number % 2:
                add(["matches", "seats"], **values, match_id=own_id, touched_at=due)
            else:
                add(["cups", "entrants"], **values, cup_id=own_id, starts_at=due)


async def begin_duel(discord: Discord, folder: Path, channel: Channel) -> list[tuple[Member, Message]]:
    """Play a duel to its second round. Returns each player with their private position."""
    ann, bob = channel.guild.add_member("ann"), channel.guild.add_member("bob")
    async with BotProcess(discord, folder) as bot:
        await bot.ready()
        challenge = await ann.slash(channel, "war duel", opponent=bob).reply()
        await bob.press(challenge, "Accept")
        await discord.until(lambda: "Your move" in challenge.labels)
        players = [(member, await member.press(challenge, "Your move").reply()) for member in (ann, bob)]
        for member, position in players:
            await member.press(position, position.labels[0])
        await bot.terminate()
    return players


def copy_duel(file: Path, channels: Sequence[Channel], count: int) -> None:
    """Add copies of the one duel, each between two other members, and due over the next day and a half."""
    with closing(sqlite3.connect(file)) as connection, connection:
        connection.row_factory = sqlite3.Row
        tables = {"matches": "matches", "seats": "seats", "deadlines": "deadlines WHERE kind = 'match'"}
        models = {table: list(map(dict, connection.execute(f"SELECT * FROM {rows}"))) for table, rows in tables.items()}
        new_id, now = channels[0].discord.new_id, channels[0].discord.clock.now()
        for number in range(1, count):
            channel, own_id, due = channels[number % len(channels)], new_id(), now + 3600 + number
            values = dict.fromkeys(("id", "match_id", "subject"), own_id) | {"due_at": due, "wake_at": due}
            values |= {"guild_id": channel.guild.id, "channel_id": channel.id, "shown": True}
            for table, rows in models.items():
                for model in rows:
                    row = [(values | {"member_id": new_id()}).get(column, value) for column, value in model.items()]
                    connection.execute(f"INSERT INTO {table} VALUES ({', '.join('?' * len(row))})", row)


async def presses(hall: Hall, member: Member, position: Message) -> list[Figure]:
    """Changes of one player's choice, each of which loads the duel, saves it, and draws the position."""
    await member.press(position, position.labels[0])
    before, seconds = hall.cpu_seconds, []
    for _ in range(PRESSES):
        seconds.append((await member.press(position, position.labels[0])).answer_seconds)
    cpu = (hall.cpu_seconds - before) / PRESSES
    listed = [(await member.slash(position.channel, "war duels")).answer_seconds for _ in range(PRESSES)]
    return [
        Figure("a choice is answered", 1000 * median(seconds), MS),
        Figure("CPU for it", 1000 * cpu, MS),
        Figure("/war duels is answered", 1000 * median(listed), MS),
    ]


def waiting_in(file: Path) -> int:
    with closing(sqlite3.connect(file)) as connection:
        kinds = (LOBBY, SIGN_UP, DUEL, "cup_nights")
        return sum(connection.execute(f"SELECT count(*) FROM {rows}").fetchone()[0] for rows in kinds)


async def started(
    discord: Discord, folder: Path, channel: Channel, then: Callable[[Hall], Awaitable[list[Figure]]] | None = None
) -> list[Figure]:
    """`then` adds figures of the bot at rest."""
    hall, began = Hall(discord, BotProcess(discord, folder), 0), time.monotonic()
    async with hall.bot as bot:
        await bot.ready(PATIENCE_SECONDS)
        await first_answer(channel)
        answered = time.monotonic() - began
        # Deadlines and the sweep begin only when the shards are ready, and their cost must be counted too.
        await bot.logged("ready: ", PATIENCE_SECONDS)
        await at_rest(hall)
        figures = [
            Figure("until the first command is answered", answered, SECONDS),
            Figure("CPU until it is at rest", hall.cpu_seconds, SECONDS),
            Figure("memory at rest", hall.resident_mb, MB),
        ]
        figures += await then(hall) if then else []
        await bot.terminate()
        if "ERROR" in bot.output:
            raise RuntimeError("The bot logged an error")
        return figures


async def first_answer(channel: Channel) -> None:
    """To a command that reads the database. A bot that is still busy starting may miss some."""
    async with asyncio.timeout(PATIENCE_SECONDS):
        while True:
            with suppress(Unanswered):
                await channel.guild.add_member("ann").slash(channel, "war leaderboard")
                return


async def at_rest(hall: Hall) -> None:
    async with asyncio.timeout(PATIENCE_SECONDS):
        while True:
            before = hall.cpu_seconds
            await asyncio.sleep(SAMPLE_SECONDS)
            if hall.cpu_seconds - before < RESTING_LOAD * SAMPLE_SECONDS:
                return


async def deadlines(empty: Path, full: Path, count: int, repeats: int) -> str:
    """Each server has a weekly cup. The rest are lobbies and sign-ups, half of each."""
    async with Discord(history=False) as discord:
        channels = add_servers(discord, count)
        fill_with_deadlines(full / "karas.db", channels, count)
        folders = {"empty": empty, f"{count:,} deadlines": full}
        measures = {name: partial(started, discord, folder, channels[0]) for name, folder in folders.items()}
        for name, measure in measures.items():
            first, *_ = await measure()
            print(f"Migrated {name}, in a start of {first.value:.1f} s that is not counted.", file=sys.stderr)
        return await in_turns(measures, repeats)


async def duels(one: Path, many: Path, count: int, repeats: int) -> str:
    async with Discord() as discord:
        channels = add_servers(discord, count)
        _, (member, position) = await begin_duel(discord, one, channels[0])
        shutil.copy(one / "karas.db", many)
        copy_duel(many / "karas.db", channels, count)
        then = partial(presses, member=member, position=position)
        folders = {"one duel": one, f"{count:,} duels": many}
        measures = {name: partial(started, discord, folder, channels[0], then) for name, folder in folders.items()}
        return await in_turns(measures, repeats)


def add_servers(discord: Discord, count: int) -> list[Channel]:
    """Enough for `count` waiting things. Returns one channel of each server."""
    return [discord.add_guild().add_channel() for _ in range(0, count, THINGS_A_SERVER)]


def main() -> None:
    parser = argparse.ArgumentParser("python -m bench.waiting", description=__doc__)
    parser.add_argument("--count", type=int, default=100_000, metavar="N", help="things waiting (default: 100000)")
    parser.add_argument("--repeats", type=int, default=5, metavar="N", help="starts on each database (default: 5)")
    options = parser.parse_args()
    if min(options.count, options.repeats) < 1:
        parser.error("--count and --repeats must be at least 1")
    for scenario in (deadlines, duels):
        with TemporaryDirectory() as small, TemporaryDirectory() as full:
            table = asyncio.run(scenario(Path(small), Path(full), options.count, options.repeats))
            if (left := waiting_in(Path(full, "karas.db"))) != options.count:
                raise RuntimeError(f"Only {left:,} of the {options.count:,} were still waiting at the end")
        print(table, end="\n\n")


if __name__ == "__main__":
    main()
