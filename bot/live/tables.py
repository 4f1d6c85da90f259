"""All of this process's tables and mirrors."""

import asyncio
import logging
from typing import TypeVar

import discord

from bot.live.mirror import MirrorRunner
from bot.live.runner import Runner, Stage
from bot.live.table import Table
from bot.logs import report_bug
from bot.match.refusal import Refusal
from bot.match.server import Mirror
from bot.match.state import Match
from bot.settings import Shards
from bot.store.database import Unavailable

log = logging.getLogger(__name__)

STOP_SECONDS = 2

R = TypeVar("R", bound=Runner)


class Tables:
    def __init__(self, stage: Stage, shards: Shards) -> None:
        self.tables: dict[int, Table] = {}
        self.mirrors: dict[int, MirrorRunner] = {}
        self._stage = stage
        self._shards = shards
        self._tasks: set[asyncio.Task[None]] = set()
        self._stopped = False

    def open(self, match: Match, reply_to: discord.Interaction | None = None) -> bool:
        """Run a match's table. Returns whether it will answer `reply_to` with its first frame."""
        if match.id in self.tables:
            return False
        return self._start(self.tables, match.id, Table(self._stage, match, self._wake_mirrors), reply_to)

    def open_mirror(self, mirror: Mirror, reply_to: discord.Interaction | None = None) -> bool:
        if mirror.id in self.mirrors:
            return False
        return self._start(self.mirrors, mirror.id, MirrorRunner(self._stage, mirror), reply_to)

    def wake(self, match_id: int) -> None:
        if table := self.tables.get(match_id):
            table.wake()

    def move(self, match: Match) -> None:
        """Have the table posted anew, at the bottom of its channel."""
        if table := self.tables.get(match.id):
            table.publisher.move()
            table.wake()

    async def lose(self, why: str, guild_id: int, channel_id: int | None = None) -> None:
        """End the matches of a channel or a server that is gone."""
        for match in await self._stage.services.matches.open_in(guild_id, channel_id):
            if table := self.tables.get(match.id):
                table.lose(why)

    async def resume(self) -> None:
        """Run everything stored that has no task.

        After the start, this catches up with any commit whose connection failed before it could say so.
        """
        for table in self.tables.values():
            table.wake()
        services = self._stage.services
        unsettled = await services.running.unsettled(self._shards)
        # All load before any runs. Each load would wait on the running tables, and the gateway waits on the last.
        loaded = [await self._load(match_id) for match_id in unsettled if match_id not in self.tables]
        for match in filter(None, loaded):
            self.open(match)
        for mirror in await services.mirrors.unsettled(self._shards):
            self.open_mirror(mirror)
            if mirror.closed and mirror.id in self.mirrors:
                self.mirrors[mirror.id].close()

    async def stop(self) -> None:
        """Call this before the database closes, or the process hangs."""
        self._stopped = True
        # Again and again, since discord.py sits out a spent rate limit even as it is cancelled.
        while running := [task for task in self._tasks if task.cancel()]:
            await asyncio.wait(running, timeout=STOP_SECONDS)

    async def _load(self, match_id: int) -> Match | None:
        try:
            return await self._stage.services.running.get(match_id)
        except Refusal:
            log.warning("match %d cannot be resumed", match_id)
        except Unavailable:
            raise
        except Exception as error:
            await self._stage.services.running.set_aside(match_id, f"see {report_bug(f'match {match_id}', error)}")
        return None

    def _start(self, running: dict[int, R], key: int, runner: R, reply_to: discord.Interaction | None) -> bool:
        if self._stopped:
            return False
        if reply_to:
            runner.publisher.answer(reply_to)
        running[key] = runner
        task = asyncio.create_task(runner.run(), name=runner.name)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        task.add_done_callback(lambda _: running.pop(key))
        return reply_to is not None

    def _wake_mirrors(self, match_id: int) -> None:
        for runner in self.mirrors.values():
            if runner.mirror.match_id == match_id:
                runner.wake()
