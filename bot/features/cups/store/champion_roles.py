"""Queries on champions' roles."""

from collections.abc import Collection
from dataclasses import asdict, replace
from math import nextafter
from types import SimpleNamespace
from typing import Any, NamedTuple

import msgspec
from sqlalchemy import Row, delete, exists, insert, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.features.cups.model.champion_role import ChampionRole
from bot.store.columns import from_json, read_or_none, readable, to_json
from bot.store.exclusions import not_excluded
from bot.store.schema import Status, champion_roles, cups


class CupTitle(NamedTuple):
    """A won cup whose champion has yet to be given the role."""

    guild_id: int
    channel_id: int
    language: str
    member_id: int | None
    """None if the champion has been erased or taken off the boards."""
    ended_at: float


async def find(connection: AsyncConnection, guild_id: int) -> ChampionRole | None:
    return read((await connection.execute(select(champion_roles).where(champion_roles.c.guild_id == guild_id))).first())


async def held_by(connection: AsyncConnection, member_id: int) -> list[ChampionRole]:
    rows = await connection.execute(select(champion_roles).where(champion_roles.c.member_id == member_id))
    return list(filter(None, map(read, rows)))


def read(row: Row[Any] | None) -> ChampionRole | None:
    def convert(row: Row[Any]) -> ChampionRole:
        checked = row.checked and from_json(row.checked, frozenset[int])
        return msgspec.convert(
            SimpleNamespace(**row._asdict() | {"checked": checked}), ChampionRole, from_attributes=True
        )

    return read_or_none(row, convert, "the champion's role of server")


async def choose(
    connection: AsyncConnection,
    guild_id: int,
    role_id: int | None,
    manager_id: int,
    at: float,
    checked: Collection[int] = (),
) -> ChampionRole | None:
    """Choosing the same role again keeps its holder, and any title that still waits for it."""
    old = await find(connection, guild_id)
    await connection.execute(delete(champion_roles).where(champion_roles.c.guild_id == guild_id))
    if not role_id:
        return None
    kept = old if old and old.role_id == role_id else ChampionRole(guild_id, role_id, manager_id, at)
    chosen = replace(kept, opener_id=manager_id, checked=frozenset(checked))
    await connection.execute(insert(champion_roles), asdict(chosen) | {"checked": to_json(sorted(checked))})
    return chosen


async def update_columns(connection: AsyncConnection, guild_id: int, **columns: float | None) -> None:
    await connection.execute(update(champion_roles).where(champion_roles.c.guild_id == guild_id), columns)


async def claim(connection: AsyncConnection, role_id: int, title: CupTitle) -> bool:
    """Store the champion as the holder, unless they have since been erased or excluded, or the role has changed."""
    still_theirs = exists().where(
        *(cups.c[name] == getattr(title, name) for name in ("guild_id", "member_id", "ended_at")), not_excluded(cups)
    )
    same_role = champion_roles.c.guild_id == title.guild_id, champion_roles.c.role_id == role_id
    noted = update(champion_roles).where(*same_role, still_theirs).values(member_id=title.member_id)
    return bool((await connection.execute(noted)).rowcount)


async def new_title(connection: AsyncConnection, chosen: ChampionRole) -> CupTitle | None:
    """The server's latest title, if it was won since the role last changed hands."""
    query = select(*(cups.c[name] for name in CupTitle._fields)).where(
        cups.c.guild_id == chosen.guild_id,
        cups.c.ended_at > chosen.settled_at,
        cups.c.official,
        cups.c.status == Status.FINISHED,
        ~cups.c.practice,
        readable(cups),
    )
    row = (await connection.execute(query.order_by(cups.c.ended_at.desc()).limit(1))).first()
    return CupTitle(*row) if row else None


async def owe_again(connection: AsyncConnection, guild_id: int, member_id: int) -> bool:
    """If the role last changed hands for this member's title, make that title new again."""
    chosen = await find(connection, guild_id)
    theirs = select(cups.c.id).filter_by(guild_id=guild_id, member_id=member_id)
    if not (chosen and await connection.scalar(theirs.filter_by(ended_at=chosen.settled_at))):
        return False
    await update_columns(connection, guild_id, settled_at=nextafter(chosen.settled_at, 0))
    return True
