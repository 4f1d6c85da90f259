"""What a match's events write beside its row: the daily caps, the seats and picks, invitations, and the results."""

from dataclasses import replace

from sqlalchemy.ext.asyncio import AsyncConnection

from bot.match.events import Answered, Ended, Event, Picked, SeatsChanged
from bot.match.state import Match, Pick, Playing
from bot.store import caps, invitations, matches, ratings, results


async def react(connection: AsyncConnection, match: Match, event: Event, now: float) -> Match:
    """Returns the match, with whatever is past a daily cap marked so."""
    if isinstance(event, SeatsChanged):
        return await save_seats(connection, match, now)
    if isinstance(event, Picked) and isinstance(match, Playing):
        return await save_pick(connection, match, event.pick)
    if isinstance(event, Answered) and event.accepted:
        await invitations.note_taken_up(connection, event.sender.id, event.member.id)
    elif isinstance(event, Answered):
        await invitations.note(connection, match.id, event.sender.id, event.member.id, now, declined=True)
    if isinstance(event, Ended) and match.occasion.counts:
        await results.add(connection, event.match, event.summary)
    return match


async def save_seats(connection: AsyncConnection, match: Match, now: float) -> Match:
    """Mark who is at the daily cap, and which pairs at the weekly. A lobby warns of it, and the deal makes it final."""
    at = match.dealt_at if isinstance(match, Playing) else now
    member_ids = [seat.member.id for seat in match.seats if seat.member]
    capped = await caps.players_at_daily_cap(connection, match.place.server_id, member_ids, at)
    seats = tuple(replace(seat, capped=bool(seat.member and seat.member.id in capped)) for seat in match.seats)
    match = match.with_header(seats=seats)
    # The seats are saved after this, so that the match does not count against itself.
    before, match = match, match.with_header(capped_pairs=await ratings.capped_pairs(connection, match, at))
    if match.header.capped_pairs != before.header.capped_pairs:
        await matches.save_capped_pairs(connection, match)
    await matches.save_seats(connection, match)
    return match


async def save_pick(connection: AsyncConnection, match: Playing, pick: Pick) -> Playing:
    capped = pick.capped or await caps.picker_at_daily_cap(connection, match.place.guild_id, pick.member.id, pick.at)
    marked = replace(pick, capped=capped)
    await matches.add_pick(connection, match, marked)
    return replace(match, picks=tuple(marked if each is pick else each for each in match.picks))
