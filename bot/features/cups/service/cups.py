"""Stored cups: what members do with them, and what they do by themselves."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial

from sqlalchemy.ext.asyncio import AsyncConnection

from bot.core import Act, Caller, Change, Member, Saved, Storable
from bot.features.cups.model import heats, signup
from bot.features.cups.model.format import CupPreset, cup_setup
from bot.features.cups.model.night import CupNight
from bot.features.cups.model.owner import Heat
from bot.features.cups.model.refusal import ChannelTaken, CupReason, CupRefusal
from bot.features.cups.model.state import Cup, CupHeader, SignUp, Underway, Won
from bot.features.cups.store import cups
from bot.match.events import Ended
from bot.match.state import Match
from bot.service import Services
from bot.service.matches import new_act, new_secret
from bot.service.repository import Repository
from bot.service.scheduler import Due
from bot.store import exclusions, schedules, servers
from bot.store.states import Conflict

CupTransition = Callable[[Cup, Act], Cup]


class CupRepository(Repository[Cup]):
    kind, table = "cup", cups.TABLE

    def __init__(self, services: Services) -> None:
        super().__init__(services.database, services.scheduler, services.clock)
        self._match_repository = services.match_repository
        self._holders = services.holders

    async def seen_by(self, cup_id: int, caller: Caller) -> Saved[Cup]:
        saved = await self.get(cup_id)
        if saved.state.place.guild_id != caller.guild_id:
            raise self._unknown()
        return saved

    async def host(self, cup_id: int, caller: Caller, preset: CupPreset, minutes: int, *, official: bool) -> Saved[Cup]:
        """Open a cup where the caller is."""
        signup.check_minutes(minutes, moderates=caller.moderates)

        async def add(connection: AsyncConnection) -> Saved[Cup]:
            server = await servers.ensure(connection, caller.guild_id)
            place = server.place(caller.place, caller.parent_id)
            header = CupHeader(cup_id, place, cup_setup(preset, server.defaults), caller.member.id, official)
            return await self.add(connection, Change(SignUp(header, starts_at=self._clock.now() + 60 * minutes)))

        return await self._holders.open(caller.place, add, channel_taken)

    async def act(self, cup_id: int, caller: Caller, transition: CupTransition) -> Cup:
        await self.seen_by(cup_id, caller)
        return await self.change(cup_id, lambda cup: Change(transition(cup, new_act(caller, self._clock.now()))))

    async def has_entered(self, guild_id: int, member: Member) -> bool:
        """Whether they are in any of the server's open cups."""
        return any(saved.state.number_of(member) is not None for saved in await self.open_in(guild_id))

    async def remove_entrant(self, guild_id: int, member_id: int) -> None:
        for saved in await self.open_in(guild_id):
            await self.change(saved.state.id, partial(signup.remove, member_id=member_id))

    async def view(self, cup: Cup) -> Cup:
        """The cup, with the fields filled in that its message shows but its row does not store."""
        async with self._database.read() as connection:
            if isinstance(cup, SignUp):
                return replace(cup, title_holder=await cups.title_holder(connection, cup.place.guild_id))
            if isinstance(cup, Won):
                forecaster = heats.best_forecaster(cup, await cups.picks_in(connection, cup))
                night = await schedules.find(connection, CupNight, cup.place.guild_id)
                next_cup_at = night.next_at if night and night.running else None
                return replace(cup, forecaster=forecaster, next_cup_at=next_cup_at)
        return cup

    async def advance(self, seen: Cup, transition: Callable[[float], Cup]) -> Cup:
        """Save a transition that no member asked for, unless the cup has changed since `seen` was read."""
        return await self.change(
            seen.id, lambda cup: Change(transition(self._clock.now())) if cup.version == seen.version else None
        )

    async def deal(self, seen: Underway) -> Saved[Match] | None:
        """Save the next match and the cup in one transaction, unless the cup has changed since `seen` was read."""
        cup, dealt = heats.deal_next(seen, new_secret(), self._clock.now())
        saved = (await self.get(seen.id))._replace(state=seen)
        with suppress(Conflict):
            async with self._database.write(seen.place.guild_id) as connection:
                await self.apply(connection, saved, lambda _: Change(cup))
                return await self._match_repository.add(connection, dealt)
        return None

    async def _time_out(self, due: Due) -> float | None:
        def begin(cup: Cup) -> Change[Cup] | None:
            if isinstance(cup, SignUp) and cup.starts_at <= (now := self._clock.now()):
                return Change(signup.time_out(cup, new_secret(), now))
            return None

        return (await self.change(due.subject, begin)).due_at

    async def settle_heat(self, connection: AsyncConnection, change: Change[Match]) -> None:
        for ended in change.events_of(Ended):
            if isinstance(heat := ended.match.owner, Heat):
                # A stale cached cup might not know of this match, and then no version check would notice.
                self.invalidate(heat.cup_id)
                # A cup that is gone or damaged does not keep its heat from ending.
                with suppress(CupRefusal):
                    await self.apply(connection, await self.get(heat.cup_id, connection), partial(heats.after, ended))

    async def _read(self, cup_id: int, transaction: AsyncConnection | None) -> Saved[Cup] | None:
        async with self._database.read(transaction) as connection:
            return await cups.load(connection, cup_id)

    async def _write(self, connection: AsyncConnection, before: Cup | None, cup: Cup) -> None:
        if isinstance(cup, SignUp) and before and len(cup.entrants) > len(before.entrants):
            # In the transaction of the entry, so that no exclusion can come between.
            newcomer = cup.entrants[-1].member
            assert newcomer
            await exclusions.require_not_excluded(connection, cup.place.guild_id, newcomer.id)
        await (cups.save(connection, cup, before) if before else cups.add(connection, cup))

    def _unknown(self) -> Exception:
        return CupRefusal(CupReason.UNKNOWN_CUP)


async def add_title(connection: AsyncConnection, change: Change[Cup]) -> None:
    if isinstance(cup := change.state, Won) and not cup.practice:
        await cups.add_title(connection, cup)


def channel_taken(holder: Saved[Storable]) -> CupRefusal:
    return CupRefusal(ChannelTaken(holder.address))
