"""Changing a match: one transition, and all that reacts to it, in one transaction."""

from collections.abc import Callable
from dataclasses import replace

from sqlalchemy.ext.asyncio import AsyncConnection

from bot.clock import Clock
from bot.match.events import Change, SeatsChanged
from bot.match.refusal import ChannelBusy, MatchRefusal
from bot.match.state import Lobby, Match
from bot.refusal import Refusal
from bot.servers.state import Server
from bot.service.cache import MatchCache
from bot.service.reactions import react
from bot.store import matches, servers
from bot.store.database import Database


class MatchWriter:
    def __init__(self, database: Database, cache: MatchCache, clock: Clock) -> None:
        self.listener: Callable[[Change], None] = lambda change: None
        """Told after each commit. A change with no events may also mean that the match has to be loaded again."""
        self._database = database
        self._cache = cache
        self._clock = clock

    async def add(self, change: Change) -> Match:
        """Save a new match, unless its channel has an open one."""
        match, place = change.match, change.match.place
        if SeatsChanged() not in change.events:
            change = Change(match, (SeatsChanged(),)).then(change)
        async with self._database.write(place.guild_id) as connection:
            busy = await matches.open_in(connection, place.guild_id, place.channel_id)
            if not busy:
                if not await servers.find(connection, place.guild_id):
                    await servers.save(connection, Server(place.guild_id))
                await matches.add(connection, match, self._clock.now())
                change = await self._react(connection, change)
        if busy:
            opponent = match.kept_for[0] if isinstance(match, Lobby) and match.challenge else None
            raise MatchRefusal(
                ChannelBusy(busy[0], (await self._cache.get(busy[0])).address, match.setup, opponent, match.rematch_of)
            )
        return self.committed(change)

    async def change(self, match_id: int, transition: Callable[[Match], Change | None]) -> Match:
        """Apply a transition to the latest state. If it returns None, nothing is saved."""
        while True:
            before = (await self._cache.get(match_id)).match
            try:
                async with self._database.write(before.place.guild_id) as connection:
                    # Another change may have been saved while this one waited for its turn.
                    before = self._cache.peek(match_id) or before
                    if not (change := transition(before)):
                        return before
                    after = replace(change.match, version=before.version + 1)
                    await matches.save(connection, after)
                    change = await self._react(connection, Change(after, change.events))
            except matches.Conflict:
                self._cache.invalidate(match_id)
            except Refusal:
                raise
            except BaseException:
                # The connection may have dropped just after its commit.
                self.invalidate(match_id)
                raise
            else:
                return self.committed(change)

    def committed(self, change: Change) -> Match:
        self._cache.remember(change.match)
        self.listener(change)
        return change.match

    def invalidate(self, match_id: int) -> None:
        """Say that the stored match may differ from the one in memory."""
        self._cache.invalidate(match_id)
        if match := self._cache.peek(match_id):
            self.listener(Change(match))

    async def _react(self, connection: AsyncConnection, change: Change) -> Change:
        match = change.match
        for event in change.events:
            match = await react(connection, match, event, self._clock.now())
        return Change(match, change.events)
