"""The Discord client, wired to everything below it."""

import asyncio
import hashlib
import json
import logging
import sys
from collections.abc import Awaitable, Callable
from typing import Any, cast

import discord
from discord import app_commands
from discord.ext import commands

from bot import locales
from bot.bugs import report_bug
from bot.clock import Clock
from bot.delivery.budget import Budget
from bot.delivery.editor import Connection, DirectEditor, LibraryEditor
from bot.delivery.errors import REQUEST_ERRORS
from bot.delivery.routes import Routes
from bot.delivery.traffic import Traffic
from bot.features.cups.live.champion_roles import ChampionRoles
from bot.features.cups.live.nights import CupNights
from bot.features.puzzles.live import DailyPosts
from bot.features.mirrors.live import MirrorWorker
from bot.live.runtime import Runtime
from bot.live.table import Table
from bot.live.worker import Worker
from bot.service import Services
from bot.service.scheduler import Due
from bot.settings import Settings
from bot.store import notes
from bot.store.database import Database, Unavailable
from bot.store.deadlines import DeadlineKind
from bot.ui.pictures import warm_up
from cogs.admin import Admin
from cogs.boards import Boards
from cogs.cups.champion_role import ChampionRoleCommand
from cogs.common.cooldown import Cooldown
from cogs.common.dispatch import Tree
from cogs.cups.cups import CupCommands
from cogs.duels import Duels
from cogs.guides import Guides
from cogs.menu import install
from cogs.opening import Opening
from cogs.pauses import Pauses
from cogs.playing import Play
from cogs.presence import Presence
from cogs.privacy import Privacy
from cogs.puzzles.puzzles import Puzzles
from cogs.review import Reviews
from cogs.common.schedules import Schedules
from cogs.table_commands import TableCommands
from cogs.threads import Threads
from cogs.watching import Watching

log = logging.getLogger(__name__)

MINUTE, HOUR = 60, 60 * 60


class Karas(commands.AutoShardedBot):
    def __init__(
        self,
        settings: Settings,
        database: Database,
        clock: Clock,
        connection: Connection | None = None,
    ) -> None:
        """A simulated Discord has no `connection`."""
        self.traffic = Traffic(clock)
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
            connector=connection.connector if connection else None,
            http_trace=self.traffic.trace,
            **shards,
        )
        self.services = services = Services(database, clock)
        self.budget = Budget(clock, settings.shards.fraction)
        self._editor = DirectEditor(connection, self.traffic) if connection else LibraryEditor()
        routes = Routes(self, self._editor, self.budget, self.traffic.throttle, services.tasks, clock)
        self.runtime = Runtime(services, routes, settings, clock)
        self._nights = CupNights(self, self.runtime)
        self._posts = DailyPosts(self, self.runtime, self.traffic)
        self._roles = ChampionRoles(self, self.runtime, database)
        services.scheduler.actions[DeadlineKind.CLEAN_UP] = self._clean_up
        self._settings, self._database, self._clock = settings, database, clock
        self._registered = not settings.shards.first
        self._must_schedule_clean_up = False

    async def setup_hook(self) -> None:
        await self.install_cogs()
        await asyncio.to_thread(warm_up)
        await attempt(self.register_commands)
        log.info("resumed %d tables and %d mirrors", *await self.runtime.resume())
        self.services.tasks.start(self.services.scheduler.run(), "the scheduler")
        self.services.tasks.start(self.services.uptime.keep_saving(), "the uptime")
        # These concern this process alone, so they are no stored deadlines.
        for chore in (self.register_commands, self.schedule_clean_up, self.runtime.resume, self.report):
            self.services.tasks.start(self._each_minute(chore), chore.__name__)

    async def install_cogs(self) -> None:
        services, runtime = self.services, self.runtime
        # This limits what other members cannot ignore: a challenge's ping, a new thread, a table posted anew.
        disruptions = Cooldown(self._clock, uses=3, seconds=60)
        cogs = [
            Opening(runtime, disruptions),
            Threads(runtime, disruptions),
            CupCommands(runtime),
            Duels(runtime, disruptions),
            Puzzles(runtime),
            Play(runtime),
            Reviews(services),
            TableCommands(runtime, disruptions),
            Pauses(runtime),
            Watching(runtime),
            Boards(services.boards, self._clock),
            Guides(runtime, self._settings),
            Privacy(services.privacy, services.duels, self._roles),
            Admin(services.servers, services.cups, self._roles),
            Schedules(services.schedules, services.servers, self._clock),
            ChampionRoleCommand(self._roles),
            Presence(self, runtime),
        ]
        await install(self, cast(Tree, self.tree), cogs, self._clock)

    def count(self, kind: type[Worker]) -> int:
        return len(self.runtime.running(kind))

    async def on_ready(self) -> None:
        log.info("ready: %d servers, shards %s of %s", len(self.guilds), list(self.shards), self.shard_count)
        # At once, since servers may have removed the bot, or added it, while it was down.
        self._must_schedule_clean_up = True
        await attempt(self.schedule_clean_up)

    async def schedule_clean_up(self) -> None:
        if self._must_schedule_clean_up:
            shard, now = min(self.shards), self._clock.now()
            async with self._database.write() as connection:
                await self.services.scheduler.set(connection, DeadlineKind.CLEAN_UP, shard, shard << 22, now)
            self._must_schedule_clean_up = False

    async def on_error(self, event: str, /, *args: object, **kwargs: object) -> None:
        error = sys.exception()
        # Nothing waits on an event: a table finds its channel gone by itself, and the sweep notes the servers.
        if isinstance(error, Unavailable):
            log.warning("%s was not recorded: the database is unavailable: %s", event, error)
        elif error:
            report_bug(event, error)

    async def stop_work(self) -> None:
        await self.services.tasks.stop()
        await self._editor.close()

    async def register_commands(self) -> None:
        """Send Discord the commands, unless it has them as they are."""
        if self._registered:
            return
        own = self.tree.get_commands()
        # The files stand for their translations, so that a start with nothing to register parses none.
        payload = [locales.fingerprint(), *(command.to_dict(self.tree) for command in own)]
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
        counts = self.count(Table), self.count(MirrorWorker), len(asyncio.all_tasks())
        log.info(
            "last minute: tables=%d mirrors=%d tasks=%d %s",
            *counts,
            self.runtime.gauges.take(self.traffic.rate_limited),
        )

    async def _clean_up(self, due: Due) -> float | None:
        # Until every shard is ready, a server that is missing may only be late.
        if not self.is_ready():
            return self._clock.now() + MINUTE
        # Any other was left by a process with other shards.
        if due.subject != min(self.shards):
            return None
        shards, present = self._settings.shards, {guild.id for guild in self.guilds}
        for guild_id in filter(shards.own, await self.services.servers.with_open_duels() - present):
            # Asked again, since a server may have added the bot during that query.
            if not self.get_guild(guild_id):
                await self.runtime.lose("the bot was removed from its server", guild_id)
        # First, since the sweep deletes the old uptime that the verdicts go by.
        await self.services.excuses.store_verdicts()
        await self.services.privacy.sweep(shards, present)
        return self._clock.now() + HOUR

    async def _each_minute(self, chore: Callable[[], Awaitable[object]]) -> None:
        while True:
            await self._clock.sleep(MINUTE)
            await attempt(chore)


async def attempt(chore: Callable[[], Awaitable[object]]) -> None:
    """Do a chore that will come round again."""
    try:
        await chore()
    except (Unavailable, *REQUEST_ERRORS) as error:
        log.warning("%s failed, and will be tried again: %s", chore.__name__, error)
    except Exception as error:
        report_bug(chore.__name__, error)
