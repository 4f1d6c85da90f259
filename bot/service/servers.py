"""What a server's managers do."""

from collections.abc import Callable, Mapping, Set
from dataclasses import replace

from bot.boards.refusal import BoardReason, BoardRefusal
from bot.clock import Clock
from bot.servers.state import Server
from bot.service.hooks import Hooks
from bot.store import erasure, exclusions, results, servers
from bot.store.database import Database


class ServerService:
    def __init__(self, database: Database, hooks: Hooks, clock: Clock) -> None:
        self._database = database
        self._hooks = hooks
        self._clock = clock

    async def get(self, guild_id: int) -> Server:
        async with self._database.read() as connection:
            return await servers.load(connection, guild_id)

    async def configure(self, guild_id: int, change: Callable[[Server], Server]) -> Server:
        async with self._database.write(guild_id) as connection:
            server = change(await servers.load(connection, guild_id))
            await servers.save(connection, server)
        return server

    async def clear_lost_games_channels(self, channels: Mapping[int, Set[int]]) -> None:
        """A deleted games channel would leave nowhere to play. `channels` has the existing ones, by server."""
        async with self._database.read() as connection:
            chosen = await servers.games_channels(connection)
        for guild_id in chosen.keys() & channels.keys():
            if chosen[guild_id] not in channels[guild_id]:
                await self.configure(guild_id, lambda server: replace(server, games_channel_id=None))

    async def end_season(self, guild_id: int, season: int) -> None:
        """Naming the season makes a second press of the confirmation harmless."""
        async with self._database.write(guild_id) as connection:
            server = await servers.load(connection, guild_id)
            if server.season != season:
                raise BoardRefusal(BoardReason.SEASON_ALREADY_RESET)
            await results.end_season(connection, server, self._clock.now())

    async def take_off_boards(self, guild_id: int, member_id: int) -> None:
        async with self._database.write(guild_id) as connection:
            await erasure.take_off_boards(connection, guild_id, member_id)

    async def is_excluded(self, guild_id: int, member_id: int) -> bool:
        async with self._database.read() as connection:
            return await exclusions.is_excluded(connection, guild_id, member_id)

    async def exclude(self, guild_id: int, member_id: int) -> None:
        async with self._database.write(guild_id) as connection:
            await servers.ensure(connection, guild_id)
            await exclusions.add(connection, guild_id, member_id)

    async def lift_exclusion(self, guild_id: int, member_id: int) -> None:
        async with self._database.write(guild_id) as connection:
            if not await exclusions.lift(connection, guild_id, member_id):
                raise BoardRefusal(BoardReason.NOT_EXCLUDED)
            for hook in self._hooks.on_exclusion_lifted:
                await hook(connection, guild_id, member_id)
