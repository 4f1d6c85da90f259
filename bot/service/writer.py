"""Changing a match: one transition, and all that reacts to it, in one transaction."""

from collections.abc import Callable
from dataclasses import replace

from sqlalchemy.ext.asyncio import AsyncConnection

from bot.clock import Clock
from bot.match.events import Change, SeatsChanged
from bot.match.refusal import ChannelBusy, MatchRefusal
from bot.match.state import Lobby, Match
from bot.refusal import Refusal
from bot.service.cache import MatchCache
from bot.service.cup_writer import CupWriter
from bot.service.reactions import advance_cup, react
from bot.store import cups, matches, servers
from bot.store.database import Database


class MatchWriter:
    def __init__(self, database: Database, cache: MatchCache, cup_writer: CupWriter, clock: Clock) -> None:
        self.listener: Callable[[Change], None] = lambda change: None
        """Told after each commit. A change with no events may also mean that the match has to be loaded again."""
        self._database = database
        self._cache = cache
        self._cups = cup_writer
        self._clock = clock

    async def add(self, change: Change) -> Match:
        """Save a new match, unless an open match or cup holds its channel."""
        match, place = change.match, change.match.place
        async with self._database.write(place.guild_id or place.channel_id) as connection:
            busy = await matches.open_in(connection, place.guild_id, place.channel_id)
            in_cup = await cups.open_in(connection, place.guild_id, place.channel_id)
            if not (busy or in_cup):
                if not place.personal:
                    await servers.ensure(connection, place.guild_id)
                change = await self.insert(connection, change)
        if busy or in_cup:
            holder = await (self._cups.get(in_cup[0]) if in_cup else self._cache.get(busy[0]))
            opponent = match.kept_for[0] if isinstance(match, Lobby) and match.challenge else None
            match_id = None if in_cup else busy[0]
            raise MatchRefusal(ChannelBusy(match_id, holder.address, match.setup, opponent, match.rematch_of))
        return self.committed(change)

    async def insert(self, connection: AsyncConnection, change: Change) -> Change:
        """Write a new match in the caller's transaction. After the commit, the result goes to `committed`."""
        if SeatsChanged() not in change.events:
            change = Change(change.match, (SeatsChanged(),)).then(change)
        await matches.add(connection, change.match, self._clock.now())
        return await self._react(connection, change)

    async def change(self, match_id: int, transition: Callable[[Match], Change | None]) -> Match:
        """Apply a transition to the latest state. If it returns None, nothing is saved."""
        while True:
            before = (await self._cache.get(match_id)).match
            try:
                async with self._database.write(before.place.guild_id or before.place.channel_id) as connection:
                    # Another change may have been saved while this one waited for its turn.
                    before = self._cache.peek(match_id) or before
                    if not (change := transition(before)):
                        return before
                    after = replace(change.match, version=before.version + 1)
                    await matches.save(connection, after)
                    change = await self._react(connection, Change(after, change.events))
                    cup = await advance_cup(connection, change)
            except matches.Conflict:
                self._cache.invalidate(match_id)
            except Refusal:
                raise
            except BaseException:
                # The connection may have dropped just after its commit.
                self.invalidate(match_id)
                raise
            else:
                match = self.committed(change)
                if cup:
                    self._cups.listener(cup)
                return match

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
