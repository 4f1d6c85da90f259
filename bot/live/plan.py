"""What a table does next, as a pure function of its match, its screen and the time."""

from dataclasses import dataclass
from math import inf
from typing import NamedTuple

from bot.match import pace
from bot.match.state import Cause, Lobby, Match, Playing
from bot.match.turns import turn_of

FRAME_SECONDS = 1
"""The least time between two frames on one message."""
OUTAGE_SECONDS = 5 * 60
"""How long a choice is waited for while presses cannot arrive."""
COUNTDOWN_SLACK_SECONDS = 2
"""How early a countdown may end. It is set before its frame is sent, and the time runs from when that arrives."""
PAUSE_MARGIN_SECONDS = 30
"""A table with tokens alone pauses this long before its last one runs out, so that it can still show the pause."""


class Screen(NamedTuple):
    up_to_date: bool
    """The message shows the state exactly as it is, and the database says so."""
    next_frame_at: float
    reachable_until: float
    given_up: Cause | None
    """Why the message cannot be kept up."""


class Countdown(NamedTuple):
    """The end of a wait for presses, as the table shows it."""

    monotonic: float
    timestamp: int


class Showing(NamedTuple):
    """The step that is on show."""

    step: int
    began: float
    """When the step was taken."""
    delivered: float
    """When Discord had its first frame."""
    checked: bool = False
    """The message was still there when the step's time ran out."""
    countdown: Countdown | None = None


class Show:
    pass


@dataclass(frozen=True, slots=True)
class Wait:
    until: float


class Rest:
    """Nothing happens before a press or a stored deadline."""


class Stop:
    """Nothing more can be shown."""


@dataclass(frozen=True, slots=True)
class Step:
    match: Playing
    due_at: float
    """On the monotonic clock. Unlike a match's own `due_at`, this is no stored deadline."""
    online: bool
    """Presses could arrive for the whole of the wait."""


@dataclass(frozen=True, slots=True)
class Finish:
    match: Playing
    cause: Cause | None


@dataclass(frozen=True, slots=True)
class Cancel:
    lobby: Lobby
    cause: Cause


class Pause:
    pass


class Resume:
    pass


class Check:
    """Send the frame again, since only an edit reveals that the message was deleted."""


TableAction = Step | Finish | Cancel | Pause | Resume | Check


def next_action(
    match: Match, screen: Screen, showing: Showing | None, online_since: float, now: float, reveal_seconds: float
) -> Show | Wait | Rest | Stop | TableAction:
    """`online_since` is since when presses have been able to arrive, and infinite while they cannot."""
    if not isinstance(match, Lobby | Playing):
        return show_or_stop(screen, now)
    if screen.given_up:
        return Cancel(match, screen.given_up) if isinstance(match, Lobby) else Finish(match, screen.given_up)
    # This does not wait for a frame to get through, so it works however stuck the message is.
    if isinstance(match, Playing) and (cause := pace.skip_asked(match)):
        return Finish(match, cause)
    pauses_at = screen.reachable_until - PAUSE_MARGIN_SECONDS
    if match.header.paused_at is not None:
        return Resume() if now < pauses_at else show_or_stop(screen, now)
    if now >= pauses_at:
        return Pause()
    if isinstance(match, Lobby):
        return show(screen, now) or (Wait(pauses_at) if pauses_at < inf else Rest())
    # A step's time cannot run out before the step is shown. That is why none goes unseen.
    if not showing or showing.step != match.story.steps:
        return show_when_allowed(screen, now)
    due_at = step_ends_at(match, screen, showing, online_since, reveal_seconds)
    if now >= due_at:
        return move_on(match, showing, due_at, online_since, reveal_seconds)
    countdown_holds = not new_countdown(match, screen, showing, online_since, reveal_seconds)
    # A small change is not worth a frame that would hold up the next step's.
    if (screen.up_to_date and countdown_holds) or due_at - now < FRAME_SECONDS:
        return Wait(min(due_at, pauses_at))
    return show_when_allowed(screen, now)


def show_or_stop(screen: Screen, now: float) -> Show | Wait | Stop:
    lost = screen.given_up is Cause.OFF_SCREEN or now >= screen.reachable_until
    return (None if lost else show(screen, now)) or Stop()


def show(screen: Screen, now: float) -> Show | Wait | None:
    return None if screen.up_to_date else show_when_allowed(screen, now)


def show_when_allowed(screen: Screen, now: float) -> Show | Wait:
    return Show() if now >= screen.next_frame_at else Wait(screen.next_frame_at)


def step_ends_at(match: Playing, screen: Screen, showing: Showing, online_since: float, reveal_seconds: float) -> float:
    turn, wait = turn_of(match), pace.wait_seconds(match, reveal_seconds)
    if turn.decides_cards and turn.awaited(match):
        return max(showing.delivered, min(online_since, showing.delivered + OUTAGE_SECONDS)) + wait
    # The wait includes the time to save and send a step, but a slow frame still stays for half of it.
    return max(showing.began + wait, showing.delivered + wait / 2, screen.next_frame_at)


def new_countdown(
    match: Playing, screen: Screen, showing: Showing, online_since: float, reveal_seconds: float
) -> float | None:
    """The countdown's end, if someone is awaited and the table shows no countdown or a wrong one."""
    # While presses cannot arrive, nobody knows when the time will start again.
    if online_since == inf or not (turn_of(match).awaited(match) or pace.awaits_pick(match)):
        return None
    ends_at, shown = step_ends_at(match, screen, showing, online_since, reveal_seconds), showing.countdown
    return None if shown and abs(ends_at - shown.monotonic) <= COUNTDOWN_SLACK_SECONDS else ends_at


def move_on(
    match: Playing, showing: Showing, due_at: float, online_since: float, reveal_seconds: float
) -> Step | Finish | Check:
    if (cause := pace.skip_due(match, reveal_seconds)) or match.story.game.outcome:
        return Finish(match, cause)
    turn = turn_of(match)
    if turn.is_contested(match) and turn.awaited(match) and not showing.checked:
        return Check()
    return Step(match, due_at, online=online_since + pace.wait_seconds(match, reveal_seconds) <= due_at)
