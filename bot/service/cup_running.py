"""What a cup's own task does with it."""

from collections.abc import Callable
from dataclasses import replace

from bot.clock import Clock
from bot.cup import heats, signup
from bot.cup.shown import Edition, SavedCup
from bot.cup.state import Cup, SignUp, Underway, Won
from bot.match.events import Change
from bot.match.shown import Posting, Shown
from bot.match.state import Cause, Match, Playing
from bot.service import cup_writer
from bot.service.cup_writer import CupWriter
from bot.service.matches import new_secret
from bot.service.writer import MatchWriter
from bot.settings import Shards
from bot.store import cups
from bot.store.database import Database


class CupRunningService:
    """Each change is given the state that it was decided on, and does nothing if the cup has moved past it."""

    def __init__(self, database: Database, writer: CupWriter, match_writer: MatchWriter, clock: Clock) -> None:
        self._database = database
        self._writer = writer
        self._match_writer = match_writer
        self._clock = clock

    def listen(self, listener: Callable[[Cup], None]) -> None:
        """Have the listener told of every change to a cup, after its commit."""
        self._writer.listener = listener

    async def unsettled(self, shards: Shards) -> list[int]:
        """The cups that need a task."""
        async with self._database.read() as connection:
            stored = await cups.unsettled(connection)
        return [cup_id for cup_id, guild_id in stored.items() if not isinstance(guild_id, int) or shards.own(guild_id)]

    async def get(self, cup_id: int) -> SavedCup:
        return await self._writer.get(cup_id)

    async def view(self, cup: Cup) -> Cup:
        """The cup with the members whom it names but does not store."""
        async with self._database.read() as connection:
            if isinstance(cup, SignUp):
                return replace(cup, holder=await cups.holder(connection, cup.place.guild_id))
            if isinstance(cup, Won):
                return replace(cup, forecaster=heats.best_forecaster(cup, await cups.picks_in(connection, cup)))
        return cup

    async def draw(self, seen: SignUp) -> Cup:
        def draw_if_still_open(cup: Cup) -> Cup:
            return signup.draw(cup, new_secret(), self._clock.now()) if isinstance(cup, SignUp) else cup

        return await self._writer.change(seen.place.guild_id, seen.id, draw_if_still_open)

    async def call_off(self, seen: SignUp, cause: Cause) -> Cup:
        def call_off_if_still_open(cup: Cup) -> Cup:
            return signup.call_off(cup, cause, self._clock.now()) if isinstance(cup, SignUp) else cup

        return await self._writer.change(seen.place.guild_id, seen.id, call_off_if_still_open)

    async def deal(self, seen: Underway) -> Match | None:
        """Save the next match, and the cup's note of it, together."""
        async with self._database.write(seen.place.guild_id) as connection:
            before = await cup_writer.locked(connection, seen.id)
            if not isinstance(before, Underway) or before.bouts != seen.bouts or before.live:
                return None
            after, dealt = heats.deal_next(before, new_secret(), self._clock.now())
            cup = await cup_writer.save(connection, after, before)
            dealt = await self._match_writer.insert(connection, dealt)
        self._writer.listener(cup)
        return self._match_writer.committed(dealt)

    async def skip(self, heat: Playing) -> Match:
        def skip_if_still_playing(match: Match) -> Change | None:
            return Change(replace(match, stopped=True)) if isinstance(match, Playing) else None

        return await self._match_writer.change(heat.id, skip_if_still_playing)

    async def abandon(self, seen: Underway) -> Cup:
        def abandon_if_still_live(cup: Cup) -> Cup:
            return heats.abandon(cup, self._clock.now()) if isinstance(cup, Underway) and cup.live == seen.live else cup

        return await self._writer.change(seen.place.guild_id, seen.id, abandon_if_still_live)

    async def note_shown(self, seen: Cup, posting: Posting | None, edition: Edition) -> None:
        async with self._database.write(seen.place.guild_id) as connection:
            await cups.save_shown(connection, seen.id, Shown(posting, seen.version), edition)

    async def set_aside(self, cup_id: int, why: str) -> None:
        await self._writer.set_aside(cup_id, why)
