"""What a match's events write beside its row: seats and picks with their daily caps, invitations, results and stars."""

from dataclasses import replace

from sqlalchemy.ext.asyncio import AsyncConnection

from bot.clock import Clock
from bot.core import Change
from bot.match.events import Answered, Ended, Picked, SeatsChanged
from bot.match.state import Match, Playing
from bot.store import caps, exclusions, invitations, ladder, matches, ratings, results


async def save_seats(clock: Clock, connection: AsyncConnection, change: Change[Match]) -> Match | None:
    if not change.events_of(SeatsChanged):
        return None
    match = await mark_excluded(connection, change.state)
    if match.owner.capped:
        match = await mark_caps(connection, match, match.dealt_at if isinstance(match, Playing) else clock.now())
    await matches.save_seats(connection, match)
    return match


async def mark_caps(connection: AsyncConnection, match: Match, at: float) -> Match:
    """Mark who is at the daily cap, and which pairs at the weekly. A lobby warns of it, and the deal makes it final."""
    member_ids = [seat.member.id for seat in match.seats if seat.member]
    capped = await caps.players_at_daily_cap(connection, match.place.server_id, member_ids, at)
    seats = tuple(replace(seat, capped=bool(seat.member and seat.member.id in capped)) for seat in match.seats)
    match = match.with_header(seats=seats)
    # The seats are saved after this, so that the match does not count against itself.
    before, match = match, match.with_header(capped_pairs=await ratings.capped_pairs(connection, match, at))
    if match.header.capped_pairs != before.header.capped_pairs:
        await matches.save_capped_pairs(connection, match)
    return match


async def mark_excluded(connection: AsyncConnection, match: Match) -> Match:
    """A lobby warns of this, and the deal makes it final."""
    member_ids = [seat.member.id for seat in match.seats if seat.member]
    excluded = await exclusions.among(connection, match.place.server_id, member_ids)
    seats = (replace(seat, excluded=bool(seat.member and seat.member.id in excluded)) for seat in match.seats)
    return match.with_header(seats=tuple(seats))


async def save_picks(connection: AsyncConnection, change: Change[Match]) -> Match:
    match = change.state
    for pick in (event.pick for event in change.events_of(Picked)):
        assert isinstance(match, Playing)
        guild_id, member_id = match.place.server_id, pick.member.id
        excluded = await exclusions.is_excluded(connection, guild_id, member_id)
        capped = pick.capped or excluded or await caps.picker_at_daily_cap(connection, guild_id, member_id, pick.at)
        marked = replace(pick, capped=capped, excluded=excluded)
        await matches.add_pick(connection, match, marked)
        match = replace(match, picks=tuple(marked if each is pick else each for each in match.picks))
    return match


async def note_answers(clock: Clock, connection: AsyncConnection, change: Change[Match]) -> None:
    for answer in change.events_of(Answered):
        people = answer.sender.id, answer.member.id
        if answer.accepted:
            await invitations.note_taken_up(connection, *people)
        else:
            await invitations.note(connection, change.state.id, *people, clock.now(), declined=True)


async def add_results(connection: AsyncConnection, change: Change[Match]) -> None:
    for ended in change.events_of(Ended):
        if ended.match.owner.counts:
            await results.add(connection, ended.match, ended.summary)


async def add_to_ladder(connection: AsyncConnection, change: Change[Match]) -> None:
    for ended in change.events_of(Ended):
        await ladder.add(connection, ended.match)
