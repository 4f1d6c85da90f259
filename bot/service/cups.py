"""What members do with cups."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from bot.clock import Clock
from bot.cup import signup
from bot.cup.format import CupPreset, cup_setup
from bot.cup.refusal import ChannelTaken, CupReason, CupRefusal
from bot.cup.shown import SavedCup
from bot.cup.state import Cup, SignUp
from bot.match.state import Act, Place
from bot.service.cache import MatchCache
from bot.service.cup_writer import CupWriter
from bot.service.matches import Caller, MatchService, new_secret
from bot.store import cups, matches, servers
from bot.store.database import Database

CupTransition = Callable[[Cup, Act], Cup]


class CupService:
    def __init__(
        self, database: Database, writer: CupWriter, match_service: MatchService, cache: MatchCache, clock: Clock
    ) -> None:
        self._database = database
        self._writer = writer
        self._matches = match_service
        self._cache = cache
        self._clock = clock

    async def get(self, cup_id: int, caller: Caller) -> SavedCup:
        saved = await self._writer.get(cup_id)
        if saved.cup.place.guild_id != caller.guild_id:
            raise CupRefusal(CupReason.UNKNOWN_CUP)
        return saved

    async def open_in(self, guild_id: int, channel_id: int | None = None) -> list[SavedCup]:
        """The open cup of a channel, or those of a whole server."""
        async with self._database.read() as connection:
            ids = await cups.open_in(connection, guild_id, channel_id)
        found = []
        for cup_id in ids:
            # A cup may turn out to be damaged.
            with suppress(CupRefusal):
                found.append(await self._writer.get(cup_id))
        return found

    async def here(self, caller: Caller) -> Cup | None:
        return next((saved.cup for saved in await self.open_in(caller.guild_id, caller.channel_id)), None)

    async def host(self, cup_id: int, caller: Caller, preset: CupPreset, minutes: int, *, official: bool) -> SavedCup:
        """Open a cup where the caller is."""
        signup.check_minutes(minutes, moderates=caller.moderates)
        server = await self._matches.require_games_channel(caller)
        place = server.place(caller.channel_id, caller.language, may_attach=caller.pictures)
        return await self.open(cup_id, place, preset, minutes, official=official, host_id=caller.member.id)

    async def open(
        self,
        cup_id: int,
        place: Place,
        preset: CupPreset,
        minutes: int,
        *,
        official: bool,
        host_id: int | None = None,
        role_id: int | None = None,
    ) -> SavedCup:
        """Open a sign-up, unless its channel is taken. An id that is already stored gives that cup, as it is now."""
        starts_at = self._clock.now() + 60 * minutes
        async with self._database.write(place.guild_id) as connection:
            known = await cups.lock(connection, cup_id)
            other_cups = await cups.open_in(connection, place.guild_id, place.channel_id)
            tables = await matches.open_in(connection, place.guild_id, place.channel_id)
            if not (known or other_cups or tables):
                server = await servers.ensure(connection, place.guild_id)
                setup = cup_setup(preset, server.defaults)
                cup = SignUp(cup_id, place, setup, host_id, official, starts_at=starts_at, role_id=role_id)
                await cups.add(connection, cup)
        if known:
            return await self._writer.get(cup_id)
        if other_cups or tables:
            taker = await (self._writer.get(other_cups[0]) if other_cups else self._cache.get(tables[0]))
            raise CupRefusal(ChannelTaken(taker.address))
        self._writer.listener(cup)
        return SavedCup(replace(cup, pings=True))

    async def act(self, cup_id: int, caller: Caller, transition: CupTransition) -> Cup:
        def apply(cup: Cup) -> Cup:
            return transition(cup, Act(caller.member, self._clock.now(), new_secret(), caller.moderates))

        return await self._writer.change(caller.guild_id, cup_id, apply)
