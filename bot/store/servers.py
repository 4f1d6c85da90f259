"""Queries on servers' settings."""

from collections.abc import Collection
from typing import Any
from zoneinfo import ZoneInfo

from sqlalchemy import Row, bindparam, insert, or_, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.match.setup import Setup
from bot.servers.state import Server
from bot.store.columns import from_json, read_or_none, readable, to_json
from bot.store.schema import servers

BY_ID = select(servers).where(servers.c.guild_id == bindparam("server"))


async def find(connection: AsyncConnection, guild_id: int) -> Server | None:
    row = (await connection.execute(BY_ID, {"server": guild_id})).first()
    if not row:
        return None
    # Each is set aside alone, since the next save would overwrite the other settings with their defaults.
    zone = read_or_none(row, read_zone, "the zone of server")
    defaults = read_or_none(row, lambda row: from_json(row.defaults, Setup), "the default setup of server")
    return Server(guild_id, row.season, defaults or Setup(), row.language, row.games_channel_id, row.pictures, zone)


def read_zone(row: Row[Any]) -> str | None:
    try:
        return ZoneInfo(row.zone).key if row.zone else None
    except (KeyError, OSError) as error:
        raise ValueError("it is unknown") from error


async def load(connection: AsyncConnection, guild_id: int) -> Server:
    return await find(connection, guild_id) or Server(guild_id)


async def ensure(connection: AsyncConnection, guild_id: int) -> Server:
    """Load the server, and insert its row if missing. The sweep finds a server's data only through that row."""
    if not (server := await find(connection, guild_id)):
        await save(connection, server := Server(guild_id))
    return server


async def save(connection: AsyncConnection, server: Server) -> None:
    columns = {
        "season": server.season,
        "defaults": to_json(server.defaults),
        "language": server.language,
        "games_channel_id": server.games_channel_id,
        "pictures": server.pictures,
        "zone": server.zone,
    }
    if not (await connection.execute(update(servers).where(servers.c.guild_id == server.guild_id), columns)).rowcount:
        await connection.execute(insert(servers), columns | {"guild_id": server.guild_id})


async def games_channels(connection: AsyncConnection) -> dict[int, int]:
    query = select(servers).where(servers.c.games_channel_id.is_not(None), readable(servers))
    return {row.guild_id: row.games_channel_id for row in await connection.execute(query)}


async def departures(connection: AsyncConnection, used_since: float) -> dict[int, float | None]:
    """Each server with data here, and when the bot left it, if it has. Those in use without the bot are left out."""
    unused = or_(servers.c.used_at.is_(None), servers.c.used_at < used_since)
    query = select(servers.c.guild_id, servers.c.left_at).where(unused)
    return {row.guild_id: row.left_at for row in await connection.execute(query)}


async def note_use_without_bot(connection: AsyncConnection, guild_id: int, at: float) -> None:
    await ensure(connection, guild_id)
    await connection.execute(update(servers).where(servers.c.guild_id == guild_id).values(used_at=at, left_at=None))


async def note_departure(connection: AsyncConnection, guild_ids: Collection[int], at: float | None) -> None:
    """Note when the bot left these servers, or with None that it is back."""
    for guild_id in guild_ids:
        await connection.execute(update(servers).where(servers.c.guild_id == guild_id).values(left_at=at, used_at=None))
