"""Transitions of a slow duel: a match of Tactics for two in which the second choice of a round reveals it."""

from dataclasses import dataclass
from typing import ClassVar, TypeVar

from bot.core import DAY_SECONDS, Act, Change, Member
from bot.features.duels.model.refusal import DuelReason, DuelRefusal
from bot.match import lobby, play, slow
from bot.match.owner import Owner
from bot.match.slow import end_wait, takes_card, void, wait_of, with_wait
from bot.match.state import BaseMatch, Cancelled, Cause, Finished, Kind, Lobby, Match, Playing, Seat
from bot.match.turns import CHOOSE
from bot.match.waits import SlowWait
from bot.rules.game import broken_off
from bot.rules.state import Outcome

CHALLENGE_DAYS = 3
DEFAULT_DAYS, MAX_DAYS = 2, 7
MAX_OPEN = 10
"""The most duels and sent challenges that a member may have open, in all servers together."""
PRESENT_SECONDS = 2 * 60
"""Whoever pressed this recently is probably still there, so their ping is held back for as long again."""
SAME_VISIT_SECONDS = 10
ROUNDS_TO_FORFEIT = 8
"""Until this many are played, giving up hands out no win, so that two friends cannot farm wins in seconds."""

M = TypeVar("M", bound=BaseMatch)


@dataclass(frozen=True, slots=True)
class Duellists(Owner):
    kind: ClassVar[str] = "duel"


def challenge(opened: Lobby, act: Act, opponent: Member | None, days: int, previous: Match | None) -> Change[Match]:
    """With no opponent, anyone may accept."""
    to_ping = frozenset({1} if opponent else ())
    wait = SlowWait(days, act.at, CHALLENGE_DAYS * DAY_SECONDS, pressed_at={0: act.at}, to_ping=to_ping)
    again = isinstance(previous, Finished) and previous.seat_of(act.by) is not None
    opened = opened.with_header(owner=Duellists(), wait=wait, rematch_of=previous.id if previous and again else None)
    return lobby.challenge(opened, act, opponent) if opponent else Change(opened)


def opponent_after(previous: Match, member: Member) -> Member | None:
    """Whom a button on that ended match challenges: the other player, or the host of a lobby that nobody joined."""
    others = [seat.member for seat in previous.seats if seat.member and seat.member.id != member.id]
    seated = previous.seat_of(member) is not None
    return others[0] if len(others) == 1 and (seated or isinstance(previous, Cancelled)) else None


def accept(match: Match, act: Act) -> Change[Match] | None:
    if not isinstance(match, Lobby):
        if match.open and match.seat_of(act.by) is None:
            raise DuelRefusal(DuelReason.TAKEN)
        return visit(match, act)
    if match.hosted_by(act.by):
        raise DuelRefusal(DuelReason.OWN_CHALLENGE)
    if match.challenge and match.seat_of(act.by) is None:
        raise DuelRefusal(DuelReason.NOT_CHALLENGED)
    seated = noting_press(match.with_header(seats=(match.seats[0], Seat(Kind.PERSON, act.by))), act)
    dealt, taken_up = lobby.seal(seated, act.secret, act.at), lobby.answered(match, act.by, accepted=True)
    return Change(next_round(play.require_play(dealt.state), act.at), dealt.events).after(*taken_up)


def accept_if_challenged(match: Match, act: Act) -> Change[Match] | None:
    return None if isinstance(match, Lobby) and match.hosted_by(act.by) else accept(match, act)


def decline(match: Match, act: Act) -> Change[Match] | None:
    if not isinstance(match, Lobby):
        return None
    if match.seat_of(act.by) is None or match.hosted_by(act.by):
        raise DuelRefusal(DuelReason.NOT_CHALLENGED)
    return lobby.cancel(end_wait(match), act)


def withdraw(match: Match, act: Act) -> Change[Match] | None:
    if not isinstance(match, Lobby):
        return None
    if not (match.hosted_by(act.by) or act.moderates):
        raise DuelRefusal(DuelReason.NOT_THE_SENDER)
    return lobby.close(end_wait(match), Cause.ASKED if match.hosted_by(act.by) else Cause.MODERATOR, act.at)


def close_private(match: Match, at: float) -> Change[Match] | None:
    """Close a challenge that the server has forced to be private."""
    return abandon(match.with_header(private=True), at, Cause.OFF_SCREEN) if isinstance(match, Lobby) else None


def visit(match: Match, act: Act) -> Change[Match] | None:
    """A player looks at the position, so no ping is needed for a while."""
    if not isinstance(match, Playing | Finished) or (seat := match.seat_of(act.by)) is None:
        return None
    wait = wait_of(match)
    if isinstance(match, Finished):
        return Change(without_ping(match, seat)) if seat in wait.to_ping or seat in wait.held else None
    if seat in wait.to_ping:
        match = with_wait(match, to_ping=wait.to_ping - {seat}, held={**wait.held, seat: act.at + PRESENT_SECONDS})
    elif act.at - wait.pressed_at.get(seat, 0) < SAME_VISIT_SECONDS:
        return None
    return Change(noting_press(match, act))


def choose(match: Match, act: Act, round_number: int, rank: int) -> Change[Match] | None:
    """A press for a round that is over only shows the position."""
    if not takes_card(match, act, round_number, rank):
        return visit(match, act)
    match, seat = play.require_player(match, act)
    match = without_ping(noting_press(slow.with_choice(match, seat, rank), act), seat)
    if CHOOSE.awaited(match):
        return Change(match)
    match = slow.reveal(match)
    return finish(match, None, act.at, seat) if match.story.game.outcome else Change(next_round(match, act.at))


def next_round(match: Playing, at: float) -> Playing:
    wait, awaited = wait_of(match), CHOOSE.awaited(match)
    held = {seat: at + PRESENT_SECONDS for seat in awaited if is_present(wait, seat, at)}
    to_ping, remind = frozenset(awaited) - held.keys(), not match.place.tokens_only
    renewed = SlowWait(wait.days, at, wait.days * DAY_SECONDS, 0, remind, wait.pressed_at, frozenset(to_ping), held)
    return match.with_header(wait=renewed)


def pass_time(match: Match, now: float, down_seconds: float) -> Change[Match] | None:
    """`down_seconds` is how much of the present wait the bot was down for."""
    if not isinstance(match, Lobby | Playing):
        return release_pings(match, now) if wait_of(match).held else None
    wait = wait_of(match := slow.give_back(match, down_seconds))
    if isinstance(match, Lobby):
        return lobby.close(end_wait(match), Cause.IDLE, now) if now >= wait.ends_at else release_pings(match, now)
    awaited = CHOOSE.awaited(match)
    if now >= wait.ends_at:
        match = with_wait(match, late=frozenset(awaited))
        if len(awaited) > 1 or not match.story.steps:
            return abandon(match, now, Cause.IDLE)
        return finish(match, broken_off(match.story.game, "time", 1 - awaited[0]), now)
    if wait.remind and now >= wait.reminder_at:
        return Change(with_wait(match, remind=False, to_ping=frozenset(awaited), held={}, put_off_at=None))
    return release_pings(match, now)


def release_pings(match: Match, now: float) -> Change[Match]:
    wait = wait_of(match)
    held = {seat: at for seat, at in wait.held.items() if at > now}
    return Change(with_wait(match, held=held, to_ping=wait.to_ping | (wait.held.keys() - held.keys())))


def abandon(match: Match, at: float, cause: Cause) -> Change[Match] | None:
    """End the duel through no one player's fault. The cards held decide, once both have played."""
    if not isinstance(match, Lobby | Playing):
        return None
    if isinstance(match, Playing) and match.story.steps:
        return finish(match, broken_off(match.story.game, "abandoned"), at)
    return void(match, at, Cause.UNPLAYED if isinstance(match, Playing) and cause is Cause.IDLE else cause)


def forfeit(match: Match, act: Act) -> Change[Match] | None:
    """End the duel of a member who is about to be erased."""
    if isinstance(match, Playing) and (seat := match.seat_of(act.by)) is not None:
        if match.story.game.rounds >= ROUNDS_TO_FORFEIT:
            return finish(match, broken_off(match.story.game, "forfeit", 1 - seat), act.at)
        seats = tuple(Seat(Kind.PERSON) if number == seat else each for number, each in enumerate(match.seats))
        return void(match.with_header(seats=seats), act.at, Cause.ERASED)
    others = tuple(seat for seat in match.seats if seat.member and seat.member.id != act.by.id)
    return abandon(match.with_header(seats=others), act.at, Cause.ASKED)


def resign(match: Match, act: Act) -> Change[Match] | None:
    """If the duel has ended meanwhile, the press only shows the result."""
    if not match.open:
        return visit(match, act)
    match, seat = require_may_resign(match, act)
    return slow.resign(match, seat, act.at, to_ping=frozenset({1 - seat}))


def think_of_resigning(match: Match, act: Act) -> Change[Match] | None:
    if match.open:
        require_may_resign(match, act)
    return visit(match, act)


def require_may_resign(match: Match, act: Act) -> tuple[Playing, int]:
    match, seat = play.require_player(match, act)
    if match.story.game.rounds < ROUNDS_TO_FORFEIT:
        raise DuelRefusal(DuelReason.TOO_EARLY_TO_RESIGN)
    return match, seat


def finish(match: Playing, early: Outcome | None, at: float, last_chooser: int | None = None) -> Change[Match]:
    """Whoever was waiting is pinged, however lately they pressed, since no later ping would bring them back."""
    told = range(len(match.seats)) if not early else () if early.end == "abandoned" else early.winners
    return slow.finish(match, early, at, frozenset(seat for seat in told if seat != last_chooser))


def without_ping(match: M, seat: int) -> M:
    wait = wait_of(match)
    held = {other: at for other, at in wait.held.items() if other != seat}
    return with_wait(match, to_ping=wait.to_ping - {seat}, held=held, unanswered=wait.unanswered - {seat})


def noting_press(match: M, act: Act) -> M:
    return with_wait(match, pressed_at={**wait_of(match).pressed_at, match.seat_of(act.by): act.at})


def is_present(wait: SlowWait, seat: int, at: float) -> bool:
    return seat in wait.pressed_at and at - wait.pressed_at[seat] < PRESENT_SECONDS
