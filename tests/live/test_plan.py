"""What a table does next. A reveal takes 4 s here, and a choice or a flip at the manual pace 30 s."""

from dataclasses import replace
from math import inf

import pytest

from bot.live.plan import (
    Cancel,
    Check,
    Countdown,
    Finish,
    Pause,
    Rest,
    Resume,
    Show,
    Showing,
    Step,
    Stop,
    Wait,
    next_action,
)
from bot.match import lobby, play
from bot.match.setup import MAX_SHOWN_STEPS
from bot.match.state import Attention, Cause
from tests.harness.plans import (
    GIVEN_UP,
    NOW,
    OUT_OF_REACH,
    SHOWN,
    STALE,
    STALE_TOO_SOON,
    TOKENS_ONLY,
    by,
    comparable,
    lobby_of,
)
from tests.harness.world import ANN


def dealt(*setup, **seats):
    return lobby.deal(lobby_of(*setup, **seats), by(ANN)).state


def attending(match, **attention):
    return replace(match, attention=Attention(**attention))


def played_until(match, condition):
    while not condition(match):
        match = play.step(match)
    return match


def on_show(seconds, *, step=0, sending=0, countdown=None, checked=False):
    """A step that was taken this long ago. `countdown` is the seconds that its frame says are left."""
    told = None if countdown is None else Countdown(NOW + countdown, 0)
    return Showing(step, NOW - seconds, NOW - seconds + sending, checked, told)


def plan(match, screen=SHOWN, showing=None, online_since=0):
    return comparable(next_action(match, screen, showing, online_since, NOW, reveal_seconds=4))


def reachable_for(seconds, screen=SHOWN):
    return screen._replace(reachable_until=NOW + seconds)


LOBBY, LOBBY_ON_TOKENS = lobby_of(), lobby_of(place=TOKENS_ONLY)
CANCELLED = lobby.close(LOBBY, Cause.ASKED, 0).state
AUTO, MANUAL = dealt("quick", "auto"), dealt("quick", "manual")
TACTICS, PRACTICE = dealt("tactics", "manual"), dealt("tactics", "manual", people=[ANN], bots=1)
PAUSED, STOPPED = AUTO.with_header(paused_at=0), replace(AUTO, stopped=True)
ONE_VOTE, BOTH_VOTES = attending(AUTO, skips=frozenset({0})), attending(AUTO, skips=frozenset({0, 1}))
FLIPPED, CHOSEN = attending(MANUAL, flipped=frozenset({0, 1})), attending(TACTICS, chosen={0: 2, 1: 2})
OVER = played_until(AUTO, lambda match: match.story.game.outcome)
JUST_OUT = played_until(dealt("classic", "auto", people=[ANN], bots=9), lambda match: not match.has_players)
TOO_LONG = replace(AUTO, story=replace(AUTO.story, steps=MAX_SHOWN_STEPS))

WITHOUT_A_STEP = {
    "an end is shown": (CANCELLED, STALE, Show),
    "an end waits for its frame's turn": (CANCELLED, STALE_TOO_SOON, Wait(NOW + 0.5)),
    "an end that was shown": (CANCELLED, SHOWN, Stop),
    "an end with no message": (CANCELLED, GIVEN_UP, Stop),
    "an end with no token": (CANCELLED, OUT_OF_REACH, Stop),
    "an end is still shown after rate limits": (CANCELLED, STALE._replace(given_up=Cause.RATE_LIMITED), Show),
    "a lobby that changed": (LOBBY, STALE, Show),
    "a frame is allowed on the dot": (LOBBY, STALE._replace(next_frame_at=NOW), Show),
    "a lobby that changed too soon": (LOBBY, STALE_TOO_SOON, Wait(NOW + 0.5)),
    "a lobby needs no task": (LOBBY, SHOWN, Rest),
    "a lobby on tokens keeps its task": (LOBBY_ON_TOKENS, reachable_for(100), Wait(NOW + 70)),
    "a lobby pauses before its token ends": (LOBBY_ON_TOKENS, reachable_for(30), Pause),
    "a lobby with no message": (LOBBY, GIVEN_UP, Cancel(LOBBY, Cause.OFF_SCREEN)),
    "a match with no message": (AUTO, GIVEN_UP, Finish(AUTO, Cause.OFF_SCREEN)),
    "a stop needs no frame": (STOPPED, STALE_TOO_SOON, Finish(STOPPED, Cause.MODERATOR)),
    "a stop comes before a pause": (STOPPED, OUT_OF_REACH, Finish(STOPPED, Cause.MODERATOR)),
    "a majority skips": (BOTH_VOTES, STALE, Finish(BOTH_VOTES, Cause.ASKED)),
    "half the votes do not": (ONE_VOTE, STALE, Show),
    "a match pauses before its token ends": (AUTO, reachable_for(30), Pause),
    "a pause is shown": (PAUSED, reachable_for(30, STALE), Show),
    "a pause that was shown": (PAUSED, reachable_for(30), Stop),
    "a new token ends a pause": (PAUSED, reachable_for(31), Resume),
    "a step is shown again after a restart": (AUTO, SHOWN, Show),
}
WITH_A_STEP = {
    "a new step is shown however late": (play.step(AUTO), STALE, on_show(99), Show),
    "a new step waits for its frame's turn": (play.step(AUTO), STALE_TOO_SOON, on_show(99), Wait(NOW + 0.5)),
    "a step has its time": (AUTO, SHOWN, on_show(1), Wait(NOW + 3)),
    "sending counts towards that time": (AUTO, SHOWN, on_show(1, sending=1), Wait(NOW + 3)),
    "a slow frame stays for half of it": (AUTO, SHOWN, on_show(9, sending=8), Wait(NOW + 1)),
    "no step outruns the frames": (AUTO, STALE_TOO_SOON, on_show(9), Wait(NOW + 0.5)),
    "a wait ends in time to pause": (AUTO, reachable_for(31), on_show(1), Wait(NOW + 1)),
    "the time is up": (AUTO, SHOWN, on_show(4), Step(AUTO, NOW, online=True)),
    "a late step keeps its due time": (AUTO, SHOWN, on_show(6), Step(AUTO, NOW - 2, online=True)),
    "a small change is shown": (AUTO, STALE, on_show(3), Show),
    "but not just before a step": (AUTO, STALE, on_show(3.5), Wait(NOW + 0.5)),
    "the last step has its time": (OVER, SHOWN, on_show(1, step=OVER.story.steps), Wait(NOW + 3)),
    "and then the match ends": (OVER, SHOWN, on_show(4, step=OVER.story.steps), Finish(OVER, None)),
    "a match too long to show": (TOO_LONG, SHOWN, on_show(4, step=MAX_SHOWN_STEPS), Finish(TOO_LONG, Cause.TOO_LONG)),
    "the last person out gets a countdown to pick": (JUST_OUT, SHOWN, on_show(5, step=JUST_OUT.story.steps), Show),
    "a flip is awaited": (MANUAL, SHOWN, on_show(10, countdown=20), Wait(NOW + 20)),
    "a countdown is missing": (MANUAL, SHOWN, on_show(10), Show),
    "a countdown is nearly true": (MANUAL, SHOWN, on_show(10, countdown=18), Wait(NOW + 20)),
    "a countdown ends too early": (MANUAL, SHOWN, on_show(10, countdown=17), Show),
    "a countdown ends too late": (MANUAL, SHOWN, on_show(10, countdown=23), Show),
    "all have flipped": (FLIPPED, STALE, on_show(1), Step(FLIPPED, NOW - 1, online=True)),
    "nobody flipped": (MANUAL, SHOWN, on_show(30), Step(MANUAL, NOW, online=True)),
    "a choice is timed from delivery": (TACTICS, SHOWN, on_show(10, sending=5, countdown=25), Wait(NOW + 25)),
    "all have chosen": (CHOSEN, STALE, on_show(1), Step(CHOSEN, NOW - 1, online=True)),
    "the message is checked before a lot": (TACTICS, SHOWN, on_show(30), Check),
    "but only once": (TACTICS, SHOWN, on_show(30, checked=True), Step(TACTICS, NOW, online=True)),
    "and not against a bot": (PRACTICE, SHOWN, on_show(30), Step(PRACTICE, NOW, online=True)),
}
IN_AN_OUTAGE = {
    "a flip does not wait for it": (MANUAL, on_show(30), inf, Step(MANUAL, NOW, online=False)),
    "nor do choices that are made": (CHOSEN, on_show(1), inf, Step(CHOSEN, NOW - 1, online=False)),
    "a choice waits, with no countdown": (TACTICS, on_show(100), inf, Wait(NOW + 230)),
    "but not for ever": (PRACTICE, on_show(330), inf, Step(PRACTICE, NOW, online=False)),
    "the countdown starts again": (TACTICS, on_show(100, countdown=-70), NOW - 5, Show),
    "with the full time": (TACTICS, on_show(100, countdown=25), NOW - 5, Wait(NOW + 25)),
    "which then counts as heard": (PRACTICE, on_show(100), NOW - 30, Step(PRACTICE, NOW, online=True)),
}


@pytest.mark.parametrize(("match", "screen", "action"), WITHOUT_A_STEP.values(), ids=WITHOUT_A_STEP)
def test_with_no_step_on_show(match, screen, action):
    assert plan(match, screen) == action


@pytest.mark.parametrize(("match", "screen", "showing", "action"), WITH_A_STEP.values(), ids=WITH_A_STEP)
def test_with_a_step_on_show(match, screen, showing, action):
    assert plan(match, screen, showing) == action


@pytest.mark.parametrize(("match", "showing", "online_since", "action"), IN_AN_OUTAGE.values(), ids=IN_AN_OUTAGE)
def test_when_presses_could_not_arrive(match, showing, online_since, action):
    assert plan(match, SHOWN, showing, online_since) == action
