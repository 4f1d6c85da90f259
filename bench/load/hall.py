"""A bot, its Discord and a hall of tables. What the tables do is read from their messages, as a member sees it."""

import asyncio
import random
import sys
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from tempfile import TemporaryDirectory
from time import monotonic

import psutil

from tests.loopback import BotProcess, Channel, Discord, Member, Message, Unanswered
from tests.loopback.process import CHECKOUT

LATENCY_SECONDS = 0.05
REVEAL_SECONDS = 2.5
TABLES_A_SERVER = 10
OPENINGS_A_SECOND = 120
OPENINGS_AT_ONCE = 20
JOIN_ATTEMPTS = 10
PATIENCE_SECONDS = 120
BASELINE = {"command": [sys.executable, "-m", "bench.load.baseline"], "PYTHONPATH": CHECKOUT}


@dataclass
class Table:
    channel: Channel
    message: Message | None = None
    guest: Member | None = None
    frames: int = 0
    step: tuple[str, str] | None = None
    stepped_at: list[float] = field(default_factory=list)

    @property
    def playing(self) -> bool:
        return bool(self.message and "Flip" in self.message.labels)


class Hall:
    def __init__(self, discord: Discord, bot: BotProcess, size: int) -> None:
        self.discord, self.bot = discord, bot
        self.rng = random.Random(1)
        guilds = [discord.add_guild() for _ in range(0, size, TABLES_A_SERVER)]
        self.tables = [Table(guilds[number // TABLES_A_SERVER].add_channel()) for number in range(size)]
        self._by_channel = {table.channel: table for table in self.tables}
        self.unanswered_joins = 0
        discord.on_write = self._note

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
        table.guest = self.newcomer(table)
        start = self.newcomer(table).slash(table.channel, "war start", opponent=table.guest, pace="auto", **options)
        await start
        # A bot that is slow to answer posts the lobby apart from its reply.
        table.message = await table.channel.until(
            lambda: (last := table.channel.last_message) is not table.message and last, PATIENCE_SECONDS
        )

    async def deal_classics(self) -> None:
        """Two people at every table. All lobbies open first, so that the deals come close together."""
        await steadily(lambda table: self.challenge(table, preset="classic"), self.tables)
        # Only the answer holds up the next press. A saturated bot may take many seconds to show a deal.
        await steadily(self._join, self.tables)
        await self._until_all(lambda table: table.message.files)
        await self.all_step_after(monotonic())

    async def deal_baselines(self) -> None:
        await steadily(self.challenge, self.tables)
        # Its tables may starve, so there is no waiting for them all.
        await asyncio.sleep(2 * REVEAL_SECONDS)

    async def all_step_after(self, moment: float) -> None:
        def stepped(table: Table) -> bool:
            return bool(table.stepped_at and table.stepped_at[-1] > moment) or "Rematch" in table.message.labels

        await self._until_all(stepped)

    async def _until_all(self, condition: Callable[[Table], object]) -> None:
        deadline = monotonic() + PATIENCE_SECONDS
        for table in self.tables:
            await table.channel.until(lambda table=table: condition(table), deadline - monotonic())

    async def _join(self, table: Table) -> None:
        """Press Join again if the bot was too busy to answer, as a member would."""
        for _ in range(JOIN_ATTEMPTS):
            try:
                await table.guest.press(table.message, "Join")
                return
            except Unanswered:
                self.unanswered_joins += 1
            # A press can take effect although its answer came too late.
            if "Join" not in table.message.labels:
                return
        raise Unanswered(f"Join went unanswered {JOIN_ATTEMPTS} times at one table")

    def _note(self, message: Message) -> None:
        # Of all that is written in a channel, only a dealt table has a picture.
        shown = message.latest
        if not shown.files:
            return
        table = self._by_channel[message.channel]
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
            async with hall.bot:
                await hall.bot.logged("ready: ", PATIENCE_SECONDS)
                yield hall


async def steadily(act: Callable[[Table], Awaitable[None]], tables: Iterable[Table]) -> None:
    """At an even rate, or as quickly as the bot keeps up."""
    room = asyncio.Semaphore(OPENINGS_AT_ONCE)
    async with asyncio.TaskGroup() as group:
        for table in tables:
            await room.acquire()
            group.create_task(act(table)).add_done_callback(lambda _: room.release())
            await asyncio.sleep(1 / OPENINGS_A_SECOND)
