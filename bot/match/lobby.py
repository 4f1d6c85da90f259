"""Transitions of a lobby, from its opening to the deal."""

from collections.abc import Mapping
from dataclasses import replace

from bot.core import Act, Change, Member, Place
from bot.match import story
from bot.match.events import Answered, Dealt, LobbyClosed, SeatsChanged
from bot.match.refusal import (
    DoesNotFit,
    HostDealsFirst,
    MatchReason,
    MatchRefusal,
    MayNotCancel,
    NotHost,
    TableFull,
    TooFewCards,
)
from bot.match.setup import Setup
from bot.match.state import Cancelled, Cause, Finished, Kind, Lobby, Match, MatchHeader, Playing, Seat
from bot.rules.deal import LATEST_FORMAT, Deal, dealt_cards
from bot.rules.options import MIN_SEATS

HOST_ONLY_SECONDS = 60
REMATCH_PING_SECONDS = 10 * 60
ATTENTIVE_SECONDS = 60
"""Whoever pressed longer ago than this is pinged when Tactics is dealt."""


def open_lobby(match_id: int, place: Place, setup: Setup, act: Act) -> Lobby:
    require_playable(setup)
    return Lobby(
        MatchHeader(match_id, place, setup, (Seat(Kind.PERSON, act.by),)),
        touched_at=act.at,
        pressed_at={act.by.id: act.at},
    )


def note_press(match: Match, act: Act) -> Match:
    return replace(match, pressed_at={**match.pressed_at, act.by.id: act.at}) if isinstance(match, Lobby) else match


def challenge(lobby: Lobby, act: Act, opponent: Member) -> Change[Match]:
    if opponent.id == act.by.id:
        raise MatchRefusal(MatchReason.CHALLENGED_SELF)
    return reseat(replace(lobby, challenge=True), (*lobby.seats, Seat(Kind.KEPT, opponent)), act)


def rematch(lobby: Lobby, act: Act, previous: Match) -> Change[Match]:
    """Bring the previous match's bots into a new lobby, and keep seats for its people.

    A spectator gets only a lobby with the same setup.
    """
    if not previous.owner.run_by_players:
        raise MatchRefusal(MatchReason.NOT_RUN_BY_PLAYERS)
    if previous.open:
        raise MatchRefusal(MatchReason.STILL_PLAYING)
    if previous.seat_of(act.by) is None:
        return Change(lobby)
    kept = [Seat(Kind.KEPT, member) for member in previous.people.values() if member.id != act.by.id]
    seats = (*lobby.seats, *kept, *(seat for seat in previous.seats if seat.kind is Kind.BOT))
    lobby = lobby.with_header(rematch_of=previous.id, seats=seats)
    return reseat(lobby, seats, act) if kept or previous.between_people else deal_cards(lobby, act)


def join(match: Match, act: Act) -> Change[Match]:
    lobby = require_lobby(match)
    require_visible(lobby, act.by)
    lobby = lobby.with_header(declined=tuple(member for member in lobby.header.declined if member.id != act.by.id))
    number, seat = lobby.seat_of(act.by), Seat(Kind.PERSON, act.by)
    if number is None:
        return add_seat(lobby, seat, act)
    if number in lobby.people:
        raise MatchRefusal(MatchReason.ALREADY_SEATED)
    # The seat moves to the end of the list, so that nobody becomes host by turning up.
    after = lobby.with_header(seats=(*seats_without(lobby, number), seat))
    joined = reseat(after, after.seats, act) if after.kept_for or after.problem else deal_cards(after, act)
    return joined.after(*answered(lobby, act.by, accepted=True))


def add_bot(match: Match, act: Act) -> Change[Match]:
    return add_seat(require_host(match, act), Seat(Kind.BOT), act)


def remove_bot(match: Match, act: Act) -> Change[Match]:
    lobby = require_host(match, act)
    bots = [number for number, seat in enumerate(lobby.seats) if seat.kind is Kind.BOT]
    if not bots:
        raise MatchRefusal(MatchReason.NO_BOT)
    return reseat(lobby, seats_without(lobby, bots[-1]), act)


def leave(match: Match, act: Act) -> Change[Match]:
    lobby = require_lobby(match)
    if lobby.seat_of(act.by) is None:
        raise MatchRefusal(MatchReason.NOT_SEATED)
    after = vacated(lobby, act.by)
    if not after.people:
        return close(after, Cause.NO_PEOPLE, act.at).after(SeatsChanged())
    # A challenge is withdrawn when the challenger leaves.
    left = reseat(after, taken_seats(after.seats) if lobby.challenge and lobby.hosted_by(act.by) else after.seats, act)
    others_are_back = lobby.header.rematch_of and lobby.kept_for and not after.kept_for and after.between_people
    change = deal_cards(after, act) if others_are_back and not after.problem else left
    return change.after(*answered(lobby, act.by, accepted=False))


def give_up_kept_seat(match: Match, act: Act) -> Change[Match]:
    if match.seat_of(act.by) in match.people:
        raise MatchRefusal(MatchReason.IN_AN_OPEN_MATCH)
    return leave(match, act)


def choose_setup(match: Match, act: Act, choices: Mapping[str, object]) -> Change[Match]:
    lobby = require_host(match, act)
    setup = lobby.setup.overridden(choices)
    if setup.tactics and not lobby.setup.tactics:
        # Those who sat down for a game that plays itself may have looked away.
        lobby = replace(lobby, pressed_at={act.by.id: act.at})
    # Which pairs the weekly cap keeps from being rated depends on the setup too.
    return reseat(lobby.with_header(setup=setup), lobby.seats, act)


def deal(match: Match, act: Act) -> Change[Match]:
    lobby = require_lobby(match)
    if lobby.seat_of(act.by) not in lobby.people:
        raise MatchRefusal(MatchReason.NOT_SEATED)
    if not lobby.hosted_by(act.by) and act.at - lobby.touched_at < HOST_ONLY_SECONDS:
        raise MatchRefusal(HostDealsFirst(lobby, until=lobby.touched_at + HOST_ONLY_SECONDS))
    return deal_cards(lobby, act)


def cancel(match: Match, act: Act) -> Change[Match]:
    lobby = require_lobby(match)
    challenged = lobby.challenge and any(member.id == act.by.id for member in lobby.kept_for)
    if challenged:
        declined = answered(lobby, act.by, accepted=False)
        return close(vacated(lobby, act.by), Cause.ASKED, act.at).after(SeatsChanged(), *declined)
    if lobby.hosted_by(act.by):
        return close(lobby, Cause.ASKED, act.at)
    if act.moderates:
        return close(lobby, Cause.MODERATOR, act.at)
    raise MatchRefusal(MayNotCancel(lobby))


def close(lobby: Lobby, cause: Cause, at: float) -> Change[Match]:
    cancelled = Cancelled(lobby.header, cause=cause, ended_at=at)
    return Change(cancelled, (LobbyClosed(cancelled),))


def deal_cards(lobby: Lobby, act: Act) -> Change[Match]:
    attentive = {act.by.id, *(each for each, at in lobby.pressed_at.items() if act.at - at <= ATTENTIVE_SECONDS)}
    unaware = tuple(member for member in lobby.people.values() if member.id not in attentive and lobby.setup.tactics)
    return seal(lobby, act.secret, act.at, unaware)


def seal(lobby: Lobby, secret: bytes, at: float, unaware: tuple[Member, ...] = ()) -> Change[Match]:
    seats = taken_seats(lobby.seats)
    if len(seats) == 1:
        seats += (Seat(Kind.BOT),)
    if problem := lobby.setup.problem(len(seats)):
        raise MatchRefusal(DoesNotFit(problem, lobby.setup, len(seats)))
    cards = dealt_cards(lobby.setup.cards(len(seats)), len(seats))
    sealed = Deal(lobby.setup.rules, len(seats), cards, secret, LATEST_FORMAT)
    playing = Playing(
        replace(lobby.header, seats=seats, declined=()), deal=sealed, dealt_at=at, story=story.begin(sealed)
    )
    return Change(playing, (SeatsChanged(), Dealt(playing, unaware)))


def add_seat(lobby: Lobby, seat: Seat, act: Act) -> Change[Match]:
    require_room(lobby, len(lobby.seats) + 1)
    return reseat(lobby, (*lobby.seats, seat), act)


def reseat(lobby: Lobby, seats: tuple[Seat, ...], act: Act) -> Change[Match]:
    return Change(replace(lobby.with_header(seats=seats), touched_at=act.at), (SeatsChanged(),))


def answered(lobby: Lobby, member: Member, *, accepted: bool) -> list[Answered]:
    """The event, if the lobby kept a seat for the member."""
    invited = any(kept.id == member.id for kept in lobby.kept_for)
    return [Answered(lobby.host, member, accepted)] if invited and lobby.host else []


def vacated(lobby: Lobby, member: Member) -> Lobby:
    """The lobby without the member's seat. If it was kept for them, they have declined."""
    declined = (*lobby.header.declined, *(kept for kept in lobby.kept_for if kept.id == member.id))
    seats = tuple(seat for seat in lobby.seats if not (seat.member and seat.member.id == member.id))
    return lobby.with_header(seats=seats, declined=declined)


def seats_without(lobby: Lobby, number: int) -> tuple[Seat, ...]:
    return lobby.seats[:number] + lobby.seats[number + 1 :]


def taken_seats(seats: tuple[Seat, ...]) -> tuple[Seat, ...]:
    return tuple(seat for seat in seats if seat.kind is not Kind.KEPT)


def over_refusal(match: Match) -> MatchRefusal:
    return MatchRefusal(MatchReason.MATCH_OVER if match.owner.run_by_players else MatchReason.OVER_WITHOUT_REMATCH)


def require_open(match: Match) -> Lobby | Playing:
    if isinstance(match, Finished):
        raise over_refusal(match)
    if isinstance(match, Cancelled):
        raise MatchRefusal(MatchReason.LOBBY_CLOSED)
    return match


def require_lobby(match: Match) -> Lobby:
    if isinstance(match := require_open(match), Playing):
        raise MatchRefusal(MatchReason.ALREADY_DEALT)
    return match


def require_visible(match: Match, member: Member) -> None:
    if match.header.private and match.seat_of(member) not in match.people:
        raise MatchRefusal(MatchReason.PRIVATE_TABLE)


def require_host(match: Match, act: Act) -> Lobby:
    lobby = require_lobby(match)
    if not lobby.hosted_by(act.by):
        raise MatchRefusal(NotHost(lobby))
    return lobby


def require_playable(setup: Setup) -> None:
    """Refuse a setup that no number of players could deal."""
    problem = setup.problem(MIN_SEATS)
    if problem and all(map(setup.problem, range(MIN_SEATS, setup.most_seats + 1))):
        raise MatchRefusal(DoesNotFit(problem, setup, MIN_SEATS))


def require_room(match: Lobby, seats: int) -> None:
    if seats > match.setup.most_seats:
        raise MatchRefusal(TableFull(match.id, match.setup))
    if (cards := match.setup.cards(seats)) < seats:
        raise MatchRefusal(TooFewCards(cards))
