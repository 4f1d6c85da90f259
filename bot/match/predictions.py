"""Spectators' picks, and what they score."""

from dataclasses import replace

from bot.match.play import require_play
from bot.match.refusal import Reason, Refusal
from bot.match.state import Act, Match, Member, Pick
from bot.rules.state import Outcome

CLOSING_SHARE = 0.75
FULL_POINTS = 100


def closed(match: Match) -> Reason | None:
    game = match.told.game
    if game.rules.limit and game.rounds > game.rules.limit / 2:
        return Reason.PICKS_CLOSED_BY_LIMIT
    if any(match.told.share(seat) >= CLOSING_SHARE for seat in range(len(game.hands))):
        return Reason.PICKS_CLOSED_BY_LEAD
    return None


def offer(match: Match, member: Member) -> dict[int, int]:
    """The seats that this member may pick now, and the stake on each."""
    require_play(match)
    hands, own = match.told.game.hands, match.seat_of(member)
    if own is not None and hands[own].owned:
        raise Refusal(Reason.HOLDS_CARDS, match)
    for made in match.picks:
        if made.member.id == member.id:
            raise Refusal(Reason.ALREADY_PICKED, match, seat=made.seat)
    if reason := closed(match):
        raise Refusal(reason, match)
    return {seat: round(FULL_POINTS * match.told.share(seat)) for seat, hand in enumerate(hands) if hand.owned}


def pick(match: Match, act: Act, seat: int) -> Match:
    stakes = offer(match, act.by)
    if seat not in stakes:
        raise Refusal(Reason.PICKED_SEAT_IS_OUT, match)
    return replace(match, picks=(*match.picks, Pick(act.by, seat, stakes[seat], act.at, capped=False)))


def points(made: Pick, outcome: Outcome) -> int:
    if len(outcome.winners) > 1:
        return 0
    return FULL_POINTS - made.stake if made.seat in outcome.winners else -made.stake
