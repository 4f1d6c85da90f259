"""Queries on cups, with their entrants."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from sqlalchemy import and_, delete, func, insert, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.boards.ranking import Standing
from bot.boards.titles import Title, TitleKind
from bot.core import DAY_SECONDS, Member, Saved
from bot.features.cups.model.state import Cup, Drawn, Won
from bot.features.cups.store import cup_rows
from bot.match.state import Pick
from bot.rules.options import MAX_SEATS
from bot.store import titles
from bot.store.exclusions import not_excluded
from bot.store.match_rows import read_member, read_pick
from bot.store.results import update_totals
from bot.store.schema import Status, cups, entrants, picks, seats
from bot.store.states import StateTable

TABLE = StateTable(
    cups, shown_columns=lambda shown: {"edition": shown.milestone, "pinged_role_id": shown.pinged_role_id}
)


async def load(connection: AsyncConnection, cup_id: int) -> Saved[Cup] | None:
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


async def add(connection: AsyncConnection, cup: Cup) -> None:
    await connection.execute(insert(cups), cup_rows.new_row(cup))


async def save(connection: AsyncConnection, cup: Cup, before: Cup) -> None:
    await TABLE.save(connection, cup, cup_rows.changed_row(cup))
    same_removed = cup.header.removed == before.header.removed
    if same_removed and cup.entrants == before.entrants:
        return
    rows = cup_rows.entrant_rows(cup)
    if same_removed and cup.entrants[:-1] == before.entrants:
        # A crowd enters at once, so each writes one row. An erasure may have left a gap in the numbers.
        after_last = select(func.coalesce(func.max(entrants.c.number) + 1, 0)).where(entrants.c.cup_id == cup.id)
        await connection.execute(insert(entrants).values(rows[-1] | {"number": after_last.scalar_subquery()}))
        return
    await connection.execute(delete(entrants).where(entrants.c.cup_id == cup.id))
    if rows:
        await connection.execute(insert(entrants), rows)


async def title_holder(connection: AsyncConnection, guild_id: int) -> Member | None:
    """Who won the server's latest title, unless they have been erased, taken off its boards or excluded."""
    champion = and_(entrants.c.cup_id == cups.c.id, entrants.c.member_id == cups.c.member_id, not_excluded(cups))
    query = (
        select(entrants)
        .outerjoin_from(cups, entrants, champion)
        .where(cups.c.guild_id == guild_id, cups.c.status == Status.FINISHED, ~cups.c.practice)
        .order_by(cups.c.ended_at.desc(), cups.c.id.desc())
    )
    row = (await connection.execute(query.limit(1))).first()
    return read_member(row) if row else None


async def picks_in(connection: AsyncConnection, cup: Drawn) -> dict[int, list[Pick]]:
    """The predictions on the cup's matches, by match id, without those of excluded members."""
    found = defaultdict(list)
    query = select(picks).where(picks.c.match_id.in_([bout.match_id for bout in cup.bouts]), not_excluded(picks))
    for row in await connection.execute(query.order_by(picks.c.at)):
        found[row.match_id].append(read_pick(row, MAX_SEATS))
    return found


async def add_title(connection: AsyncConnection, cup: Won) -> None:
    """The champion enters the hall of fame. The board counts only those whose final was within the daily cap."""
    if cup.titled:
        await titles.add(connection, cup.place.guild_id, Title(TitleKind.CUP, cup.id, cup.ended_at), cup.titled)
    final = next(bout for bout in cup.bouts if bout.heat == cup.final)
    within_cap = select(seats.c.member_id).where(seats.c.match_id == final.match_id, ~seats.c.capped)
    counted = set(await connection.scalars(within_cap)) - cup.header.removed
    finalists = [member for each in cup.finalists if (member := cup.entrants[each].member) and member.id in counted]

    def after(before: dict[int, Standing]) -> list[Standing]:
        totals = {each: before.get(each.id) or Standing(each.id, each.name, each.username) for each in finalists}
        return [
            replace(old, finals=old.finals + 1, titles=old.titles + (each == cup.titled))
            for each, old in totals.items()
        ]

    if finalists:
        await update_totals(connection, cup.place.guild_id, [member.id for member in finalists], cup.ended_at, after)


async def drop_cancelled(connection: AsyncConnection, now: float) -> None:
    """After a day."""
    old = cups.c.status == Status.CANCELLED, cups.c.shown, cups.c.ended_at < now - DAY_SECONDS
    await connection.execute(delete(entrants).where(entrants.c.cup_id.in_(select(cups.c.id).where(*old))))
    await connection.execute(delete(cups).where(*old))
