"""What a table's own task does with its match."""

import asyncio
import secrets
from collections.abc import Callable
from dataclasses import replace

from bot.clock import Clock
from bot.match import lobby, play
from bot.match.choices import choices_to_end, next_choices
from bot.match.events import Change
from bot.match.shown import Posting, Shown
from bot.match.state import Cause, Finished, Lobby, Match, Playing
from bot.match.view import View, play_view, recap_view
from bot.service.batch import Batch, Note
from bot.service.cache import MatchCache, Saved
from bot.service.replays import Replays
from bot.service.writer import MatchWriter
from bot.settings import Shards
from bot.store import matches, rivalry
from bot.store.database import Database

# Only this many tables queue for a transaction of their own, so that a press never waits behind them all.
QUEUEING_TABLES = 2

luck = secrets.SystemRandom().random


class RunningService:
    """Each change is given the state that it was decided on, and does nothing if the match has moved past it."""

    def __init__(
        self, database: Database, cache: MatchCache, writer: MatchWriter, replays: Replays, clock: Clock
    ) -> None:
        self._database = database
        self._cache = cache
        self._writer = writer
        self._replays = replays
        self._clock = clock
        self._batch = Batch(database, clock)
        self._queue = asyncio.Semaphore(QUEUEING_TABLES)

    def listen(self, listener: Callable[[Change], None]) -> None:
        """Have the listener told of every change to a match, after its commit."""
        self._writer.listener = listener

    async def unsettled(self, shards: Shards) -> list[int]:
        """The matches that need a task. Any that another process has changed is loaded again."""
        async with self._database.read() as connection:
            stored = await matches.unsettled(connection)
        for match_id, _, version in stored:
            if (held := self._cache.peek(match_id)) and held.version != version:
                self._writer.invalidate(match_id)
        # A match whose server is unreadable belongs to no shard, so every process may set it aside.
        return [match_id for match_id, guild_id, _ in stored if not isinstance(guild_id, int) or shards.own(guild_id)]

    async def get(self, match_id: int) -> Saved:
        return await self._cache.get(match_id)

    async def view(self, match: Match) -> View:
        if isinstance(match, Finished):
            summary = await self._replays.summary(match.deal, match.choices)
            async with self._queue, self._database.read() as connection:
                return recap_view(match, summary, await rivalry.load(connection, match))
        return play_view(match) if isinstance(match, Playing) else match

    async def step(self, seen: Playing) -> Match:
        stepped = replace(play.step(seen, next_choices(seen, luck)), version=seen.version + 1)
        if await self._batch.save(stepped):
            return self._writer.committed(Change(stepped))

        def step_if_still_due(match: Match) -> Change | None:
            if isinstance(match, Playing) and match.story.steps == seen.story.steps:
                return Change(play.step(match, next_choices(match, luck)))
            return None

        return await self._change(seen, step_if_still_due)

    async def finish(self, seen: Playing, cause: Cause | None) -> Match:
        summary = await self._replays.summary(seen.deal, choices_to_end(seen, luck))

        def finish_if_still_playing(match: Match) -> Change | None:
            if isinstance(match, Playing) and match.story.choices == seen.story.choices:
                return play.finish(match, summary, cause, self._clock.now())
            return None

        return await self._change(seen, finish_if_still_playing)

    async def cancel(self, seen: Lobby, cause: Cause) -> Match:
        def cancel_if_untouched(match: Match) -> Change | None:
            if isinstance(match, Lobby) and match.touched_at == seen.touched_at:
                return lobby.close(match, cause, self._clock.now())
            return None

        return await self._change(seen, cancel_if_untouched)

    async def note_private(self, seen: Match, private: bool) -> None:
        await self._change(seen, lambda match: Change(replace(match, place=replace(match.place, private=private))))

    async def note_shown(self, seen: Match, posting: Posting | None) -> None:
        shown = Shown(posting, seen.version)
        if not await self._batch.save(Note(seen.id, shown)):
            async with self._queue, self._database.write(seen.place.guild_id) as connection:
                await matches.save_shown(connection, {seen.id: shown})
        self._cache.remember_shown(seen.id, shown)

    async def set_aside(self, match_id: int, why: str) -> None:
        await self._cache.set_aside(match_id, why)

    async def stop(self) -> None:
        await self._batch.stop()

    async def _change(self, seen: Match, transition: Callable[[Match], Change | None]) -> Match:
        async with self._queue:
            return await self._writer.change(seen.id, transition)
