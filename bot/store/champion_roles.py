"""Queries on champions' roles."""

from dataclasses import asdict
from typing import NamedTuple

from sqlalchemy import and_, delete, exists, insert, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.servers.champion_role import ChampionRole
from bot.store.schema import Status, champion_roles, cups


class Title(NamedTuple):
    """One that earns a role which has not passed yet."""

    guild_id: int
    channel_id: int
    language: str
    member_id: int | None
    """None if the champion has been erased or taken off the boards."""
    ended_at: float


async def find(connection: AsyncConnection, guild_id: int) -> ChampionRole | None:
    row = (await connection.execute(select(champion_roles).where(champion_roles.c.guild_id == guild_id))).first()
    return ChampionRole(**row._asdict()) if row else None


async def held_by(connection: AsyncConnection, member_id: int) -> list[ChampionRole]:
    rows = await connection.execute(select(champion_roles).where(champion_roles.c.member_id == member_id))
    return [ChampionRole(**row._asdict()) for row in rows]


async def save(connection: AsyncConnection, guild_id: int, chosen: ChampionRole | None) -> None:
    await connection.execute(delete(champion_roles).where(champion_roles.c.guild_id == guild_id))
    if chosen:
        await connection.execute(insert(champion_roles), asdict(chosen))


async def note(connection: AsyncConnection, guild_id: int, **columns: float | None) -> None:
    await connection.execute(update(champion_roles).where(champion_roles.c.guild_id == guild_id), columns)


async def claim(connection: AsyncConnection, role_id: int, title: Title) -> bool:
    """Note the champion as the holder, unless they have been erased or the role has been changed since."""
    still_theirs = exists().where(*(cups.c[name] == value for name, value in title._asdict().items()))
    same_role = champion_roles.c.guild_id == title.guild_id, champion_roles.c.role_id == role_id
    noted = update(champion_roles).where(*same_role, still_theirs).values(member_id=title.member_id)
    return bool((await connection.execute(noted)).rowcount)


async def new_titles(connection: AsyncConnection) -> list[Title]:
    """The latest in each server."""
    since = and_(cups.c.guild_id == champion_roles.c.guild_id, cups.c.ended_at > champion_roles.c.settled_at)
    query = select(*(cups.c[name] for name in Title._fields)).join_from(champion_roles, cups, since)
    query = query.where(cups.c.official, cups.c.status == Status.FINISHED, ~cups.c.practice)
    rows = await connection.execute(query.order_by(cups.c.ended_at))
    return list({row.guild_id: Title(*row) for row in rows}.values())
