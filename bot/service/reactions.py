"""What else a change does in its own transaction: the daily caps, the seats and picks, the results, and its cup."""

from dataclasses import replace

from sqlalchemy.ext.asyncio import AsyncConnection

from bot.cup import heats
from bot.cup.state import Cup, Underway
from bot.match.events import Change, Ended, Event, Picked, SeatsChanged
from bot.match.state import Match, Pick, Playing
from bot.service import cup_writer
from bot.store import caps, matches, results


async def react(connection: AsyncConnection, match: Match, event: Event, now: float) -> Match:
    """Returns the match, with whatever is past a daily cap marked so."""
    if isinstance(event, SeatsChanged):
        return await save_seats(connection, match, now)
    if isinstance(event, Picked) and isinstance(match, Playing):
        return await save_pick(connection, match, event.pick)
    if isinstance(event, Ended) and not match.play_off:
        await results.add(connection, event.match, event.summary)
    return match


async def advance_cup(connection: AsyncConnection, change: Change) -> Cup | None:
    """If the change ends a cup's live match, the cup after it."""
    ended = next((event for event in change.events if isinstance(event, Ended)), None)
    if not ended or not (heat := ended.match.heat):
        return None
    cup = await cup_writer.locked(connection, heat.cup_id)
    if not isinstance(cup, Underway) or not cup.live or cup.live.match_id != ended.match.id:
        return None
    after = heats.settle(cup, ended.summary.outcome.winners, ended.summary.biggest, ended.match.ended_at)
    return await cup_writer.save(connection, after, cup)


async def save_seats(connection: AsyncConnection, match: Match, now: float) -> Match:
    """Mark who is at the daily cap. A lobby shows that as a warning, and the marks made at the deal are final."""
    at = match.dealt_at if isinstance(match, Playing) else now
    member_ids = [seat.member.id for seat in match.seats if seat.member]
    capped = await caps.players_at_daily_cap(connection, match.place.server_id, member_ids, at)
    seats = tuple(replace(seat, capped=bool(seat.member and seat.member.id in capped)) for seat in match.seats)
    match = replace(match, seats=seats)
    await matches.save_seats(connection, match)
    return match


async def save_pick(connection: AsyncConnection, match: Playing, pick: Pick) -> Playing:
    capped = pick.capped or await caps.picker_at_daily_cap(connection, match.place.guild_id, pick.member.id, pick.at)
    marked = replace(pick, capped=capped)
    await matches.add_pick(connection, match, marked)
    return replace(match, picks=tuple(marked if each is pick else each for each in match.picks))
