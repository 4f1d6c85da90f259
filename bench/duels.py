"""The start-up time, the memory and a press of the real process, with one open slow duel and with very many.

Run as `python -m bench.duels`. The bot is in the same servers either way, and the database is SQLite.
"""

import argparse
import asyncio
import shutil
import sqlite3
from collections.abc import Sequence
from contextlib import closing
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from bench.deadlines import started
from bench.load.hall import Hall
from bench.load.report import Figure
from bench.load.turns import in_turns
from tests.loopback import BotProcess, Channel, Discord, Member, Message

DUELS_A_SERVER = 33
PRESSES = 14
"""Fewer than a member may make in ten seconds."""
MS = "{:.1f} ms"


async def begin(discord: Discord, folder: Path, channel: Channel) -> list[tuple[Member, Message]]:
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


def multiply(file: Path, channels: Sequence[Channel], count: int) -> None:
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


async def compare(one: Path, many: Path, count: int, repeats: int) -> None:
    async with Discord() as discord:
        channels = [discord.add_guild().add_channel() for _ in range(0, count, DUELS_A_SERVER)]
        _, (member, position) = await begin(discord, one, channels[0])
        shutil.copy(one / "karas.db", many)
        multiply(many / "karas.db", channels, count)
        then = partial(presses, member=member, position=position)
        folders = {"one duel": one, f"{count:,} duels": many}
        table = await in_turns(
            {name: partial(started, discord, folder, channels[0], then) for name, folder in folders.items()}, repeats
        )
    with closing(sqlite3.connect(many / "karas.db")) as connection:
        if connection.execute("SELECT count(*) FROM matches WHERE status = 'playing'").fetchone() != (count,):
            raise RuntimeError("Not all of the duels were still open at the end")
    print(f"{len(channels):,} servers")
    print(table)


def main() -> None:
    parser = argparse.ArgumentParser("python -m bench.duels", description=__doc__)
    parser.add_argument("--count", type=int, default=100_000, metavar="N", help="open duels (default: 100000)")
    parser.add_argument("--repeats", type=int, default=7, metavar="N", help="starts on each database (default: 7)")
    options = parser.parse_args()
    if min(options.count, options.repeats) < 1:
        parser.error("--count and --repeats must be at least 1")
    with TemporaryDirectory() as one, TemporaryDirectory() as many:
        asyncio.run(compare(Path(one), Path(many), options.count, options.repeats))


if __name__ == "__main__":
    main()
