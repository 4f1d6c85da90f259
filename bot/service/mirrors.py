"""Opening and closing mirrors."""

from bot.match.shown import Posting
from bot.mirrors.refusal import MirrorReason, MirrorRefusal, NothingToWatch
from bot.mirrors.state import Mirror, require_closable, require_room
from bot.service.matches import Caller
from bot.settings import Shards
from bot.store import matches, mirrors
from bot.store.database import Database


class MirrorService:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def open(self, mirror_id: int, caller: Caller, source_channel_id: int) -> Mirror:
        if source_channel_id == caller.channel_id:
            raise MirrorRefusal(MirrorReason.TABLE_IS_HERE)
        async with self._database.write(caller.guild_id) as connection:
            live = await matches.open_in(connection, caller.guild_id, source_channel_id)
            if not live:
                raise MirrorRefusal(NothingToWatch(source_channel_id))
            mirror = Mirror(mirror_id, live[0], caller.guild_id, caller.channel_id, caller.member.id, caller.pictures)
            require_room(mirror, await mirrors.load(connection, caller.guild_id))
            await mirrors.add(connection, mirror)
        return mirror

    async def close(self, mirror_id: int, caller: Caller) -> None:
        async with self._database.write(caller.guild_id) as connection:
            in_server = {mirror.id: mirror for mirror in await mirrors.load(connection, caller.guild_id)}
            require_closable(in_server.get(mirror_id), caller.member.id, moderates=caller.moderates)
            await mirrors.close(connection, mirror_id)

    async def unsettled(self, shards: Shards) -> list[Mirror]:
        async with self._database.read() as connection:
            return [mirror for mirror in await mirrors.load(connection) if shards.own(mirror.guild_id)]

    async def note_posting(self, mirror: Mirror, posting: Posting) -> None:
        async with self._database.write(mirror.guild_id) as connection:
            await mirrors.note_posting(connection, mirror.id, posting)

    async def remove(self, mirror: Mirror) -> None:
        async with self._database.write(mirror.guild_id) as connection:
            await mirrors.remove(connection, mirror.id)
