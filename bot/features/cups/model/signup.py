"""Transitions of a sign-up, up to the draw."""

import hmac
from dataclasses import replace

from bot.core import Act, Change
from bot.features.cups.model.format import MODERATORS_MINUTES, MOST_ENTRANTS, MOST_MINUTES, field_size
from bot.features.cups.model.refusal import CupFull, CupReason, CupRefusal, NotOrganiser
from bot.features.cups.model.state import CalledOff, Cup, SignUp, Underway
from bot.match.state import Cause, Kind, Seat

OVERDUE_SECONDS = 30 * 60
"""A cup that would begin later than this is not held, since its crowd has gone."""


def check_minutes(minutes: int, *, moderates: bool) -> None:
    """A sign-up holds its channel, so only a moderator may have a long one."""
    if minutes > (MODERATORS_MINUTES if moderates else MOST_MINUTES):
        raise CupRefusal(CupReason.TOO_MANY_MINUTES)


def enter(cup: Cup, act: Act) -> SignUp:
    cup = require_sign_up(cup)
    if cup.number_of(act.by) is not None:
        raise CupRefusal(CupReason.ALREADY_ENTERED)
    if act.by.id in cup.header.removed:
        raise CupRefusal(CupReason.REMOVED)
    if len(cup.entrants) >= MOST_ENTRANTS[cup.setup.preset]:
        raise CupRefusal(CupFull(len(cup.entrants)))
    return cup.with_header(entrants=(*cup.entrants, Seat(Kind.PERSON, act.by)))


def leave(cup: Cup, act: Act) -> SignUp:
    if cup.open and cup.number_of(act.by) is None:
        raise CupRefusal(CupReason.NOT_ENTERED)
    cup, own = require_sign_up(cup), cup.number_of(act.by)
    return cup.with_header(entrants=tuple(seat for number, seat in enumerate(cup.entrants) if number != own))


def remove(cup: Cup, member_id: int) -> Change[Cup] | None:
    """A manager's removal of an entrant. After the draw their cards play on, since the heats are fixed."""
    others = tuple(seat for seat in cup.entrants if not seat.member or seat.member.id != member_id)
    if not cup.open or others == cup.entrants:
        return None
    entrants = others if isinstance(cup, SignUp) else cup.entrants
    return Change(cup.with_header(entrants=entrants, removed=cup.header.removed | {member_id}))


def start(cup: Cup, act: Act) -> Underway | CalledOff:
    cup = require_sign_up(cup)
    require_organiser(cup, act)
    if not cup.entrants:
        raise CupRefusal(CupReason.NOBODY_ENTERED)
    if cup.needs_more:
        raise CupRefusal(CupReason.TOO_FEW)
    return draw(cup, act.secret, act.at)


def cancel(cup: Cup, act: Act) -> CalledOff:
    cup = require_sign_up(cup)
    require_organiser(cup, act)
    return call_off(cup, Cause.ASKED if act.by.id == cup.header.host_id else Cause.MODERATOR, act.at)


def draw(cup: SignUp, secret: bytes, at: float) -> Underway | CalledOff:
    """Put the entrants in an order by lot. Each heat is a slice of that order."""
    if not cup.entrants:
        return call_off(cup, Cause.NO_PEOPLE, at)
    if cup.needs_more:
        return CalledOff(replace(cup.header, removed=frozenset()), cause=Cause.TOO_FEW, ended_at=at)
    size = field_size(len(cup.entrants))
    entrants = cup.entrants + (Seat(Kind.BOT),) * (size - len(cup.entrants))
    order = sorted(range(size), key=lambda number: hmac.digest(secret, number.to_bytes(2), "sha256"))
    return Underway(replace(cup.header, entrants=tuple(entrants[number] for number in order)))


def time_out(cup: SignUp, secret: bytes, at: float) -> Underway | CalledOff:
    return call_off(cup, Cause.OVERDUE, at) if at - cup.starts_at > OVERDUE_SECONDS else draw(cup, secret, at)


def call_off(cup: SignUp, cause: Cause, at: float) -> CalledOff:
    return CalledOff(replace(cup.header, entrants=(), removed=frozenset()), cause=cause, ended_at=at)


def require_open(cup: Cup) -> SignUp | Underway:
    if not isinstance(cup, SignUp | Underway):
        raise CupRefusal(CupReason.CUP_OVER)
    return cup


def require_sign_up(cup: Cup) -> SignUp:
    if isinstance(cup := require_open(cup), Underway):
        raise CupRefusal(CupReason.ALREADY_DRAWN)
    return cup


def is_organiser(cup: Cup, act: Act) -> bool:
    return act.by.id == cup.header.host_id or act.moderates


def require_organiser(cup: Cup, act: Act) -> None:
    if not is_organiser(cup, act):
        raise CupRefusal(NotOrganiser(cup.header.host_id))
