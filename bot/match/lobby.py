"""Transitions of a lobby, from its opening to the deal."""

from dataclasses import replace

from bot.match import story
from bot.match.refusal import Reason, Refusal
from bot.match.setup import Preset, Setup
from bot.match.state import Act, Cause, Kind, Match, Member, Place, Seat, Status
from bot.rules.deal import Deal, dealt_cards
from bot.rules.options import MAX_SEATS

IDLE_SECONDS = 10 * 60
HOST_ONLY_SECONDS = 60


def open_lobby(match_id: int, place: Place, setup: Setup, act: Act) -> Match:
    return Match(match_id, place, setup, (Seat(Kind.PERSON, act.by),), touched_at=act.at)


def challenge(match: Match, act: Act, opponent: Member) -> Match:
    if opponent.id == act.by.id:
        raise Refusal(Reason.CHALLENGED_SELF)
    return replace(match, challenge=True, seats=(*match.seats, Seat(Kind.KEPT, opponent)))


def rematch(match: Match, act: Act, previous: Match) -> Match:
    """Bring the previous match's bots into a new lobby, and keep seats for its people."""
    if previous.open:
        raise Refusal(Reason.STILL_PLAYING, previous)
    kept = [Seat(Kind.KEPT, member) for member in previous.people.values() if member.id != act.by.id]
    seats = (*match.seats, *kept, *(seat for seat in previous.seats if seat.kind is Kind.BOT))
    # A spectator's press brings one player more.
    require_room(previous, len(seats))
    match = replace(match, rematch_of=previous.id, seats=seats)
    return match if kept or previous.ranked else dealt(match, act)


def join(match: Match, act: Act) -> Match:
    require_lobby(match)
    number, seat = match.seat_of(act.by), Seat(Kind.PERSON, act.by)
    if number is None:
        return seated(match, seat, act)
    if number in match.people:
        raise Refusal(Reason.ALREADY_SEATED, match)
    # To the end of the list, so that nobody becomes host by turning up.
    match = replace(match, seats=(*without(match, number), seat), touched_at=act.at)
    return match if match.kept_for else dealt(match, act)


def add_bot(match: Match, act: Act) -> Match:
    require_host(match, act)
    return seated(match, Seat(Kind.BOT), act)


def leave(match: Match, act: Act) -> Match:
    require_lobby(match)
    number = match.seat_of(act.by)
    if number is None:
        raise Refusal(Reason.NOT_SEATED, match)
    seats = without(match, number)
    if match.challenge and hosts(match, act.by):
        # The challenge goes with whoever made it.
        seats = tuple(seat for seat in seats if seat.kind is not Kind.KEPT)
    after = replace(match, seats=seats, touched_at=act.at)
    if not after.people:
        return cancelled(after, Cause.NO_PEOPLE, act.at)
    others_are_back = match.rematch_of and match.kept_for and not after.kept_for and after.ranked
    return dealt(after, act) if others_are_back else after


def choose_preset(match: Match, act: Act, preset: Preset) -> Match:
    require_host(match, act)
    return replace(match, setup=replace(match.setup, preset=preset), touched_at=act.at)


def deal(match: Match, act: Act) -> Match:
    require_lobby(match)
    if match.seat_of(act.by) not in match.people:
        raise Refusal(Reason.NOT_SEATED, match)
    if not hosts(match, act.by) and act.at - match.touched_at < HOST_ONLY_SECONDS:
        raise Refusal(Reason.HOST_DEALS_FIRST, match, until=match.touched_at + HOST_ONLY_SECONDS)
    return dealt(match, act)


def cancel(match: Match, act: Act) -> Match:
    require_lobby(match)
    challenged = match.challenge and any(member.id == act.by.id for member in match.kept_for)
    if hosts(match, act.by) or challenged:
        return cancelled(match, Cause.ASKED, act.at)
    if act.moderates:
        return cancelled(match, Cause.MODERATOR, act.at)
    raise Refusal(Reason.MAY_NOT_CANCEL, match)


def cancelled(match: Match, cause: Cause, at: float) -> Match:
    return replace(match, status=Status.CANCELLED, cause=cause, ended_at=at)


def dealt(match: Match, act: Act) -> Match:
    seats = tuple(seat for seat in match.seats if seat.kind is not Kind.KEPT)
    if len(seats) == 1:
        seats += (Seat(Kind.BOT),)
    cards = dealt_cards(match.setup.cards(len(seats)), len(seats))
    sealed = Deal(match.setup.rules, len(seats), cards, act.secret)
    return replace(match, status=Status.PLAYING, seats=seats, deal=sealed, dealt_at=act.at, story=story.begin(sealed))


def seated(match: Match, seat: Seat, act: Act) -> Match:
    require_room(match, len(match.seats) + 1)
    return replace(match, seats=(*match.seats, seat), touched_at=act.at)


def without(match: Match, number: int) -> tuple[Seat, ...]:
    return match.seats[:number] + match.seats[number + 1 :]


def hosts(match: Match, member: Member) -> bool:
    return match.host is not None and match.host.id == member.id


def require_open(match: Match) -> None:
    if not match.open:
        raise Refusal(Reason.MATCH_OVER if match.deal else Reason.LOBBY_CLOSED, match)


def require_lobby(match: Match) -> None:
    require_open(match)
    if match.status is Status.PLAYING:
        raise Refusal(Reason.ALREADY_DEALT, match)


def require_host(match: Match, act: Act) -> None:
    require_lobby(match)
    if not hosts(match, act.by):
        raise Refusal(Reason.NOT_HOST, match)


def require_room(match: Match, seats: int) -> None:
    if seats > MAX_SEATS:
        raise Refusal(Reason.TABLE_FULL, match)
    if (cards := match.setup.cards(seats)) < seats:
        raise Refusal(Reason.TOO_FEW_CARDS, match, cards=cards)
