"""Queries on weekly cups."""

from dataclasses import asdict

from sqlalchemy import and_, delete, insert, or_, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.servers.cup_night import EMPTY_WEEKS, CupNight
from bot.store.schema import cup_nights


async def find(connection: AsyncConnection, guild_id: int) -> CupNight | None:
    row = (await connection.execute(select(cup_nights).where(cup_nights.c.guild_id == guild_id))).first()
    return CupNight(**row._asdict()) if row else None


async def pending(connection: AsyncConnection, now: float) -> list[CupNight]:
    """Those that are due, or have a cup to count."""
    night = cup_nights.c
    due = and_(night.enabled, night.empty_weeks < EMPTY_WEEKS, night.next_at <= now)
    rows = await connection.execute(select(cup_nights).where(or_(due, night.last_cup_id.is_not(None))))
    return [CupNight(**row._asdict()) for row in rows]


async def save(connection: AsyncConnection, night: CupNight) -> None:
    await connection.execute(delete(cup_nights).where(cup_nights.c.guild_id == night.guild_id))
    await connection.execute(insert(cup_nights), asdict(night))


async def replace(connection: AsyncConnection, seen: CupNight, night: CupNight) -> bool:
    """Save it, unless a manager or another process has changed it since it was seen."""
    same = (cup_nights.c[name] == value for name, value in asdict(seen).items())
    return bool((await connection.execute(update(cup_nights).where(*same), asdict(night))).rowcount)
