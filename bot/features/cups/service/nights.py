"""Opening a server's weekly cup, and counting whether anyone came."""

from contextlib import suppress

from sqlalchemy.ext.asyncio import AsyncConnection

from bot.core import Change, Place, Saved
from bot.features.cups.model.format import cup_setup
from bot.features.cups.model.night import CupNight, counted
from bot.features.cups.model.refusal import CupRefusal
from bot.features.cups.model.state import Cup, CupHeader, SignUp
from bot.features.cups.service.cups import CupRepository, channel_taken
from bot.features.cups.store import champion_roles
from bot.service import Services
from bot.store import schedules, servers

COUNT_DEADLINE, ROLE_DEADLINE = "cup_night_count", "champion_role"


class CupNightService:
    def __init__(self, services: Services) -> None:
        self._services, self._cups = services, services.repository(CupRepository)

    async def open(self, seen: CupNight, *, may_attach: bool, pings: bool) -> Saved[Cup] | None:
        """Open this week's cup and schedule the next, together. Refuses if its channel is taken or not allowed."""
        place = Place(seen.guild_id, seen.channel_id, seen.language, may_attach)

        async def add(connection: AsyncConnection) -> Saved[Cup] | None:
            if not await self._services.schedules.move_on(connection, seen):
                return None
            server = await servers.ensure(connection, seen.guild_id)
            header = CupHeader(
                seen.next_cup_id, server.place(place), cup_setup(seen.preset, server.defaults), None, official=True
            )
            starts_at = self._services.clock.now() + 60 * seen.minutes
            cup = SignUp(header, starts_at=starts_at, role_id=seen.role_id if pings else None, pings=True)
            return await self._cups.add(connection, Change(cup))

        return await self._services.holders.open(place, add, channel_taken)

    async def count(self, guild_id: int) -> CupNight | None:
        """Count the last cup if it has ended. Returns the night if this call changed it."""
        async with self._services.database.write(guild_id) as connection:
            if not (night := await schedules.find(connection, CupNight, guild_id)) or not night.last_cup_id:
                return None
            cup = None
            with suppress(CupRefusal):
                cup = (await self._cups.get(night.last_cup_id, connection)).state
            if cup and cup.open:
                return None
            await self._services.schedules.save(connection, night := counted(night, cup))
        return night

    async def note_end(self, connection: AsyncConnection, change: Change[Cup]) -> None:
        """Counting the week and passing the role may call Discord, so they run later, as deadlines due at once."""
        cup, guild_id = change.state, change.state.place.guild_id
        if cup.header.official and not cup.open:
            for kind in (COUNT_DEADLINE, ROLE_DEADLINE):
                await self._services.scheduler.set(connection, kind, guild_id, guild_id, self._services.clock.now())

    async def give_role_back(self, connection: AsyncConnection, guild_id: int, member_id: int) -> None:
        """A champion whose exclusion is undone gets the role again, unless it has passed on since."""
        if await champion_roles.owe_again(connection, guild_id, member_id):
            await self._services.scheduler.set(
                connection, ROLE_DEADLINE, guild_id, guild_id, self._services.clock.now()
            )
