"""Opening and closing mirrors."""

from bot.match.refusal import Reason, Refusal
from bot.match.server import MAX_MIRRORS, Mirror
from bot.match.state import Posting
from bot.service.matches import Caller
from bot.settings import Shards
from bot.store import matches, mirrors
from bot.store.database import Database


class MirrorService:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def open(self, mirror_id: int, caller: Caller, source_channel_id: int) -> Mirror:
        if source_channel_id == caller.channel_id:
            raise Refusal(Reason.TABLE_IS_HERE)
        async with self._database.write(caller.guild_id) as connection:
            live = await matches.open_in(connection, caller.guild_id, source_channel_id)
            if not live:
                raise Refusal(Reason.NOTHING_TO_WATCH, channel_id=source_channel_id)
            others = [mirror for mirror in await mirrors.load(connection, caller.guild_id) if not mirror.closed]
            if any(mirror.channel_id == caller.channel_id for mirror in others):
                raise Refusal(Reason.CHANNEL_HAS_MIRROR)
            if sum(mirror.match_id == live[0] for mirror in others) >= MAX_MIRRORS:
                raise Refusal(Reason.TOO_MANY_MIRRORS)
            mirror = Mirror(mirror_id, live[0], caller.guild_id, caller.channel_id, caller.member.id, caller.pictures)
            await mirrors.add(connection, mirror)
        return mirror

    async def close(self, mirror_id: int, caller: Caller) -> None:
        async with self._database.write(caller.guild_id) as connection:
            for mirror in await mirrors.load(connection, caller.guild_id):
                if mirror.id == mirror_id and not mirror.closed:
                    if mirror.opener_id != caller.member.id and not caller.moderates:
                        raise Refusal(Reason.MAY_NOT_CLOSE_MIRROR)
                    await mirrors.close(connection, mirror_id)
                    return
        raise Refusal(Reason.MIRROR_CLOSED)

    async def unsettled(self, shards: Shards) -> list[Mirror]:
        async with self._database.read() as connection:
            return [mirror for mirror in await mirrors.load(connection) if shards.own(mirror.guild_id)]

    async def note_posting(self, mirror: Mirror, posting: Posting) -> None:
        async with self._database.write(mirror.guild_id) as connection:
            await mirrors.note_posting(connection, mirror.id, posting)

    async def remove(self, mirror: Mirror) -> None:
        async with self._database.write(mirror.guild_id) as connection:
            await mirrors.remove(connection, mirror.id)
