"""What a table does next, as a pure function of its match, its screen and the time."""

from dataclasses import dataclass
from math import inf
from typing import NamedTuple

from bot.match import lobby, pace
from bot.match.state import Cause, Lobby, Match, Playing

FRAME_SECONDS = 1
"""The least time between two frames on one message."""
DEAF_SECONDS = 5 * 60
"""How long a round of Tactics waits while presses cannot get through."""
PAUSE_SECONDS = 60 * 60
"""How long a paused match waits for a press."""


class Phase(NamedTuple):
    """The part of a match that has a wait of its own: a lobby since its latest change, one step, or the end."""

    stage: type[Match]
    mark: float
    """When a lobby last changed, or the number of a step."""


class Showing(NamedTuple):
    phase: Phase
    began: float
    """When the table moved on to this phase."""
    delivered: float
    """When Discord had its first frame."""


class Screen(NamedTuple):
    showing: Showing | None
    up_to_date: bool
    """The message shows the match exactly as it is, and the database says so."""
    next_frame_at: float
    given_up: Cause | None
    """Why an open match has to end at once, or an ended one go without its last frame."""
    heard_since: float = -inf
    """Since when presses have been able to arrive. Infinite while they cannot."""
    pauses_at: float = inf
    """When the last token is about to run out, for a table that has no other route."""
    paused_at: float | None = None


@dataclass(frozen=True, slots=True)
class Show:
    pass


@dataclass(frozen=True, slots=True)
class Wait:
    until: float


@dataclass(frozen=True, slots=True)
class Step:
    match: Playing
    due_at: float


@dataclass(frozen=True, slots=True)
class Finish:
    match: Playing
    cause: Cause | None


@dataclass(frozen=True, slots=True)
class Cancel:
    lobby: Lobby
    cause: Cause


@dataclass(frozen=True, slots=True)
class Stop:
    pass


@dataclass(frozen=True, slots=True)
class Pause:
    pass


Action = Show | Wait | Step | Finish | Cancel | Stop | Pause


def next_action(match: Match, screen: Screen, now: float, reveal_seconds: float) -> Action:
    if not isinstance(match, Lobby | Playing):
        return Stop() if screen.up_to_date or screen.given_up else show_when_allowed(screen, now)
    if screen.given_up:
        return end(match, screen.given_up)
    # This does not wait for a frame to get through, so it works however stuck the message is.
    if isinstance(match, Playing) and (cause := pace.skip_asked(match)):
        return Finish(match, cause)
    if screen.paused_at is not None:
        return when_paused(match, screen.paused_at, now)
    if now >= screen.pauses_at:
        return Pause()
    due_at = moves_on_at(match, screen, reveal_seconds)
    if now >= due_at:
        return move_on(match, due_at, reveal_seconds)
    # A small change is not worth a frame that would hold up the next step's.
    if (screen.up_to_date and due_at < inf) or due_at - now < FRAME_SECONDS:
        return Wait(min(due_at, screen.pauses_at))
    return show_when_allowed(screen, now)


def end(match: Lobby | Playing, cause: Cause) -> Cancel | Finish:
    return Cancel(match, cause) if isinstance(match, Lobby) else Finish(match, cause)


def when_paused(match: Lobby | Playing, paused_at: float, now: float) -> Wait | Cancel | Finish:
    seconds, cause = (lobby.IDLE_SECONDS, Cause.IDLE) if isinstance(match, Lobby) else (PAUSE_SECONDS, Cause.PAUSED)
    return Wait(paused_at + seconds) if now < paused_at + seconds else end(match, cause)


def show_when_allowed(screen: Screen, now: float) -> Show | Wait:
    return Show() if now >= screen.next_frame_at else Wait(screen.next_frame_at)


def moves_on_at(match: Lobby | Playing, screen: Screen, reveal_seconds: float) -> float:
    """Never, until the present phase has been shown. That is why no step goes unseen."""
    if not screen.showing or screen.showing.phase != phase_of(match):
        return inf
    _, began, delivered = screen.showing
    if isinstance(match, Lobby):
        return delivered + lobby.IDLE_SECONDS
    wait = pace.wait_seconds(match, reveal_seconds)
    if match.deal.rules.tactics and pace.awaited(match):
        # Running out of time costs a choice, so only the time in which one could be made counts.
        return max(delivered, min(screen.heard_since, delivered + DEAF_SECONDS)) + wait
    # The wait includes the time to save and send a step, but a slow frame still stays for half of it.
    return max(began + wait, delivered + wait / 2, screen.next_frame_at)


def move_on(match: Lobby | Playing, due_at: float, reveal_seconds: float) -> Step | Finish | Cancel:
    if isinstance(match, Lobby):
        return Cancel(match, Cause.IDLE)
    if (cause := pace.skip_due(match, reveal_seconds)) or match.story.game.outcome:
        return Finish(match, cause)
    return Step(match, due_at)


def phase_of(match: Match) -> Phase:
    if isinstance(match, Playing):
        return Phase(Playing, match.story.steps)
    return Phase(type(match), match.touched_at if isinstance(match, Lobby) else 0)
