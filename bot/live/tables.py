"""This process's tables: starting them, telling them of presses and changes, and stopping them."""

import logging
from collections.abc import Callable

import discord

from bot.bugs import report_bug
from bot.clock import Clock
from bot.live.gauges import Gauges
from bot.live.painter import Painters
from bot.live.presses import take_press
from bot.live.table import Table
from bot.live.workers import Workers
from bot.match.events import Change, Dealt, Ended, Event, LobbyClosed
from bot.match.refusal import MatchRefusal
from bot.match.shown import Shown
from bot.match.state import Match
from bot.service.cache import Saved
from bot.service.running import RunningService
from bot.settings import Settings
from bot.store.database import Unavailable

log = logging.getLogger(__name__)


class Tables:
    def __init__(
        self,
        running: RunningService,
        painters: Painters,
        on_shown: Callable[[int], None],
        gauges: Gauges,
        settings: Settings,
        clock: Clock,
    ) -> None:
        self._running = running
        self._painters = painters
        self._on_shown = on_shown
        self._gauges = gauges
        self._settings = settings
        self._clock = clock
        self._tables: Workers[Table] = Workers()
        running.listen(self._changed)

    def __len__(self) -> int:
        return len(self._tables)

    def open(self, match: Match, command: discord.Interaction | None = None) -> bool:
        """Run the table of a new match. Returns whether its first frame will be the reply to `command`."""
        return self._start(Saved(match, Shown()), command) and command is not None

    async def pressed(self, match: Match, press: discord.Interaction) -> None:
        """Take a deferred press on a table. One on an old copy is refused."""
        if match.open and (table := self._tables.get(match.id)):
            await take_press(table.message, press, (await self._running.get(match.id)).address)

    def move(self, match: Match) -> None:
        """Have the table posted anew, at the bottom of its channel."""
        if table := self._tables.get(match.id):
            table.message.moving = True
            table.wake()

    def lose(self, match: Match, why: str) -> None:
        """End a match whose channel or server is gone."""
        if table := self._tables.get(match.id):
            table.lose(why)

    async def resume(self) -> None:
        """Run every stored match that has no task.

        After the start, this finds any new match whose connection failed just after its commit.
        """
        unsettled = await self._running.unsettled(self._settings.shards)
        # All load before any runs. Otherwise each load would wait on the running tables, and the gateway on the last.
        loaded = [await self._load(match_id) for match_id in unsettled if not self._tables.get(match_id)]
        for saved in filter(None, loaded):
            self._start(saved)

    async def stop(self) -> None:
        """Call this before the database closes, or the process hangs."""
        await self._tables.stop()
        await self._running.stop()

    def _start(self, saved: Saved, command: discord.Interaction | None = None) -> bool:
        match = saved.match
        painter = self._painters.make(match.id, match.place.channel_id, saved.shown.posting, match.place.pictures)
        if command:
            painter.message.reply_to(command)
        table = Table(
            saved,
            painter,
            self._running,
            reveal_seconds=self._settings.reveal_seconds,
            on_shown=self._on_shown,
            gauges=self._gauges,
            clock=self._clock,
        )
        return self._tables.start(match.id, table)

    def _changed(self, change: Change) -> None:
        for event in change.events:
            log_event(change.match, event)
        if table := self._tables.get(change.match.id):
            table.wake()

    async def _load(self, match_id: int) -> Saved | None:
        try:
            return await self._running.get(match_id)
        except MatchRefusal:
            log.warning("match %d cannot be resumed", match_id)
        except Unavailable:
            raise
        except Exception as error:
            await self._running.set_aside(match_id, f"see {report_bug(f'match {match_id}', error)}")
        return None


def log_event(match: Match, event: Event) -> None:
    where = f"match {match.id} (server {match.place.guild_id}, channel {match.place.channel_id})"
    match event:
        case Dealt(playing):
            log.info("%s started: %d seats, %d cards", where, playing.deal.seats, playing.deal.cards)
        case Ended(finished):
            skipped = f", skipped to the end ({finished.cause})" if finished.cause else ""
            log.info("%s ended: %s after %d rounds%s", where, finished.outcome.end, finished.outcome.rounds, skipped)
        case LobbyClosed(cancelled):
            log.info("%s was cancelled before its deal (%s)", where, cancelled.cause)
