"""Opening and closing mirrors."""

from bot.core import Caller, Posting
from bot.features.mirrors import store
from bot.features.mirrors.model import (
    Mirror,
    MirrorReason,
    MirrorRefusal,
    NothingToWatch,
    require_closable,
    require_room,
)
from bot.service import Services
from bot.settings import Shards


class MirrorService:
    def __init__(self, services: Services) -> None:
        self._database = services.database
        self._match_repository = services.match_repository

    async def open(self, mirror_id: int, caller: Caller, source_channel_id: int) -> Mirror:
        if source_channel_id == caller.channel_id:
            raise MirrorRefusal(MirrorReason.TABLE_IS_HERE)
        live = await self._match_repository.open_in(caller.guild_id, source_channel_id)
        if not (source := next((match for match, _ in live if not match.header.private), None)):
            raise MirrorRefusal(NothingToWatch(source_channel_id))
        mirror = Mirror(mirror_id, source.id, caller.guild_id, caller.channel_id, caller.member.id, caller.pictures)
        async with self._database.write(caller.guild_id) as connection:
            require_room(mirror, list(filter(None, (await store.load(connection, caller.guild_id)).values())))
            await store.add(connection, mirror)
        return mirror

    async def close(self, mirror_id: int, caller: Caller) -> None:
        async with self._database.write(caller.guild_id) as connection:
            mirror = (await store.load(connection, caller.guild_id)).get(mirror_id)
            require_closable(mirror, caller.member.id, moderates=caller.moderates)
            await store.close(connection, mirror_id)

    async def needing_a_task(self, shards: Shards) -> list[Mirror]:
        """A damaged row is deleted, since a mirror holds nothing worth keeping."""
        async with self._database.read() as connection:
            stored = await store.load(connection)
        for mirror_id in [mirror_id for mirror_id, mirror in stored.items() if not mirror]:
            await self.remove(mirror_id)
        return [mirror for mirror in stored.values() if mirror and shards.own(mirror.guild_id)]

    async def note_posting(self, mirror: Mirror, posting: Posting) -> None:
        async with self._database.write(mirror.guild_id) as connection:
            await store.note_posting(connection, mirror.id, posting)

    async def remove(self, mirror_id: int) -> None:
        async with self._database.write() as connection:
            await store.remove(connection, mirror_id)
