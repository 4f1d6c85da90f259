"""What a table's own task does with its match."""

import asyncio
from collections.abc import Callable
from dataclasses import replace

from bot.clock import Clock
from bot.match import lobby, play, story
from bot.match.state import Cause, Match, Posting, Status
from bot.service.repository import Repository
from bot.settings import Shards
from bot.store import matches
from bot.store.database import Database

# So few tables queue for the database that a member's press never waits behind them all.
QUEUEING_TABLES = 4


class RunningService:
    """Each change names the state that it was decided on, and does nothing if that has passed."""

    def __init__(self, database: Database, repository: Repository, clock: Clock) -> None:
        self._database = database
        self._repository = repository
        self._clock = clock
        self._queue = asyncio.Semaphore(QUEUEING_TABLES)
        # A crowd of threads would take the interpreter from the event loop.
        self._replaying = asyncio.Lock()

    async def unsettled(self, shards: Shards) -> list[int]:
        async with self._database.read() as connection:
            stored = await matches.unsettled(connection)
        # A match whose server is unreadable is anyone's to set aside.
        return [match_id for match_id, guild_id in stored if not isinstance(guild_id, int) or shards.own(guild_id)]

    async def get(self, match_id: int) -> Match:
        return await self._repository.get(match_id)

    async def step(self, seen: Match) -> Match:
        def stepped(match: Match) -> Match:
            return play.step(match) if match.open and match.step == seen.step else match

        return await self._change(seen, stepped)

    async def finish(self, seen: Match, cause: Cause | None) -> Match:
        ending = seen.told
        if not ending.game.outcome:
            async with self._replaying:
                ending = await asyncio.to_thread(story.told_to, ending, None)

        def finished(match: Match) -> Match:
            return play.finish(match, ending, cause, self._clock.now()) if match.open else match

        return await self._change(seen, finished)

    async def cancel(self, seen: Match, cause: Cause) -> Match:
        def cancelled(match: Match) -> Match:
            untouched = match.status is Status.LOBBY and match.touched_at == seen.touched_at
            return lobby.cancelled(match, cause, self._clock.now()) if untouched else match

        return await self._change(seen, cancelled)

    async def note_shown(self, seen: Match, posting: Posting | None) -> Match:
        def noted(match: Match) -> Match:
            shown = match.version == seen.version
            if (match.shown, match.posting) == (shown, posting):
                return match
            return replace(match, shown=shown, posting=posting)

        async with self._queue:
            return await self._repository.amend(seen.id, noted)

    async def set_aside(self, match_id: int, why: str) -> None:
        await self._repository.set_aside(match_id, why)

    async def _change(self, seen: Match, transition: Callable[[Match], Match]) -> Match:
        async with self._queue:
            return await self._repository.change(seen.id, transition)
