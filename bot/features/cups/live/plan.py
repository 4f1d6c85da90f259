"""What a cup does next, as a pure function of the cup, its latest match, its screen and the time."""

from dataclasses import dataclass

from bot.core import Saved
from bot.features.cups.model.state import Cup, SignUp, Underway
from bot.live import plan
from bot.live.plan import Rest, Screen, Show, Stop, Wait
from bot.match.state import Match, Playing

RECAP_REVEALS = 1
BRACKET_REVEALS = 3
# A cup polls while its heat plays, because nothing wakes it if the heat is set aside as damaged.
LOOK_AGAIN_SECONDS = 30


@dataclass(frozen=True, slots=True)
class CallOff:
    cup: SignUp


class BeginBreak:
    pass


@dataclass(frozen=True, slots=True)
class DealNext:
    cup: Underway


@dataclass(frozen=True, slots=True)
class Skip:
    heat: Playing


@dataclass(frozen=True, slots=True)
class Abandon:
    cup: Underway


CupAction = CallOff | BeginBreak | DealNext | Skip | Abandon


def next_action(
    cup: Cup, latest: Saved[Match] | None, screen: Screen, break_began: float | None, now: float, reveal_seconds: float
) -> Show | Wait | Rest | Stop | CupAction:
    """`latest` is None before the first match, and for one that cannot be read."""
    lost = screen.given_up or now >= screen.reachable_until
    show, poll = None if lost else plan.show(screen, now), Wait(now + LOOK_AGAIN_SECONDS)
    if isinstance(cup, SignUp):
        return CallOff(cup) if lost else show or Rest()
    if isinstance(cup, Underway) and cup.live:
        if not latest:
            return Abandon(cup)
        if cup.stopped:
            return Skip(heat) if isinstance(heat := latest.state, Playing) and not heat.stopped else poll
        return show or poll
    # Post nothing before the latest recap, so that the channel's messages stay in order.
    if latest and not latest.settled:
        return poll
    if not isinstance(cup, Underway):
        return show or Stop()
    return DealNext(cup) if cup.stopped else show or after_the_break(cup, break_began, now, reveal_seconds)


def after_the_break(
    cup: Underway, began: float | None, now: float, reveal_seconds: float
) -> BeginBreak | Wait | DealNext:
    if began is None:
        return BeginBreak()
    due_at = began + break_seconds(cup, reveal_seconds)
    return DealNext(cup) if now >= due_at else Wait(due_at)


def break_seconds(cup: Underway, reveal_seconds: float) -> float:
    new_bracket = not cup.drew and cup.current in (0, cup.final)
    return reveal_seconds * (BRACKET_REVEALS if new_bracket else RECAP_REVEALS)
