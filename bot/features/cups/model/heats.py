"""Transitions of a cup from the draw to its champion."""

import hashlib
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace

from bot.core import Act, Change, Member
from bot.features.cups.model import signup
from bot.features.cups.model.format import match_setup
from bot.features.cups.model.owner import Heat
from bot.features.cups.model.refusal import CupReason, CupRefusal
from bot.features.cups.model.state import Bout, Cup, Drawn, Forecaster, SignUp, Underway, Won
from bot.match import lobby, play
from bot.match.events import Ended
from bot.match.predictions import points
from bot.match.state import Chooser, Kind, Lobby, Match, MatchHeader, Pick
from bot.match.story import TakenRound
from bot.match.turns import turn_of


def match_id(cup: Drawn) -> int:
    """The id of the cup's next match. It is derived from the cup, so that no match can be created twice.

    Other matches have the ids of interactions, which are all longer than these seven bytes.
    """
    return int.from_bytes(hashlib.sha256(cup.id.to_bytes(8)).digest()[:7]) + len(cup.bouts)


def deal_next(cup: Underway, secret: bytes, at: float) -> tuple[Underway, Change[Match]]:
    """The cup with its next match live, and that match."""
    final, play_off = cup.current == cup.final, bool(cup.drew)
    entrants = cup.drew or (cup.finalists if final else tuple(cup.heats[cup.current]))
    bout = Bout(match_id(cup), cup.current, entrants, play_off)
    all_bots = [number for number, seat in enumerate(cup.entrants) if seat.kind is Kind.BOT]
    bots = tuple(all_bots.index(number) for number in entrants if number in all_bots)
    heat = Heat(cup.id, cup.current + 1, final, play_off, bots, entrants)
    setup = match_setup(cup.setup, final=final, play_off=play_off)
    header = MatchHeader(bout.match_id, cup.place, setup, tuple(cup.entrants[number] for number in entrants), heat)
    dealt = lobby.seal(Lobby(header, touched_at=at), secret, at)
    match = replace(play.require_play(dealt.state), stopped=cup.stopped, pings=heat.calls_players_up)
    return replace(cup, bouts=(*cup.bouts, bout)), Change(match, dealt.events)


def settle(
    cup: Underway, seats: Sequence[int], biggest: TakenRound | None, at: float, idle_seats: Sequence[int] = ()
) -> Underway | Won:
    """End the live match, which these seats won."""
    live = cup.bouts[-1]
    winners, idle = (tuple(live.entrants[seat] for seat in each) for each in (seats, idle_seats))
    ended = replace(live, winners=winners, biggest=biggest, idle=idle)
    cup = replace(cup, bouts=(*cup.bouts[:-1], ended))
    return Won(cup.header, bouts=cup.bouts, ended_at=at) if cup.current > cup.final else cup


def after(ended: Ended, cup: Cup) -> Change[Cup] | None:
    """The cup once this match has ended, if it is the live one."""
    if not (isinstance(cup, Underway) and cup.live and cup.live.match_id == ended.match.id):
        return None
    by_seat = zip(*ended.match.chosen_by, strict=True)
    idle = [seat for seat, choosers in enumerate(by_seat) if {Chooser.PERSON, Chooser.UNKNOWN}.isdisjoint(choosers)]
    return Change(settle(cup, ended.summary.outcome.winners, ended.summary.biggest, ended.match.ended_at, idle))


def abandon(cup: Underway, at: float) -> Underway | Won:
    """The live match cannot be read any more. Calling it a draw sends all its players to a play-off."""
    return settle(cup, range(len(cup.bouts[-1].entrants)), None, at)


def stop(cup: Cup, act: Act) -> Cup:
    """Cancel a sign-up, or play out the whole cup."""
    if isinstance(cup := signup.require_open(cup), SignUp):
        return signup.cancel(cup, act)
    require_may_skip(cup, act)
    return replace(cup, stopped=True)


def skip(cup: Cup, match: Match, act: Act) -> Change[Match]:
    """Ask for the end of one of the cup's matches.

    An organiser who has a seat in Tactics can only call a vote, which the other players may then join.
    """
    match = play.require_play(match)
    may_vote = match.attention.skips or signup.is_organiser(cup, act)
    if turn_of(match).decides_cards and match.seat_of(act.by) is not None and may_vote:
        return play.vote_to_skip(match, act)
    if not is_own_practice(cup, match, act.by):
        require_may_skip(cup, act)
    return Change(replace(match, stopped=True))


def is_own_practice(cup: Cup, match: Match, member: Member) -> bool:
    """Whether they have entered a practice cup, and no other person plays in this match of it."""
    alone = all(person.id == member.id for person in match.people.values())
    return isinstance(cup, Drawn) and cup.practice and cup.number_of(member) is not None and alone


def takes_choices_away(cup: Cup) -> bool:
    """Whether an organiser's skip or stop has to be confirmed, and is then announced."""
    return isinstance(cup, Underway) and cup.setup.tactics


def require_may_skip(cup: Cup, act: Act) -> None:
    signup.require_organiser(cup, act)
    # Skipping takes everyone's choices away, which a weaker player would gain by.
    if cup.setup.tactics and cup.number_of(act.by) is not None:
        raise CupRefusal(CupReason.PLAYS_IN_TACTICS)


def is_playing(cup: Cup, member: Member) -> bool:
    """Whether they have a seat in the live match."""
    return isinstance(cup, Underway) and cup.live is not None and cup.number_of(member) in cup.live.entrants


def best_forecaster(cup: Drawn, picks: Mapping[int, Sequence[Pick]]) -> Forecaster | None:
    """Whoever scored most on the heats and the final, if anyone came out ahead. `picks` is by match."""
    scores: Counter[int] = Counter()
    members = {}
    for bout in cup.bouts:
        seats = tuple(bout.entrants.index(winner) for winner in bout.winners)
        for pick in () if bout.play_off else picks.get(bout.match_id, ()):
            scores[pick.member.id] += points(pick, seats)
            members[pick.member.id] = pick.member
    return next((Forecaster(members[best], score) for best, score in (+scores).most_common(1)), None)
