"""A slow duel's ping, from when it is owed until Discord has it and its player has answered."""

from typing import NamedTuple

from bot.core import DAY_SECONDS, Change
from bot.match import slow
from bot.match.state import Match, Playing
from bot.match.turns import CHOOSE

FIRST_RETRY_SECONDS = 5 * 60
GIVE_UP_SECONDS = DAY_SECONDS
TABLE_CHECK_SECONDS = 60
TABLE_WAIT_SECONDS = 10 * 60
"""Longer than most matches of Tactics, and short enough for a follow-up's token to outlast it."""


class Owed(NamedTuple):
    """A ping, and the wait that it is for. The duel may move on while the ping is being sent."""

    stage: str
    before_reminder: bool
    seats: tuple[int, ...]


def owed(match: Match) -> Owed:
    return Owed(stage_of(match), slow.wait_of(match).remind, tuple(sorted(slow.wait_of(match).to_ping)))


def stage_of(match: Match) -> str:
    if isinstance(match, Playing):
        return f"round {match.story.game.rounds + 1}"
    return "challenge" if match.open else "end"


def is_current(match: Match, ping: Owed) -> bool:
    return (stage_of(match), slow.wait_of(match).remind) == (ping.stage, ping.before_reminder)


def clear_owed(match: Match, ping: Owed) -> Change[Match]:
    if not is_current(match, ping):
        return Change(match)
    wait = slow.wait_of(match)
    held = {seat: at for seat, at in wait.held.items() if seat not in ping.seats}
    return Change(slow.with_wait(match, to_ping=wait.to_ping.difference(ping.seats), held=held, put_off_at=None))


def note_delivered(match: Match, ping: Owed, member_ids: tuple[int, ...], message_id: int) -> Change[Match]:
    """Record that `message_id` pinged `member_ids`. The ping's other seats have switched their pings off."""
    match = clear_owed(match, ping).state
    if isinstance(match, Playing) and stage_of(match) == ping.stage:
        pinged = {seat for seat, member in match.people.items() if member.id in member_ids}
        match = slow.with_wait(
            match, unanswered=slow.wait_of(match).unanswered | pinged.intersection(CHOOSE.awaited(match))
        )
    match = match.with_header(pinged_in={**match.header.pinged_in, **dict.fromkeys(member_ids, message_id)})
    return forget_answered(match, message_id) or Change(match)


def unanswered_messages(match: Match) -> set[int]:
    """The messages that hold the ping of a player who has yet to choose. A newer message does not replace them."""
    waiting = {member.id for seat, member in match.people.items() if seat in slow.wait_of(match).unanswered}
    return {message_id for member_id, message_id in match.header.pinged_in.items() if member_id in waiting}


def forget_answered(match: Match, latest_id: int) -> Change[Match] | None:
    """Drop the older messages that can now be deleted."""
    staying = {latest_id, *unanswered_messages(match)}
    left = {member_id: message_id for member_id, message_id in match.header.pinged_in.items() if message_id in staying}
    return None if left == match.header.pinged_in else Change(match.with_header(pinged_in=left))


def seconds_put_off(match: Match, now: float) -> float:
    since = slow.wait_of(match).put_off_at
    return 0 if since is None else now - since


def retry_later(match: Match, ping: Owed, now: float, at_least: float) -> Change[Match] | None:
    """For a ping that Discord refused. The delay between retries doubles, and after a day the ping is dropped."""
    if (waited := seconds_put_off(match, now)) >= GIVE_UP_SECONDS:
        return clear_owed(match, ping)
    return put_off(match, ping, now, min(max(FIRST_RETRY_SECONDS, waited, at_least), GIVE_UP_SECONDS))


def put_off(match: Match, ping: Owed, now: float, seconds: float) -> Change[Match] | None:
    """Hold the ping back until a stored deadline, so that it needs no task and outlives a restart."""
    wait = slow.wait_of(match)
    if not is_current(match, ping) or not (seats := wait.to_ping.intersection(ping.seats)):
        return None
    held = {**wait.held, **dict.fromkeys(seats, now + seconds)}
    return Change(slow.with_wait(match, to_ping=wait.to_ping - seats, held=held, put_off_at=wait.put_off_at or now))
