"""Keeping a league's duels in step with it, and its scores in step with them."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from functools import partial

from sqlalchemy.ext.asyncio import AsyncConnection

from bot.core import Change, Saved
from bot.features.league import store
from bot.features.league.model import duels
from bot.features.league.model.duels import Scored
from bot.features.league.model.state import Duel, League, result_by_cards
from bot.match.refusal import MatchRefusal
from bot.match.state import Cancelled, Cause, Match, Playing
from bot.service import Services, match_repository
from bot.store.states import Conflict

DUELS_A_TRANSACTION = 5
"""A duel's end takes milliseconds, and every table and press waits for the transaction."""


class LeagueDuels:
    def __init__(self, services: Services) -> None:
        self._database = services.database
        self._matches = services.match_repository
        self._clock = services.clock
        # However many leagues are due, only one of them queues for the database.
        self._lock = asyncio.Lock()

    async def catch_up(self, league: League, lagging: Sequence[Duel]) -> None:
        """Safe to repeat, and to run twice at once."""
        for start in range(0, len(lagging), DUELS_A_TRANSACTION):
            async with self._lock:
                while not await self._follow(league, lagging[start : start + DUELS_A_TRANSACTION]):
                    pass

    async def void_all(self, guild_id: int) -> None:
        """For a league that cannot be read."""
        async with self._database.read() as connection:
            ids = await store.open_matches(connection, guild_id)
        for match_id in ids:
            with suppress(MatchRefusal):
                await self._matches.change(
                    match_id, partial(duels.abandon, at=self._clock.now(), cause=Cause.OFF_SCREEN)
                )

    async def _follow(self, league: League, some: Sequence[Duel]) -> bool:
        """Returns False if a match changed meanwhile, and nothing was saved."""
        loaded = [(duel, await self._load(duel)) for duel in some]
        follow = partial(duels.follow, league, luck=match_repository.luck, at=self._clock.now())
        # Worked out first, so that the transaction only writes.
        changes = [
            (saved, follow(duel, saved.state)) for duel, saved in loaded if saved and isinstance(saved.state, Playing)
        ]
        try:
            async with self._database.write(league.guild_id) as connection:
                for saved, change in changes:
                    await self._matches.apply(connection, saved, partial(given, change))
                # A match that is set aside is decided by the cards that it last held.
                for duel in (duel for duel, saved in loaded if not saved):
                    ended = duel.score._replace(swing=0, result=result_by_cards(duel.score))
                    await store.save_score(connection, league.guild_id, duel.match_id, ended)
        except Conflict:
            return False
        return True

    async def _load(self, duel: Duel) -> Saved[Match] | None:
        with suppress(MatchRefusal):
            return await self._matches.get(duel.match_id)
        return None


def given(change: Change[Match] | None, seen: Match) -> Change[Match] | None:
    return change


async def note_score(connection: AsyncConnection, change: Change[Match]) -> None:
    """In the transaction of a match's change, so that the table never disagrees with the records."""
    match = change.state
    for scored in change.events_of(Scored):
        await store.save_score(connection, match.place.guild_id, match.id, scored.score)
        if isinstance(match, Cancelled) and match.cause is Cause.OFF_SCREEN:
            await store.cancel(connection, match.place.guild_id)
