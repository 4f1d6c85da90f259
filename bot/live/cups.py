"""This process's cups: starting them, telling them of changes, and stopping them."""

import logging
from collections.abc import Callable
from contextlib import suppress

import discord

from bot.clock import Clock
from bot.cup.refusal import CupRefusal
from bot.cup.shown import SavedCup
from bot.cup.state import CalledOff, Cup, Underway, Won
from bot.live.cup import CupWorker
from bot.live.sender import FrameSenders
from bot.live.tables import Tables
from bot.live.workers import Workers
from bot.service.cup_running import CupRunningService
from bot.service.running import RunningService
from bot.settings import Settings

log = logging.getLogger(__name__)


class Cups:
    def __init__(
        self,
        service: CupRunningService,
        running: RunningService,
        tables: Tables,
        senders: FrameSenders,
        on_end: Callable[[], None],
        settings: Settings,
        clock: Clock,
    ) -> None:
        self._service = service
        self._running = running
        self._tables = tables
        self._senders = senders
        self._on_end = on_end
        self._settings = settings
        self._clock = clock
        self._workers: Workers[CupWorker] = Workers()
        service.listen(self._changed)

    def __len__(self) -> int:
        return len(self._workers)

    def open(self, saved: SavedCup, command: discord.Interaction | None = None) -> bool:
        """Run a cup, unless it has a task. Returns whether its first frame will be the reply to `command`."""
        return self._start(saved, command) and command is not None

    def pressed(self, cup: Cup, press: discord.Interaction) -> None:
        """Let the cup edit through a deferred press's token."""
        if worker := self._workers.get(cup.id):
            worker.message.use_token(press)

    def move(self, cup: Cup) -> None:
        if worker := self._workers.get(cup.id):
            worker.move()

    def lose(self, cup: Cup, why: str) -> None:
        """End a cup whose channel or server is gone."""
        if worker := self._workers.get(cup.id):
            worker.lose(why)

    def heat_shown(self, match_id: int) -> None:
        for worker in self._workers:
            if worker.awaited_id == match_id:
                worker.wake()

    async def resume(self) -> None:
        """Run every stored cup that has no task."""
        for cup_id in await self._service.unsettled(self._settings.shards):
            if not self._workers.get(cup_id):
                # A damaged cup is set aside as it loads.
                with suppress(CupRefusal):
                    self._start(await self._service.get(cup_id))

    async def stop(self) -> None:
        await self._workers.stop()

    def _start(self, saved: SavedCup, command: discord.Interaction | None = None) -> bool:
        cup = saved.cup
        sender = self._senders.make(cup.id, cup.place.channel_id, saved.shown.posting, cup.place.pictures)
        if command:
            sender.message.reply_to(command)
        worker = CupWorker(
            saved,
            sender,
            self._service,
            self._running,
            tables=self._tables,
            reveal_seconds=self._settings.reveal_seconds,
            clock=self._clock,
        )
        return self._workers.start(cup.id, worker)

    def _changed(self, cup: Cup) -> None:
        log_change(cup)
        if not cup.open:
            self._on_end()
        if worker := self._workers.get(cup.id):
            worker.wake()


def log_change(cup: Cup) -> None:
    where = f"cup {cup.id} (server {cup.place.guild_id}, channel {cup.place.channel_id})"
    match cup:
        case Underway(bouts=(), stopped=False):
            log.info("%s started: %d entrants, %d heats", where, len(cup.entrants), len(cup.heats))
        case Won():
            log.info("%s ended after %d matches", where, len(cup.bouts))
        case CalledOff():
            log.info("%s was cancelled before its draw (%s)", where, cup.cause)
