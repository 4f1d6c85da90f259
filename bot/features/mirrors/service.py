"""Opening and closing mirrors."""

from bot.core.saved import Posting
from bot.features.mirrors.model.refusal import MirrorReason
from bot.features.mirrors.model.refusal import MirrorRefusal
from bot.features.mirrors.model.refusal import NothingToWatch
from bot.features.mirrors.model.state import Mirror
from bot.features.mirrors.model.state import require_closable
from bot.features.mirrors.model.state import require_room
from bot.service.matches import Caller
from bot.service.match_repository import RunningService
from bot.settings import Shards
from bot.features.mirrors import store as mirrors
from bot.store.database import Database


class MirrorService:
    def __init__(self, database: Database, running: RunningService) -> None:
        self._database = database
        self._running = running

    async def open(self, mirror_id: int, caller: Caller, source_channel_id: int) -> Mirror:
        if source_channel_id == caller.channel_id:
            raise MirrorRefusal(MirrorReason.TABLE_IS_HERE)
        live = await self._running.open_in(caller.guild_id, source_channel_id)
        if not (source := next((match for match, _ in live if not match.header.private), None)):
            raise MirrorRefusal(NothingToWatch(source_channel_id))
        mirror = Mirror(mirror_id, source.id, caller.guild_id, caller.channel_id, caller.member.id, caller.pictures)
        async with self._database.write(caller.guild_id) as connection:
            require_room(mirror, list(filter(None, (await mirrors.load(connection, caller.guild_id)).values())))
            await mirrors.add(connection, mirror)
        return mirror

    async def close(self, mirror_id: int, caller: Caller) -> None:
        async with self._database.write(caller.guild_id) as connection:
            mirror = (await mirrors.load(connection, caller.guild_id)).get(mirror_id)
            require_closable(mirror, caller.member.id, moderates=caller.moderates)
            await mirrors.close(connection, mirror_id)

    async def needing_a_task(self, shards: Shards) -> list[Mirror]:
        """A damaged one is removed, since a mirror holds nothing worth keeping."""
        async with self._database.read() as connection:
            stored = await mirrors.load(connection)
        for mirror_id in [mirror_id for mirror_id, mirror in stored.items() if not mirror]:
            await self.remove(mirror_id)
        return [mirror for mirror in stored.values() if mirror and shards.own(mirror.guild_id)]

    async def note_posting(self, mirror: Mirror, posting: Posting) -> None:
        async with self._database.write(mirror.guild_id) as connection:
            await mirrors.note_posting(connection, mirror.id, posting)

    async def remove(self, mirror_id: int) -> None:
        async with self._database.write() as connection:
            await mirrors.remove(connection, mirror_id)
