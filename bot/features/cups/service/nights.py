"""Opening a server's weekly cup, and counting whether anyone came."""

from contextlib import suppress

from sqlalchemy.ext.asyncio import AsyncConnection

from bot.clock import Clock
from bot.features.cups.model.format import cup_setup
from bot.features.cups.model.refusal import CupRefusal
from bot.features.cups.model.state import Cup
from bot.features.cups.model.state import CupHeader
from bot.features.cups.model.state import SignUp
from bot.match.events import Change
from bot.core.place import Place
from bot.core.saved import Saved
from bot.features.cups.model.night import CupNight
from bot.features.cups.model.night import counted
from bot.features.cups.service.cups import CupService
from bot.features.cups.service.cups import channel_taken
from bot.service.holders import Holders
from bot.service.scheduler import Scheduler
from bot.service.schedules import ScheduleService
from bot.features.cups.store import cups
from bot.store import schedules
from bot.store import servers
from bot.store.database import Database
from bot.store.deadlines import DeadlineKind


class CupNightService:
    def __init__(
        self,
        database: Database,
        scheduler: Scheduler,
        schedules: ScheduleService,
        cups: CupService,
        holders: Holders,
        clock: Clock,
    ) -> None:
        self._database = database
        self._scheduler = scheduler
        self._schedules = schedules
        self._cups = cups
        self._holders = holders
        self._clock = clock
        cups.reactions.append(self._note_end)

    async def open(self, seen: CupNight, *, may_attach: bool, pings: bool) -> Saved[Cup] | None:
        """Open this week's cup and schedule the next, together. Refuses if its channel is taken or not allowed."""
        place = Place(seen.guild_id, seen.channel_id, seen.language, may_attach)

        async def add(connection: AsyncConnection) -> Saved[Cup] | None:
            # Release 1.1.0 did these in two transactions, and may have stopped between them.
            if not await self._schedules.move_on(connection, seen) or await cups.exists(connection, seen.next_cup_id):
                return None
            server = await servers.ensure(connection, seen.guild_id)
            header = CupHeader(
                seen.next_cup_id, server.place(place), cup_setup(seen.preset, server.defaults), None, official=True
            )
            starts_at = self._clock.now() + 60 * seen.minutes
            cup = SignUp(header, starts_at=starts_at, role_id=seen.role_id if pings else None, pings=True)
            return await self._cups.add(connection, Change(cup))

        return await self._holders.open(place, add, channel_taken)

    async def count(self, guild_id: int) -> CupNight | None:
        """Count the last cup if it has ended. Returns the night if this call changed it."""
        async with self._database.write(guild_id) as connection:
            if not (night := await schedules.find(connection, CupNight, guild_id)) or not night.last_cup_id:
                return None
            cup = None
            with suppress(CupRefusal):
                cup = (await self._cups.get(night.last_cup_id, connection)).state
            if cup and cup.open:
                return None
            await self._schedules.save(connection, night := counted(night, cup))
        return night

    async def _note_end(self, connection: AsyncConnection, change: Change[Cup]) -> None:
        """What follows may have to tell Discord, so it is left to deadlines that are due at once."""
        cup, guild_id = change.state, change.state.place.guild_id
        for kind in (
            (DeadlineKind.CUP_NIGHT_COUNT, DeadlineKind.CHAMPION_ROLE) if cup.header.official and not cup.open else ()
        ):
            await self._scheduler.set(connection, kind, guild_id, guild_id, self._clock.now())
