"""The services and the daily post on a machine that sleeps, loses its database, has a wrong date and is killed."""

import asyncio
import re
import sqlite3
from contextlib import asynccontextmanager, closing, contextmanager, suppress
from types import SimpleNamespace
from unittest.mock import MagicMock

import discord

from bot.app import build_services
from bot.clock import Clock
from bot.delivery.traffic import Traffic
from bot.features.puzzles import wiring
from bot.host.timekeeping import ASK_SECONDS, DiscordClock
from bot.service.uptime import STALL_SECONDS
from bot.store.database import Unavailable
from tests.harness.databases import migrated
from tests.harness.loopback.routes import NONCE_SECONDS
from tests.harness.proxy import Proxy
from tests.harness.world import utc

MINUTE, HOUR = 60, 60 * 60


class Machine(Clock):
    true_time = utc(2030, 6, 12, 12)
    date_error = frozen_seconds = 0

    def now(self):
        return self.true_time + self.date_error

    def monotonic(self):
        return self.true_time - self.frozen_seconds

    async def sleep(self, seconds):
        await asyncio.sleep(0)


class Channel:
    """Takes posts as Discord does, and drops a repeat while it remembers the nonce."""

    def __init__(self, machine):
        self.machine, self.posts, self.nonces = machine, [], {}
        self.refusal = None
        """An error that each post gets, without effect."""
        self.then = None
        """Is called once, when the next post has arrived and before the bot hears so."""

    async def post(self, frame, png, *, key):
        if self.refusal:
            raise self.refusal
        now = self.machine.true_time
        if now >= self.nonces.get(key, 0):
            self.nonces[key] = now + NONCE_SECONDS
            self.posts.append((int(re.search(r"War puzzle (\d+)", frame.content.replace(",", ""))[1]), now))
        then, self.then = self.then, None
        if then:
            then()


class Host:
    """Does by hand what the bot's own loops do each second and each minute, so that days pass quickly."""

    def __init__(self, database, outage):
        self.database, self.outage = database, outage
        self.machine = Machine()
        self.channel = Channel(self.machine)
        self.services = None

    async def start(self):
        """As after a kill: nothing is saved first."""
        if self.services:
            await self.services.tasks.stop()
        self.clock = DiscordClock(self.machine)
        self.hear_date()
        self.services = build_services(self.database, self.clock)
        routes = SimpleNamespace(by_channel=lambda _: self.channel)
        client = SimpleNamespace(get_channel=lambda _: MagicMock(spec=discord.TextChannel, guild=MagicMock()))
        shared = {"services": self.services, "clock": self.clock, "traffic": Traffic(self.clock)}
        wiring.add_workers(SimpleNamespace(client=client, routes=routes, **shared))
        watch = asyncio.create_task(self.services.uptime.watch())
        await asyncio.sleep(0)
        watch.cancel()
        self.services.uptime.note(1, 0, connected=True)

    def hear_date(self):
        self.clock.note_date(int(self.machine.true_time), self.clock.read())

    def tick(self, seconds, *, online=True):
        """Let time pass with the process running."""
        end = self.machine.true_time + seconds
        while True:
            if online and self.clock.age_seconds >= ASK_SECONDS:
                self.hear_date()
            self.services.uptime.up()
            if self.machine.true_time >= end:
                return
            self.machine.true_time = min(end, self.machine.true_time + STALL_SECONDS - 1)

    async def act(self):
        # An action that fails stays due, so this has a bound.
        with suppress(Unavailable):
            for _ in range(3):
                if await self.services.scheduler.act_on_due():
                    break
                await self.settle()

    async def settle(self):
        """The scheduler waits only a second for the actions that it starts."""
        while any(task.get_name() == "a deadline" for task in asyncio.all_tasks()):
            await asyncio.sleep(0)

    async def run(self, seconds, *, online=True):
        self.tick(seconds, online=online)
        await self.act()
        with suppress(Unavailable):
            await self.services.uptime.save()
        await self.act()

    def sleep(self, seconds, *, frozen):
        self.machine.true_time += seconds
        self.machine.frozen_seconds += seconds * frozen


@contextmanager
def locked(file):
    with closing(sqlite3.connect(file, timeout=30, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        yield


@asynccontextmanager
async def hosted(url):
    """In an outage SQLite is locked, and PostgreSQL is out of reach."""
    if url.startswith("sqlite"):
        database = await migrated(url)
        async with started(Host(database, lambda: locked(database.file))) as host:
            yield host
    else:
        async with Proxy(url) as proxy, started(Host(await migrated(proxy.url), proxy.outage)) as host:
            yield host


@asynccontextmanager
async def started(host):
    await host.start()
    try:
        yield host
    finally:
        await host.services.tasks.stop()
        await host.database.close()
