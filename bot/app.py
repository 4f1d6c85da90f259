"""The Discord client, wired to everything below it."""

import asyncio
import hashlib
import json
import logging
import sys
from collections.abc import Awaitable, Callable
from typing import Any, cast

import aiohttp
import discord
from discord import app_commands
from discord.ext import commands

from bot.clock import Clock
from bot.live.budget import Budget
from bot.live.errors import REQUEST_ERRORS
from bot.live.gauges import Gauges
from bot.live.publisher import Line
from bot.live.runner import Stage
from bot.live.tables import Tables
from bot.logs import report_bug
from bot.service import Services
from bot.settings import Settings
from bot.store import notes
from bot.store.database import Database, Unavailable
from bot.ui.pictures import warm_up
from cogs.desk import Desk
from cogs.dispatch import Tree
from cogs.menu import install

log = logging.getLogger(__name__)

MINUTE, HOUR = 60, 60 * 60
MAX_RECONNECT_DOUBLINGS = 5


class Karas(commands.AutoShardedBot):
    def __init__(
        self,
        settings: Settings,
        database: Database,
        clock: Clock,
        connector: aiohttp.BaseConnector | None = None,
    ) -> None:
        self.gauges = Gauges()
        trace = aiohttp.TraceConfig()
        trace.on_request_end.append(self._count_rate_limit)
        shards: dict[str, Any] = {"shard_count": settings.shards.count, "shard_ids": settings.shards.ids}
        super().__init__(
            commands.when_mentioned,
            help_command=None,
            tree_cls=Tree,
            intents=discord.Intents(guilds=True),
            max_messages=None,
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_contexts=app_commands.AppCommandContext(guild=True),
            allowed_installs=app_commands.AppInstallationType(guild=True),
            connector=connector,
            http_trace=trace,
            **shards,
        )
        line = Line(self, Budget(clock, settings.shards.fraction), clock)
        self.services = Services(database, clock)
        self.tables = Tables(Stage(self.services, line, self.gauges, settings.reveal_seconds), settings.shards)
        self._desk = Desk(settings, self.services, self.tables, line)
        self._settings, self._database, self._clock = settings, database, clock
        self._chores: list[asyncio.Task[None]] = []
        self._registered = not settings.shards.first

    async def setup_hook(self) -> None:
        await install(self, cast(Tree, self.tree), self._desk)
        await asyncio.to_thread(warm_up)
        await attempt(self.register_commands)
        await self.tables.resume()
        log.info("resumed %d tables and %d mirrors", len(self.tables.tables), len(self.tables.mirrors))
        for seconds, chore in (
            (MINUTE, self.register_commands),
            (MINUTE, self.tables.resume),
            (MINUTE, self.report),
            (HOUR, self.sweep),
        ):
            self._chores.append(asyncio.create_task(self._every(seconds, chore)))

    async def on_ready(self) -> None:
        log.info("ready: %d servers, shards %s of %s", len(self.guilds), list(self.shards), self.shard_count)
        await attempt(self.sweep)

    async def on_shard_disconnect(self, shard_id: int) -> None:
        # discord.py lets its pause between attempts grow to 17 minutes, and no button works meanwhile.
        if shard := self.get_shard(shard_id):
            shard._parent._backoff._max = MAX_RECONNECT_DOUBLINGS

    async def on_error(self, event: str, /, *args: object, **kwargs: object) -> None:
        error = sys.exception()
        # Nothing waits on an event: a table finds its channel gone by itself, and the sweep notes the servers.
        if isinstance(error, Unavailable):
            log.warning("%s was not recorded: the database is unavailable: %s", event, error)
        elif error:
            report_bug(event, error)

    async def stop_work(self) -> None:
        for task in self._chores:
            task.cancel()
        await asyncio.gather(self.tables.stop(), *self._chores, return_exceptions=True)

    async def register_commands(self) -> None:
        """Send Discord the commands, unless it has them as they are."""
        if self._registered:
            return
        assert self.tree.translator
        own = self.tree.get_commands()
        payload = [await command.get_translated_payload(self.tree, self.tree.translator) for command in own]
        digest = hashlib.sha256(json.dumps(payload, sort_keys=True).encode()).hexdigest()
        topic = f"commands of {self.application_id}"
        unchanged = await notes.recall(self._database, topic) == digest
        # Another program with the same token may have replaced them since.
        if not unchanged or {c.name for c in await self.tree.fetch_commands()} != {c.name for c in own}:
            await self.tree.sync()
            await notes.remember(self._database, topic, digest)
            log.info("registered the commands")
        self._registered = True

    async def report(self) -> None:
        counts = len(self.tables.tables), len(self.tables.mirrors), len(asyncio.all_tasks())
        log.info("last minute: tables=%d mirrors=%d tasks=%d %s", *counts, self.gauges.take())

    async def sweep(self) -> None:
        # Until every shard is ready, a server that is missing may only be late.
        if self.is_ready():
            await self.services.privacy.sweep(self._settings.shards, {guild.id for guild in self.guilds})

    async def _every(self, seconds: float, chore: Callable[[], Awaitable[None]]) -> None:
        while True:
            await self._clock.sleep(seconds)
            await attempt(chore)

    async def _count_rate_limit(
        self, _session: object, _context: object, request: aiohttp.TraceRequestEndParams
    ) -> None:
        self.gauges.rate_limited += request.response.status == 429


async def attempt(chore: Callable[[], Awaitable[None]]) -> None:
    """Do a chore that will come round again."""
    try:
        await chore()
    except (Unavailable, *REQUEST_ERRORS) as error:
        log.warning("%s failed, and will be tried again: %s", chore.__name__, error)
    except Exception as error:
        report_bug(chore.__name__, error)
