"""This process's tables: starting them, telling them of presses and changes, and stopping them."""

import logging
from collections.abc import Callable
from math import inf

import discord

from bot.bugs import report_bug
from bot.clock import Clock
from bot.live.gateway import Gateway
from bot.live.gauges import Gauges
from bot.live.restorer import Restorer
from bot.live.sender import FrameSenders
from bot.live.table import Table
from bot.live.workers import Workers
from bot.match.events import Change, Dealt, Ended, Event, LobbyClosed
from bot.match.refusal import MatchRefusal
from bot.match.shown import Posting, Shown
from bot.match.state import Cause, Match
from bot.service.cache import Saved
from bot.service.running import RunningService
from bot.settings import Settings
from bot.store.database import Unavailable

log = logging.getLogger(__name__)


class Tables:
    def __init__(
        self,
        running: RunningService,
        senders: FrameSenders,
        on_shown: Callable[[int], None],
        gauges: Gauges,
        settings: Settings,
        clock: Clock,
    ) -> None:
        self._running = running
        self._senders = senders
        self._on_shown = on_shown
        self._gauges = gauges
        self._settings = settings
        self._clock = clock
        self._gateway = Gateway()
        self._tables: Workers[Table] = Workers()
        self._restorers: Workers[Restorer] = Workers()
        running.listen(self._changed)

    def __len__(self) -> int:
        return len(self._tables)

    def open(self, match: Match, command: discord.Interaction | None = None) -> bool:
        """Run the table of a new match. Returns whether its first frame will be the reply to `command`."""
        return self._start(Saved(match, Shown()), command) and command is not None

    def will_show(self, match: Match) -> bool:
        return bool((table := self._tables.get(match.id)) and table.message.reachable)

    def is_copy(self, match: Match, message_id: int) -> bool:
        return bool((table := self._tables.get(match.id)) and table.message.is_copy(message_id))

    def pressed(self, match: Match, press: discord.Interaction) -> None:
        """Let the table edit through a deferred press's token."""
        if table := self._tables.get(match.id):
            table.message.use_token(press)
            if match.place.tokens_only:
                table.wake()

    def note_lost_press(self, match_id: int) -> None:
        if table := self._tables.get(match_id):
            table.note_trouble()

    def is_paused(self, match_id: int) -> bool:
        return bool((table := self._tables.get(match_id)) and table.paused)

    def reply_with(self, match: Match, deferred: discord.Interaction) -> bool:
        """Make a promised answer the table, unless it has ended. With no channel route, no other way posts it."""
        if table := self._tables.get(match.id):
            table.message.reply_to(deferred)
            table.wake()
        return table is not None

    def end(self, match: Match, cause: Cause) -> None:
        if table := self._tables.get(match.id):
            table.end(cause)

    def restore(self, match: Match, press: discord.Interaction) -> None:
        """Turn the message of a deferred press into the last frame of its ended match."""
        if press.message:
            sender = self._senders.make(match.id, None, Posting(press.message.id, self._clock.now()), pictures=False)
            sender.message.use_token(press)
            self._restorers.start(press.message.id, Restorer(match, sender, self._running, self._clock))

    def move(self, match: Match) -> None:
        if table := self._tables.get(match.id):
            table.move()

    def lose(self, match: Match, why: str) -> None:
        """End a match whose channel or server is gone."""
        if table := self._tables.get(match.id):
            table.lose(why)

    def note_gateway(self, *, connected: bool) -> None:
        self._gateway.heard_since = self._clock.monotonic() if connected else inf
        for table in self._tables:
            table.wake()

    async def resume(self) -> None:
        """Run every stored match that has no task.

        After the start, this finds any new match whose connection failed just after its commit.
        """
        unsettled = await self._running.unsettled(self._settings.shards)
        # All load before any runs. Running tables would slow the loads, and the bot connects only after them.
        loaded = [await self._load(match_id) for match_id in unsettled if not self._tables.get(match_id)]
        for saved in filter(None, loaded):
            self._start(saved)

    async def stop(self) -> None:
        """Call this before the database closes, or the process hangs."""
        await self._tables.stop()
        await self._restorers.stop()
        await self._running.stop()

    def _start(self, saved: Saved, command: discord.Interaction | None = None) -> bool:
        match = saved.match
        channel_id = None if match.place.tokens_only else match.place.channel_id
        sender = self._senders.make(match.id, channel_id, saved.shown.posting, match.place.pictures)
        if command:
            sender.message.reply_to(command)
        table = Table(
            saved,
            sender,
            self._running,
            reveal_seconds=self._settings.reveal_seconds,
            on_shown=self._on_shown,
            gateway=self._gateway,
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
