"""Loading matches, and holding the running ones in memory so that a step costs no read."""

import logging
from dataclasses import replace
from typing import NamedTuple

from bot.match.refusal import MatchReason, MatchRefusal
from bot.match.shown import Address, Shown
from bot.match.state import Match, Playing
from bot.service.replays import Replays
from bot.store import matches
from bot.store.database import Database
from bot.store.match_rows import Damaged

log = logging.getLogger(__name__)


class Saved(NamedTuple):
    """A match, and what its message shows, as the database has them."""

    match: Match
    shown: Shown

    @property
    def up_to_date(self) -> bool:
        return self.shown.version == self.match.version

    @property
    def settled(self) -> bool:
        """Nothing is left to do or to show."""
        return self.up_to_date and not self.match.open

    @property
    def address(self) -> Address:
        place, posting = self.match.place, self.shown.posting
        return Address(place.guild_id, place.channel_id, posting.message_id if posting else None)


class MatchCache:
    """Holds each match until it is settled. A copy that has gone stale fails the version check when it is saved."""

    def __init__(self, database: Database, replays: Replays) -> None:
        self._database = database
        self._replays = replays
        self._held: dict[int, Saved] = {}
        self._invalid: set[int] = set()

    async def get(self, match_id: int) -> Saved:
        before = self._held.get(match_id)
        if before and match_id not in self._invalid:
            return before
        loaded = await self._load(match_id)
        self._invalid.discard(match_id)
        held = self._held.get(match_id)
        if before and not held:
            # The match was settled during the load, so what was loaded is out of date.
            return await self.get(match_id)
        # A save may have overtaken the load. Otherwise the database is right, even if a restore has set it back.
        overtaken = held and held is not before and held.match.version > loaded.match.version
        return held if held and overtaken else self._hold(loaded)

    def peek(self, match_id: int) -> Match | None:
        """The copy in memory, if there is one."""
        held = self._held.get(match_id)
        return held.match if held else None

    def remember(self, match: Match) -> None:
        """Hold a match that was just saved."""
        held = self._held.get(match.id)
        if not held or held.match.version < match.version:
            self._hold(Saved(match, held.shown if held else Shown()))

    def remember_shown(self, match_id: int, shown: Shown) -> None:
        if held := self._held.get(match_id):
            self._hold(Saved(held.match, shown))

    def invalidate(self, match_id: int) -> None:
        """Have the match loaded again before its next use."""
        if match_id in self._held:
            self._invalid.add(match_id)

    async def set_aside(self, match_id: int, why: str) -> None:
        async with self._database.write() as connection:
            await matches.set_aside(connection, match_id)
        self._drop(match_id)
        log.error("match %d is set aside and its channel is free: %s", match_id, why)

    async def _load(self, match_id: int) -> Saved:
        try:
            async with self._database.read() as connection:
                loaded = await matches.load(connection, match_id)
        except Damaged as damage:
            await self.set_aside(match_id, str(damage))
            loaded = None
        if not loaded:
            self._drop(match_id)
            raise MatchRefusal(MatchReason.UNKNOWN_MATCH)
        match, shown, step, choices = loaded
        if isinstance(match, Playing):
            held = self.peek(match_id)
            # A restored backup may have gone on with other choices, so Tactics, which is short, starts from its deal.
            start = (
                held.story if isinstance(held, Playing) and held.story.steps <= step and not choices else match.story
            )
            match = replace(match, story=await self._replays.to_step(start, step, choices))
        return Saved(match, shown)

    def _hold(self, saved: Saved) -> Saved:
        if saved.settled:
            self._drop(saved.match.id)
        else:
            self._held[saved.match.id] = saved
        return saved

    def _drop(self, match_id: int) -> None:
        self._held.pop(match_id, None)
        self._invalid.discard(match_id)
