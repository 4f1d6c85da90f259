"""The Discord client, wired to everything below it."""

import asyncio
import hashlib
import json
import logging
import sys
from collections.abc import Awaitable, Callable, Sequence
from typing import Any, NamedTuple, cast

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
from bot.features.cups import wiring as cups
from bot.features.duels import wiring as duels
from bot.features.league import wiring as league
from bot.features.mirrors import wiring as mirrors
from bot.features.progress import wiring as progress
from bot.features.puzzles import wiring as puzzles
from bot.features.solo import wiring as solo
from bot.live.runtime import Runtime
from bot.service import Services
from bot.service.clean_up import sweep
from bot.service.scheduler import Due
from bot.settings import Settings
from bot.store import notes
from bot.store.database import Database, Unavailable
from bot.store.matches import servers_with_slow_matches
from bot.ui.pictures.table import warm_up
from cogs.admin import Admin
from cogs.boards import Boards
from cogs.common.cog import Cog
from cogs.common.dispatch import Tree
from cogs.cups import CUP_COGS
from cogs.duels import Duels
from cogs.export import Export
from cogs.guides import Guides
from cogs.home import Home
from cogs.league import LEAGUE_COGS
from cogs.menu import install
from cogs.mirrors import Mirrors
from cogs.opening import Opening
from cogs.playing import Play
from cogs.predictions import Predictions
from cogs.presence import Presence
from cogs.privacy import Privacy
from cogs.progress import Profiles
from cogs.puzzles import PUZZLE_COGS
from cogs.removal import Removal
from cogs.review import Reviews
from cogs.setup import SetUp
from cogs.solo import Solo
from cogs.table_commands import TableCommands
from cogs.threads import Threads

log = logging.getLogger(__name__)

MINUTE, HOUR = 60, 60 * 60
CLEAN_UP = "clean_up"
"""The kind of a deadline whose subject is the first shard of a process."""


class Feature(NamedTuple):
    cogs: Sequence[type[Cog]]
    add_workers: Callable[[Runtime], None] = lambda runtime: None
    add_services: Callable[[Services], None] = lambda services: None
    """Separate from `add_workers`, since `karas restore` needs the services without Discord."""


FEATURES = [
    Feature(CUP_COGS, cups.add_workers, cups.add_services),
    Feature([Duels], duels.add_workers, duels.add_services),
    Feature(LEAGUE_COGS, league.add_workers, league.add_services),
    Feature([Mirrors], mirrors.add_workers),
    Feature(PUZZLE_COGS, puzzles.add_workers, puzzles.add_services),
    Feature([Solo], add_services=solo.add_services),
    Feature([Profiles], add_services=progress.add_services),
    Feature([SetUp]),
]
SHARED_COGS: list[type[Cog]] = [
    Opening,
    Threads,
    Play,
    Predictions,
    Reviews,
    TableCommands,
    Boards,
    Guides,
    Home,
    Privacy,
    Admin,
    Export,
    Removal,
    Presence,
]


def build_services(database: Database, clock: Clock) -> Services:
    services = Services(database, clock)
    for feature in FEATURES:
        feature.add_services(services)
    return services


class Karas(commands.AutoShardedBot):
    def __init__(
        self, settings: Settings, database: Database, clock: Clock, connection: Connection | None = None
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
        self.services = services = build_services(database, clock)
        budget = Budget(clock, settings.shards.fraction)
        self._editor = DirectEditor(connection, self.traffic) if connection else LibraryEditor()
        routes = Routes(self, self._editor, budget, self.traffic.throttle, services.tasks, clock)
        self.runtime = Runtime(self, services, routes, self.traffic, settings)
        for feature in FEATURES:
            feature.add_workers(self.runtime)
        services.scheduler.add(CLEAN_UP, self._clean_up)
        self._settings, self._database, self._clock = settings, database, clock
        self._registered = not settings.shards.first
        self._must_schedule_clean_up = False

    async def setup_hook(self) -> None:
        await self.install_cogs()
        await asyncio.to_thread(warm_up)
        await attempt(self.register_commands)
        log.info("resumed %d tables", await self.runtime.resume())
        self.services.tasks.start(self.services.scheduler.run(), "the scheduler")
        self.services.tasks.start(self.services.uptime.keep_saving(), "the uptime")
        # These concern this process alone, so they are no stored deadlines.
        for chore in (self.register_commands, self.schedule_clean_up, self.runtime.resume, self.report):
            self.services.tasks.start(self._each_minute(chore), chore.__name__)

    async def install_cogs(self) -> None:
        cogs = [*SHARED_COGS, *(cog for feature in FEATURES for cog in feature.cogs)]
        await install(self, cast(Tree, self.tree), [cog(self.runtime) for cog in cogs], self._clock)

    async def on_ready(self) -> None:
        log.info("ready: %d servers, shards %s of %s", len(self.guilds), list(self.shards), self.shard_count)
        # At once, since servers may have removed the bot, or added it, while it was down.
        self._must_schedule_clean_up = True
        await attempt(self.schedule_clean_up)

    async def schedule_clean_up(self) -> None:
        if self._must_schedule_clean_up:
            shard, now = min(self.shards), self._clock.now()
            async with self._database.write() as connection:
                await self.services.scheduler.set(connection, CLEAN_UP, shard, shard << 22, now)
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
        # Hash the catalogue files, not the translations, so that a start with nothing to register parses none.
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
        workers = " ".join(f"{each.name}={len(self.runtime.running(each.kind))}" for each in self.runtime.counted)
        figures = self.runtime.gauges.take(self.traffic.rate_limited)
        log.info("last minute: %s tasks=%d %s", workers, len(asyncio.all_tasks()), figures)

    async def _clean_up(self, due: Due) -> float | None:
        # Until every shard is ready, a server that is missing may only be late.
        if not self.is_ready():
            return self._clock.now() + MINUTE
        # Any other subject's deadline was left by a process with other shards.
        if due.subject != min(self.shards):
            return None
        shards, present = self._settings.shards, {guild.id for guild in self.guilds}
        async with self._database.read() as connection:
            playing = await servers_with_slow_matches(connection)
        for guild_id in filter(shards.own, playing - present):
            # Asked again, since a server may have added the bot during that query.
            if not self.get_guild(guild_id):
                await self.runtime.end_all_in(guild_id, why="the bot was removed from its server")
        await sweep(self.services, shards, present)
        return self._clock.now() + HOUR

    async def _each_minute(self, chore: Callable[[], Awaitable[object]]) -> None:
        while True:
            await self._clock.sleep(MINUTE)
            await attempt(chore)


async def attempt(chore: Callable[[], Awaitable[object]]) -> None:
    """Run a periodic chore. A failure is only logged, since the next run is its retry."""
    try:
        await chore()
    except (Unavailable, *REQUEST_ERRORS) as error:
        log.warning("%s failed, and will be tried again: %s", chore.__name__, error)
    except Exception as error:
        report_bug(chore.__name__, error)
