"""What a cup does next, as a pure function of the cup, its latest match, its screen and the time."""

from dataclasses import dataclass
from math import inf
from typing import NamedTuple

from bot.cup.state import Cup, SignUp, Underway
from bot.live.plan import Show, Stop, Wait
from bot.match.state import Match, Playing

RECAP_REVEALS = 1
BRACKET_REVEALS = 3


class Latest(NamedTuple):
    """The cup's latest match."""

    match: Match
    settled: bool
    """It has ended, and its recap is shown or cannot be."""


class Screen(NamedTuple):
    up_to_date: bool
    next_frame_at: float
    given_up: bool
    """The message cannot be shown."""
    ready_at: float | None
    """Since when the latest result and the bracket have both been on show."""


@dataclass(frozen=True, slots=True)
class Draw:
    cup: SignUp


@dataclass(frozen=True, slots=True)
class CallOff:
    cup: SignUp


@dataclass(frozen=True, slots=True)
class Pause:
    """Begin the break before the next match."""


@dataclass(frozen=True, slots=True)
class Deal:
    cup: Underway


@dataclass(frozen=True, slots=True)
class Skip:
    heat: Playing


@dataclass(frozen=True, slots=True)
class Abandon:
    cup: Underway


Action = Show | Wait | Stop | Draw | CallOff | Pause | Deal | Skip | Abandon


def next_action(cup: Cup, latest: Latest | None, screen: Screen, now: float, reveal_seconds: float) -> Action:
    """`latest` is None before the first match, and for one that cannot be read."""
    if isinstance(cup, SignUp):
        if screen.given_up:
            return CallOff(cup)
        return Draw(cup) if now >= cup.starts_at else show(screen, now) or Wait(cup.starts_at)
    if isinstance(cup, Underway) and cup.live:
        if not latest:
            return Abandon(cup)
        if cup.stopped:
            return Skip(latest.match) if isinstance(latest.match, Playing) and not latest.match.stopped else Wait(inf)
        return show(screen, now) or Wait(inf)
    # The channel tells things in their order, so nothing is posted before the latest recap.
    if latest and not latest.settled:
        return Wait(inf)
    if not isinstance(cup, Underway):
        return show(screen, now) or Stop()
    return Deal(cup) if cup.stopped else show(screen, now) or after_the_break(cup, screen, now, reveal_seconds)


def show(screen: Screen, now: float) -> Show | Wait | None:
    if screen.up_to_date or screen.given_up:
        return None
    return Show() if now >= screen.next_frame_at else Wait(screen.next_frame_at)


def after_the_break(cup: Underway, screen: Screen, now: float, reveal_seconds: float) -> Pause | Wait | Deal:
    if screen.ready_at is None:
        return Pause()
    due_at = screen.ready_at + break_seconds(cup, reveal_seconds)
    return Deal(cup) if now >= due_at else Wait(due_at)


def break_seconds(cup: Underway, reveal_seconds: float) -> float:
    new_bracket = not cup.drew and cup.current in (0, cup.final)
    return reveal_seconds * (BRACKET_REVEALS if new_bracket else RECAP_REVEALS)
