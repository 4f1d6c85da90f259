"""Finding slow duels by their people."""

from collections.abc import Collection

from sqlalchemy import ColumnElement, and_, select, true
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.core import Place
from bot.features.duels.model.duel import Duellists
from bot.match.state import Kind
from bot.store.schema import DECLINED, IS_OPEN, IS_OPEN_CHALLENGE, matches, seats

IS_DUEL = matches.c.owner_kind == Duellists.kind
MOST_CHALLENGES = 50
"""Of a server's open challenges, only this many of the oldest are looked at."""

own, other = seats.c, seats.alias().c


def near(place: Place) -> ColumnElement[bool]:
    """In the same server, or the same chat where no server's boards apply."""
    same = matches.c.channel_id == place.channel_id if place.personal else ~matches.c.personal
    return and_(matches.c.guild_id == place.guild_id, same)


def of_a_duel(*conditions: ColumnElement[bool]) -> ColumnElement[bool]:
    """For a query on seats. As a join, it could be answered by reading every open duel instead of a member's seats."""
    return select(matches.c.id).where(matches.c.id == own.match_id, IS_DUEL, *conditions).exists()


def with_seat(member_id: int, *kinds: str) -> ColumnElement[bool]:
    return (
        select(other.number)
        .where(other.match_id == own.match_id, other.member_id + 0 == member_id, other.kind.in_(kinds))
        .exists()
    )


async def ids_of_member(
    connection: AsyncConnection, member_id: int, kinds: Collection[str], *where: ColumnElement[bool]
) -> list[int]:
    query = select(own.match_id).where(own.member_id == member_id, own.kind.in_(kinds), *where)
    return sorted(await connection.scalars(query))


async def open_of(connection: AsyncConnection, member_id: int, *kinds: Kind, place: Place | None = None) -> list[int]:
    """The open duels in which the member has a seat of these kinds, near `place` if one is given."""
    return await ids_of_member(connection, member_id, kinds, of_a_duel(and_(IS_OPEN), near(place) if place else true()))


async def ended_since(connection: AsyncConnection, member_id: int, place: Place, since: float) -> list[int]:
    """The ended duels that were dealt, with or without a result. The latest to end is first."""
    ended = matches.c.dealt_at.is_not(None), matches.c.ended_at >= since
    ids = await ids_of_member(connection, member_id, [Kind.PERSON], of_a_duel(near(place), *ended))
    query = select(matches.c.id).where(matches.c.id.in_(ids)).order_by(matches.c.ended_at.desc(), matches.c.id.desc())
    return list(await connection.scalars(query))


async def open_to_anyone(connection: AsyncConnection, member_id: int, place: Place) -> list[int]:
    return await ids_of_member(connection, member_id, [Kind.PERSON], of_a_duel(and_(IS_OPEN_CHALLENGE), near(place)))


async def open_between(connection: AsyncConnection, one: int, another: int, place: Place) -> list[int]:
    kinds = Kind.PERSON, Kind.KEPT
    return await ids_of_member(
        connection, one, kinds, of_a_duel(and_(IS_OPEN), near(place)), with_seat(another, *kinds)
    )


async def declined_at(connection: AsyncConnection, sender: int, opponent: int) -> float | None:
    """When the opponent last declined the sender, as far as that is still stored."""
    declined = await ids_of_member(connection, opponent, [DECLINED], of_a_duel(), with_seat(sender, Kind.PERSON))
    return max(await connection.scalars(select(matches.c.ended_at).where(matches.c.id.in_(declined))), default=None)


async def open_challenges(connection: AsyncConnection, place: Place, member_id: int) -> dict[int, int]:
    """Each one's channel, by match id. Leaves out the member's own, and those of anyone they already duel here."""
    seated = await open_of(connection, member_id, Kind.PERSON, Kind.KEPT, place=place)
    rivals = select(other.member_id).where(other.match_id.in_(seated), other.member_id.is_not(None))
    sender = select(own.member_id).where(own.match_id == matches.c.id).scalar_subquery()
    query = select(matches.c.id, matches.c.channel_id).where(IS_OPEN_CHALLENGE, near(place), sender.not_in(rivals))
    rows = await connection.execute(query.order_by(matches.c.id).limit(MOST_CHALLENGES))
    return {row.id: row.channel_id for row in rows}
