"""A bot, its Discord and a hall of tables. What the tables do is read from their messages, as a member sees it."""

import asyncio
import random
import sys
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable, Sequence
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field
from math import ceil
from tempfile import TemporaryDirectory
from time import monotonic

import psutil

from tests.harness.loopback import BotProcess, Channel, Discord, Member, Message, Unanswered
from tests.harness.loopback.process import CHECKOUT

LATENCY_SECONDS = 0.05
REVEAL_SECONDS = 2.5
TABLES_A_SERVER = 10
OPENINGS_A_SECOND = 120
LOBBIES_AT_ONCE = 20
# A saturated bot takes many seconds to show a deal, so a few at a time would never fill a large hall.
DEALS_AT_ONCE = 300
PATIENCE_SECONDS = 120
BASELINE = {"command": [sys.executable, "-m", "bench.load.baseline"], "PYTHONPATH": CHECKOUT}


@dataclass
class Table:
    channel: Channel
    message: Message | None = None
    host: Member | None = None
    guest: Member | None = None
    frames: int = 0
    step: tuple[str, str] | None = None
    stepped_at: list[float] = field(default_factory=list)

    @property
    def playing(self) -> bool:
        return bool(self.message and "Flip" in self.message.labels)


class Hall:
    def __init__(self, discord: Discord, bot: BotProcess, size: int, shards: Sequence[int] = (0,)) -> None:
        self.discord, self.bot = discord, bot
        self.rng = random.Random(1)
        guilds = [discord.add_guild(shard=shards[n % len(shards)]) for n in range(ceil(size / TABLES_A_SERVER))]
        self.tables = [Table(guilds[number // TABLES_A_SERVER].add_channel()) for number in range(size)]
        self._by_channel = {table.channel: table for table in self.tables}
        self.failed_joins = 0

    @property
    def cpu_seconds(self) -> float:
        used = psutil.Process(self.bot.pid).cpu_times()
        return used.user + used.system

    @property
    def resident_mb(self) -> float:
        return psutil.Process(self.bot.pid).memory_info().rss / 1e6

    def newcomer(self, table: Table) -> Member:
        """Someone new, so that no cooldown applies and no cache knows the name."""
        name = "".join(self.rng.choices("aeioubdgjklmnprstv", k=self.rng.randint(5, 14)))
        return table.channel.guild.add_member(name, nick=name.title())

    async def challenge(self, table: Table, **options: object) -> None:
        table.guest, table.host = self.newcomer(table), self.newcomer(table)
        await table.host.slash(table.channel, "war start", opponent=table.guest, pace="auto", **options)
        # A bot that is slow to answer posts the lobby apart from its reply.
        table.message = await table.channel.until(
            lambda: (last := table.channel.last_message) is not table.message and last, PATIENCE_SECONDS
        )

    async def deal_classics(self, settle_seconds: float = 4 * REVEAL_SECONDS, **options: object) -> None:
        """Two people at every table. All lobbies open first, so that the deals come close together."""
        await steadily(lambda table: self.challenge(table, preset="classic", **options), self.tables, LOBBIES_AT_ONCE)
        await steadily(self.join, self.tables, DEALS_AT_ONCE)
        await self.all_step_after(monotonic())
        # The rush of deals leaves frames late, and their catching up would pass for more than the full pace.
        await asyncio.sleep(settle_seconds)

    async def deal_baselines(self) -> None:
        await steadily(self.challenge, self.tables, LOBBIES_AT_ONCE)
        # Its tables may starve, so there is no waiting for them all.
        await asyncio.sleep(2 * REVEAL_SECONDS)

    async def all_step_after(self, moment: float) -> None:
        def stepped(table: Table) -> bool:
            return bool(table.stepped_at and table.stepped_at[-1] > moment) or "Rematch" in table.message.labels

        for table in self.tables:
            await table.channel.until(lambda table=table: stepped(table), moment + PATIENCE_SECONDS - monotonic())

    async def join(self, table: Table) -> None:
        """Press Join until the deal shows. A saturated bot may miss a press, or refuse it and say to try again."""
        async with asyncio.timeout(PATIENCE_SECONDS):
            while not table.message.files:
                with suppress(Unanswered):
                    sent = await table.guest.press(table.message, "Join")
                    await table.channel.until(lambda sent=sent: table.message.files or sent.replies, PATIENCE_SECONDS)
                if not table.message.files:
                    self.failed_joins += 1
                    await asyncio.sleep(REVEAL_SECONDS)

    def note(self, message: Message) -> None:
        # Of all that is written in a channel, only a dealt table has a picture.
        shown, table = message.latest, self._by_channel.get(message.channel)
        if not (table and shown.files):
            return
        table.frames += 1
        # A press can change the embed, but the title and the picture's alt text change only with a step.
        step = shown.title, shown.files[0].description
        if step != table.step:
            table.step = step
            table.stepped_at.append(shown.at)


@asynccontextmanager
async def hall_of(size: int, **process: object) -> AsyncIterator[Hall]:
    """Karas on a new SQLite database, unless `process` says otherwise."""
    with TemporaryDirectory() as folder:
        async with Discord(latency_seconds=LATENCY_SECONDS, history=False) as discord:
            hall = Hall(discord, BotProcess(discord, folder, **process), size)
            discord.on_write = hall.note
            async with hall.bot:
                await hall.bot.logged("ready: ", PATIENCE_SECONDS)
                yield hall


async def steadily(act: Callable[[Table], Awaitable[None]], tables: Iterable[Table], at_once: int) -> None:
    """At an even rate, or as quickly as the bot keeps up."""
    room = asyncio.Semaphore(at_once)
    async with asyncio.TaskGroup() as group:
        for table in tables:
            await room.acquire()
            group.create_task(act(table)).add_done_callback(lambda _: room.release())
            await asyncio.sleep(1 / OPENINGS_A_SECOND)
