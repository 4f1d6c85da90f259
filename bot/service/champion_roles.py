"""Which role a server gives its champion, and who holds it."""

from bot.clock import Clock
from bot.servers.champion_role import ChampionRole
from bot.settings import Shards
from bot.store import champion_roles, servers
from bot.store.champion_roles import Title
from bot.store.database import Database


class ChampionRoleService:
    def __init__(self, database: Database, clock: Clock) -> None:
        self._database = database
        self._clock = clock

    async def get(self, guild_id: int) -> ChampionRole | None:
        async with self._database.read() as connection:
            return await champion_roles.find(connection, guild_id)

    async def held_by(self, member_id: int) -> list[ChampionRole]:
        async with self._database.read() as connection:
            return await champion_roles.held_by(connection, member_id)

    async def choose(self, guild_id: int, role_id: int | None, manager_id: int) -> ChampionRole | None:
        """It passes from the next cup on. Choosing the same role again keeps its holder."""
        async with self._database.write(guild_id) as connection:
            old = await champion_roles.find(connection, guild_id)
            holder_id = old.member_id if old and old.role_id == role_id else None
            chosen = ChampionRole(guild_id, role_id, manager_id, self._clock.now(), holder_id) if role_id else None
            await servers.ensure(connection, guild_id)
            await champion_roles.save(connection, guild_id, chosen)
        return chosen

    async def new_titles(self, shards: Shards) -> list[Title]:
        async with self._database.read() as connection:
            return [title for title in await champion_roles.new_titles(connection) if shards.own(title.guild_id)]

    async def claim(self, chosen: ChampionRole, title: Title) -> bool:
        async with self._database.write(title.guild_id) as connection:
            return await champion_roles.claim(connection, chosen.role_id, title)

    async def note_vacant(self, guild_id: int) -> None:
        async with self._database.write(guild_id) as connection:
            await champion_roles.note(connection, guild_id, member_id=None)

    async def settle(self, title: Title) -> None:
        async with self._database.write(title.guild_id) as connection:
            await champion_roles.note(connection, title.guild_id, settled_at=title.ended_at)
