"""Everything that deletes what members or servers have stored."""

from collections.abc import Collection

from sqlalchemy import and_, bindparam, case, delete, func, or_, select, union, update
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.core import DAY_SECONDS
from bot.match.state import Kind
from bot.match.waits import LISTED_DAYS
from bot.store import schema
from bot.store.matches import IS_SLOW
from bot.store.schema import (
    DECLINED,
    IS_OPEN,
    Status,
    cups,
    entrants,
    matches,
    picks,
    results,
    seats,
    solo_matches,
    standings,
)

BOARD_TABLES = (results, standings, schema.titles)
IN_OPEN_MATCH = select(matches.c.id).where(matches.c.id == seats.c.match_id, IS_OPEN).exists()


async def open_matches_of(connection: AsyncConnection, member_id: int, *kinds: Kind, slow: bool = False) -> list[int]:
    """The live matches, or else the slow ones, in which the member has a seat of these kinds."""
    theirs = select(seats.c.match_id).where(seats.c.member_id == member_id, seats.c.kind.in_(kinds))
    return sorted(await connection.scalars(theirs.where(IN_OPEN_MATCH.where(IS_SLOW if slow else ~IS_SLOW))))


async def erase_member(connection: AsyncConnection, member_id: int) -> dict[str, list[int]]:
    """Erase a member from every server, but for their `exclusions`.

    Returns the ids of the states that named them, by kind of repository.
    """
    named = union(*(select(table.c.match_id).where(table.c.member_id == member_id) for table in (seats, picks)))
    # First, so that a process which holds one of these in memory must load it again before it saves.
    await connection.execute(
        update(matches).where(IS_OPEN, matches.c.id.in_(named)).values(version=matches.c.version + 1, shown=False)
    )
    cup_ids = await erase_entrant(connection, member_id)
    await erase_league_player(connection, member_id=member_id)
    match_ids = list(await connection.scalars(named))
    await connection.execute(
        delete(seats).where(seats.c.member_id == member_id, seats.c.kind.in_((Kind.KEPT, DECLINED)))
    )
    await connection.execute(
        update(seats)
        .where(seats.c.member_id == member_id, ~IN_OPEN_MATCH)
        .values(member_id=None, name=None, username=None)
    )
    openers = (table.c.opener_id for table in (schema.mirrors, schema.invitations, schema.champion_roles))
    for column in (*openers, schema.champion_roles.c.member_id):
        await connection.execute(update(column.table).where(column == member_id).values({column: None}))
    # The tries go before the boards, so that a solve which is being counted has ended by then.
    tries = schema.puzzle_plays, schema.puzzle_entries, schema.puzzle_shares
    for table in (*tries, picks, schema.muted_members, schema.invitations, schema.solo_matches, *BOARD_TABLES):
        await connection.execute(delete(table).where(table.c.member_id == member_id))
    # After the seats and the tries, whose locks a review or a solve holds while it writes to these.
    for table in (schema.ladders, schema.accuracies, schema.feats):
        await connection.execute(delete(table).where(table.c.member_id == member_id))
    return {"match": match_ids, "cup": cup_ids}


async def erase_entrant(connection: AsyncConnection, member_id: int) -> list[int]:
    """They leave a sign-up. After a draw their place stays, and its cards play on without a name."""
    theirs = entrants.c.member_id == member_id
    naming = or_(cups.c.id.in_(select(entrants.c.cup_id).where(theirs)), cups.c.opener_id == member_id)
    # First, so that no draw, deal or title can copy their name behind the erasure.
    await connection.execute(update(cups).where(IS_OPEN, naming).values(version=cups.c.version + 1, shown=False))
    cup_ids = list(await connection.scalars(select(cups.c.id).where(naming)))
    sign_ups = select(cups.c.id).where(IS_OPEN, cups.c.status == Status.LOBBY)
    await connection.execute(delete(entrants).where(theirs, entrants.c.cup_id.in_(sign_ups)))
    await connection.execute(update(entrants).where(theirs).values(member_id=None, name=None, username=None))
    for column in (cups.c.opener_id, cups.c.member_id):
        await connection.execute(update(cups).where(column == member_id).values({column: None}))
    return cup_ids


async def take_out_of_leagues(connection: AsyncConnection, **whom: int) -> None:
    """`whom` is a `member_id`, and perhaps a `guild_id`. They lose their entry, and are out of a league in play."""
    players, playing = schema.league_players, select(schema.leagues.c.guild_id).filter_by(stage=Status.PLAYING)
    out_in = func.coalesce(players.c.out_in, case((players.c.guild_id.in_(playing), 0)))
    # This locks their place in a past league too. A start locks that before the entries, and the two could deadlock.
    await connection.execute(update(players).filter_by(**whom).values(out_in=out_in))
    await connection.execute(delete(schema.league_entries).filter_by(**whom))


async def erase_league_player(connection: AsyncConnection, **whom: int) -> None:
    """Their place in the table stays, without a name."""
    await take_out_of_leagues(connection, **whom)
    theirs = update(schema.league_players).filter_by(**whom)
    await connection.execute(theirs.values(member_id=None, name=None, username=None))


async def is_on_boards(connection: AsyncConnection, guild_id: int, member_id: int) -> bool:
    tables = (*BOARD_TABLES, cups, schema.league_players)
    rows = (select(t.c.member_id).where(t.c.guild_id == guild_id, t.c.member_id == member_id) for t in tables)
    return await connection.scalar(union(*rows)) is not None


async def take_off_boards(connection: AsyncConnection, guild_id: int, member_id: int) -> None:
    await erase_league_player(connection, guild_id=guild_id, member_id=member_id)
    await connection.execute(
        update(schema.puzzle_entries).filter_by(guild_id=guild_id, member_id=member_id).values(tries=None)
    )
    for table in BOARD_TABLES:
        await connection.execute(delete(table).where(table.c.guild_id == guild_id, table.c.member_id == member_id))
    titles = update(cups).where(cups.c.guild_id == guild_id, cups.c.member_id == member_id)
    await connection.execute(titles.values(member_id=None))


async def erase_server(connection: AsyncConnection, guild_id: int) -> None:
    # By match, since a search of these for the server would read every other server's history too.
    own = matches.c.guild_id == guild_id, ~matches.c.personal
    theirs = select(matches.c.id).where(*own)
    for table in (seats, picks, results):
        await connection.execute(delete(table).where(table.c.match_id.in_(theirs)))
    their_cups = select(cups.c.id).where(cups.c.guild_id == guild_id)
    await connection.execute(delete(entrants).where(entrants.c.cup_id.in_(their_cups)))
    # A match that only a member's own install reaches is no business of the server's, and goes on.
    personal = select(matches.c.id).where(matches.c.guild_id == guild_id, matches.c.personal)
    for table in (schema.holders, schema.deadlines):
        await connection.execute(delete(table).where(table.c.guild_id == guild_id, table.c.subject.not_in(personal)))
    await connection.execute(delete(matches).where(*own))
    # Every other table that names the server, so that none can be missed. The boards are locked last, as elsewhere.
    done, last = (
        {matches, seats, picks, results, entrants, schema.holders, schema.deadlines},
        (standings, schema.titles, schema.servers),
    )
    others = (
        table for table in schema.metadata.tables.values() if "guild_id" in table.c and table not in {*done, *last}
    )
    for table in (*others, *last):
        await connection.execute(delete(table).where(table.c.guild_id == guild_id))


async def expired_matches(connection: AsyncConnection, *, cancelled_before: float, personal_before: float) -> list[int]:
    """Reads every match, so keep it out of a transaction that tables wait for."""
    # Only a slow match is cancelled after its deal.
    listed = and_(matches.c.dealt_at.is_not(None), matches.c.ended_at >= cancelled_before - LISTED_DAYS * DAY_SECONDS)
    cancelled = and_(matches.c.status == Status.CANCELLED, matches.c.ended_at < cancelled_before, ~listed)
    # A match that was set aside has no end.
    ended_at = func.coalesce(matches.c.ended_at, matches.c.touched_at)
    personal = and_(
        matches.c.personal, matches.c.status.not_in((Status.LOBBY, Status.PLAYING)), ended_at < personal_before
    )
    return list(await connection.scalars(select(matches.c.id).where(matches.c.shown, or_(cancelled, personal))))


async def drop_matches(connection: AsyncConnection, match_ids: Collection[int]) -> None:
    if dropped := [{"dropped": match_id} for match_id in match_ids]:
        for column in (seats.c.match_id, picks.c.match_id, results.c.match_id, solo_matches.c.match_id, matches.c.id):
            await connection.execute(delete(column.table).where(column == bindparam("dropped")), dropped)


async def drop_lapsed_invitations(connection: AsyncConnection, now: float) -> None:
    await connection.execute(delete(schema.invitations).where(schema.invitations.c.until <= now))


async def drop_past_periods(connection: AsyncConnection, month: str, week: str) -> None:
    """Keep that month and that week, and any later ones."""
    period = standings.c.period
    past = or_(and_(period.like("____-__"), period < month), and_(period.like("____-W__"), period < week))
    await connection.execute(delete(standings).where(past))
