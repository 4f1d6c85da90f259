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

from bot.bugs import report_bug
from bot.clock import Clock
from bot.delivery.budget import Budget
from bot.delivery.editor import Connection, DirectEditor, LibraryEditor
from bot.delivery.errors import REQUEST_ERRORS
from bot.delivery.routes import Routes
from bot.delivery.traffic import Traffic
from bot.live.champion_roles import ChampionRoles
from bot.live.cup_nights import CupNights
from bot.live.cups import Cups
from bot.live.gauges import Gauges
from bot.live.mirrors import Mirrors
from bot.live.sender import FrameSenders
from bot.live.tables import Tables
from bot.service import Services
from bot.settings import Settings
from bot.store import notes
from bot.store.database import Database, Unavailable
from bot.ui.pictures import warm_up
from cogs.admin import Admin
from cogs.boards import Boards
from cogs.common.cooldown import Cooldown
from cogs.common.cup_actions import CupActions
from cogs.common.dispatch import Tree
from cogs.cup_admin import CupAdmin
from cogs.cups import CupCommands
from cogs.guides import Guides
from cogs.menu import install
from cogs.opening import Opening
from cogs.pauses import Pauses
from cogs.playing import Play
from cogs.presence import Presence
from cogs.privacy import Privacy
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
        self.gauges = Gauges()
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
            http_trace=self.traffic.trace(),
            **shards,
        )
        self.services = services = Services(database, clock, self.traffic.discords_time)
        self.budget = Budget(clock, settings.shards.fraction)
        editor = DirectEditor(connection, self.traffic) if connection else LibraryEditor()
        self._routes = Routes(self, editor, self.budget, self.traffic.throttle, clock)
        senders = FrameSenders(self._routes, self.gauges, clock)
        self.mirrors = Mirrors(services.mirrors, services.running, senders, settings, clock)
        self.tables = Tables(services.running, senders, self._match_shown, self.gauges, settings, clock)
        self.cups = Cups(
            services.running_cups, services.running, self.tables, senders, self._cup_ended, settings, clock
        )
        self._nights = CupNights(self, services.cup_nights, services.servers, self.cups, self._routes, clock)
        self._roles = ChampionRoles(self, services.champion_roles, self._routes, self.budget)
        self._settings, self._database, self._clock = settings, database, clock
        self._chores: list[asyncio.Task[None]] = []
        self._registered = not settings.shards.first

    async def setup_hook(self) -> None:
        await self.install_cogs()
        await asyncio.to_thread(warm_up)
        await attempt(self.register_commands)
        await self.resume()
        log.info("resumed %d tables and %d mirrors", len(self.tables), len(self.mirrors))
        for seconds, chore in (
            (MINUTE, self.register_commands),
            (MINUTE, self.resume),
            (MINUTE, self.report),
            (MINUTE, self.pass_on_roles),
            (HOUR, self.sweep),
        ):
            self._chores.append(asyncio.create_task(self._every(seconds, chore)))
        self._chores.append(asyncio.create_task(self._on_the_minute(self.open_weekly_cups)))

    async def install_cogs(self) -> None:
        services, tables = self.services, self.tables
        # This limits what other members cannot ignore: a challenge's ping, a new thread, a table posted anew.
        disruptions = Cooldown(self._clock, uses=3, seconds=60)
        cup_actions = CupActions(services.cups, self.cups)
        cogs = [
            Opening(services.matches, tables, disruptions),
            Threads(services.matches, tables, disruptions, self.budget),
            CupCommands(services.cups, self.cups, cup_actions, self._settings),
            Play(services.matches, tables, services.cups),
            TableCommands(services.matches, tables, services.cups, cup_actions, disruptions),
            Pauses(services.matches, tables),
            Watching(services.matches, services.mirrors, services.cups, tables, self.mirrors),
            Boards(services.boards, self._clock),
            Guides(services.matches, services.cups, services.servers, self._settings),
            Privacy(services.privacy, self._roles),
            Admin(services.servers, self._roles),
            CupAdmin(services.cup_nights, services.champion_roles, self._roles),
            Presence(self, services.matches, services.servers, services.privacy, tables, services.cups, self.cups),
        ]
        await install(self, cast(Tree, self.tree), cogs, self._clock)

    async def resume(self) -> None:
        await self.tables.resume()
        await self.mirrors.resume()
        await self.cups.resume()

    async def on_ready(self) -> None:
        log.info("ready: %d servers, shards %s of %s", len(self.guilds), list(self.shards), self.shard_count)
        await attempt(self.sweep)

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
        await self.cups.stop()
        await asyncio.gather(self.tables.stop(), self.mirrors.stop(), *self._chores, return_exceptions=True)
        await self._routes.close()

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
        counts = len(self.tables), len(self.mirrors), len(asyncio.all_tasks())
        log.info("last minute: tables=%d mirrors=%d tasks=%d %s", *counts, self.gauges.take(self.traffic.rate_limited))

    async def sweep(self) -> None:
        # Until every shard is ready, a server that is missing may only be late.
        if self.is_ready():
            await self.services.privacy.sweep(self._settings.shards, {guild.id for guild in self.guilds})

    def _match_shown(self, match_id: int) -> None:
        self.mirrors.wake(match_id)
        self.cups.heat_shown(match_id)

    async def open_weekly_cups(self) -> None:
        await self._nights.tend(self._settings.shards)

    async def pass_on_roles(self) -> None:
        await self._roles.tend(self._settings.shards)

    def _cup_ended(self) -> None:
        self._routes.errands.run(lambda: attempt(self.pass_on_roles))

    async def _every(self, seconds: float, chore: Callable[[], Awaitable[None]]) -> None:
        while True:
            await self._clock.sleep(seconds)
            await attempt(chore)

    async def _on_the_minute(self, chore: Callable[[], Awaitable[None]]) -> None:
        while True:
            # A second past it, since a timer may ring a little early.
            await self._clock.sleep(MINUTE - self._clock.now() % MINUTE + 1)
            await attempt(chore)


async def attempt(chore: Callable[[], Awaitable[None]]) -> None:
    """Do a chore that will come round again."""
    try:
        await chore()
    except (Unavailable, *REQUEST_ERRORS) as error:
        log.warning("%s failed, and will be tried again: %s", chore.__name__, error)
    except Exception as error:
        report_bug(chore.__name__, error)
