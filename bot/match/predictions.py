"""Spectators' picks, and what they score."""

from dataclasses import replace

from bot.core import Act, Change, Member
from bot.match import odds
from bot.match.events import Picked
from bot.match.pace import why_picks_are_closed
from bot.match.play import require_play
from bot.match.refusal import AlreadyPicked, MatchReason, MatchRefusal
from bot.match.state import BaseMatch, Match, Pick, Playing
from bot.rules.state import Seats

FULL_POINTS = 100


def for_fun(match: BaseMatch) -> bool:
    """Whether its picks stay off the board. Practice could be farmed, and an unshuffled game can be worked out."""
    return (
        not (match.on_boards and match.setup.rules.shuffle) or has_skilled_outsider(match) or is_unusual_tactics(match)
    )


def has_skilled_outsider(match: BaseMatch) -> bool:
    """The price knows nothing of skill, so backing a bot or an excluded cheat against idle friends would always pay."""
    return match.setup.tactics and not all(seat.competes for seat in match.seats)


def is_unusual_tactics(match: BaseMatch) -> bool:
    """The price ignores the open cards, and with other options those can give the winner away."""
    return match.setup.tactics and not match.setup.is_default_tactics(len(match.seats))


def offer(match: Playing, member: Member) -> dict[int, int]:
    """The seats that this member may pick now, and the stake on each."""
    hands, own = match.story.game.hands, match.seat_of(member)
    if own is not None and hands[own].owned:
        raise MatchRefusal(MatchReason.HOLDS_CARDS)
    for made in match.picks:
        if made.member.id == member.id:
            raise MatchRefusal(AlreadyPicked(BaseMatch(match.header), made.seat))
    if reason := why_picks_are_closed(match):
        raise MatchRefusal(reason)
    return odds.stakes(match.story.game)


def pick(match: Match, act: Act, seat: int, shown_stake: int) -> Change[Match]:
    match = require_play(match)
    stakes = offer(match, act.by)
    if seat not in stakes:
        raise MatchRefusal(MatchReason.PICKED_SEAT_IS_OUT)
    if stakes[seat] > shown_stake:
        raise MatchRefusal(MatchReason.PRICE_MOVED)
    made = Pick(act.by, seat, stakes[seat], act.at, capped=for_fun(match))
    return Change(replace(match, picks=(*match.picks, made)), (Picked(made),))


def points(made: Pick, winners: Seats) -> int:
    if len(winners) > 1:
        return 0
    return FULL_POINTS - made.stake if made.seat in winners else -made.stake
