"""Queries on cups, with their entrants."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from sqlalchemy import and_, delete, insert, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.cup.shown import Edition, SavedCup
from bot.cup.state import Cup, Drawn, SignUp
from bot.match.shown import Shown
from bot.match.state import Member, Pick
from bot.rules.options import MAX_SEATS
from bot.store import cup_rows
from bot.store.columns import posting_columns
from bot.store.match_rows import read_member, read_pick
from bot.store.schema import IS_OPEN, NOT_SHOWN, Status, cups, entrants, picks


async def load(connection: AsyncConnection, cup_id: int) -> SavedCup | None:
    """Raises `Damaged`."""
    # One statement, so that a reader cannot get the entrants of another version.
    entrant = (entrants.c.kind, entrants.c.member_id, entrants.c.name, entrants.c.username)
    query = (
        select(*(column for column in cups.c if column is not cups.c.member_id), *entrant)
        .outerjoin_from(cups, entrants, entrants.c.cup_id == cups.c.id)
        .where(cups.c.id == cup_id, cups.c.status != Status.SET_ASIDE)
    )
    rows: Sequence[Any] = (await connection.execute(query.order_by(entrants.c.number))).all()
    return cup_rows.read_cup(rows[0], [row for row in rows if row.kind]) if rows else None


async def lock(connection: AsyncConnection, cup_id: int) -> bool:
    """Keep others from changing the cup until this transaction ends. Returns whether it is stored."""
    # SQLite has no other way to lock before it reads.
    return bool((await connection.execute(update(cups).where(cups.c.id == cup_id).values(id=cup_id))).rowcount)


async def add(connection: AsyncConnection, cup: SignUp) -> None:
    await connection.execute(insert(cups), cup_rows.new_row(cup))


async def save(connection: AsyncConnection, cup: Cup, before: Cup) -> None:
    """`before` must have been loaded under `lock`."""
    await connection.execute(update(cups).where(cups.c.id == cup.id), cup_rows.changed_row(cup))
    if cup.entrants != before.entrants:
        await connection.execute(delete(entrants).where(entrants.c.cup_id == cup.id))
        if cup.entrants:
            await connection.execute(insert(entrants), cup_rows.entrant_rows(cup))


async def save_shown(connection: AsyncConnection, cup_id: int, shown: Shown, edition: Edition) -> None:
    """A cup that has changed since stays marked as not shown."""
    noted = update(cups).where(cups.c.id == cup_id).values(shown=cups.c.version == shown.version, edition=edition)
    await connection.execute(noted.values(posting_columns(shown.posting)))


async def set_aside(connection: AsyncConnection, cup_id: int) -> None:
    """Free the channel, and keep the rows for whoever looks into it."""
    await connection.execute(update(cups).where(cups.c.id == cup_id).values(status=Status.SET_ASIDE, shown=True))


async def open_in(connection: AsyncConnection, guild_id: int, channel_id: int | None = None) -> list[int]:
    """The open cups of a channel, or of a whole server."""
    query = select(cups.c.id).where(IS_OPEN, cups.c.guild_id == guild_id)
    return sorted(await connection.scalars(query.where(cups.c.channel_id == channel_id) if channel_id else query))


async def unsettled(connection: AsyncConnection) -> dict[int, int]:
    """Each cup that has something left to do or to show, with its server."""
    query = select(cups.c.id, cups.c.guild_id)
    found = [row for which in (IS_OPEN, NOT_SHOWN) for row in await connection.execute(query.where(which))]
    return {row.id: row.guild_id for row in found}


async def holder(connection: AsyncConnection, guild_id: int) -> Member | None:
    """Who won the server's latest title, unless they have been erased or taken off its boards."""
    champion = and_(entrants.c.cup_id == cups.c.id, entrants.c.member_id == cups.c.member_id)
    query = (
        select(entrants)
        .outerjoin_from(cups, entrants, champion)
        .where(cups.c.guild_id == guild_id, cups.c.status == Status.FINISHED, ~cups.c.practice)
        .order_by(cups.c.ended_at.desc(), cups.c.id.desc())
    )
    row = (await connection.execute(query.limit(1))).first()
    return read_member(row) if row else None


async def picks_in(connection: AsyncConnection, cup: Drawn) -> dict[int, list[Pick]]:
    """By match."""
    found = defaultdict(list)
    query = select(picks).where(picks.c.match_id.in_([bout.match_id for bout in cup.bouts])).order_by(picks.c.at)
    for row in await connection.execute(query):
        found[row.match_id].append(read_pick(row, MAX_SEATS))
    return found
