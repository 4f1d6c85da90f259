"""What a cup does next. A reveal takes 4 s here."""

from dataclasses import replace

import pytest

from bot.core import Saved, Shown
from bot.features.cups.live.plan import Abandon, BeginBreak, CallOff, DealNext, Skip, next_action
from bot.features.cups.model import heats, signup
from bot.live.plan import Rest, Show, Stop, Wait
from bot.match import play
from bot.match.state import Cause
from bot.match.summary import summarise
from tests.features.cups.simulated import numbered, sign_up
from tests.harness.plans import GIVEN_UP, NOW, OUT_OF_REACH, SHOWN, STALE, STALE_TOO_SOON, comparable
from tests.harness.stacking import SECRET


def after_a_match(cup, winners=(0,)):
    return heats.settle(heats.deal_next(cup, SECRET, 0)[0], winners, None, 0)


def stopped(state):
    return replace(state, stopped=True)


SIGN_UP = sign_up(numbered(4))
CALLED_OFF, DRAWN = signup.call_off(SIGN_UP, Cause.ASKED, 0), signup.draw(SIGN_UP, SECRET, 0)
IN_A_HEAT, DEALT = heats.deal_next(DRAWN, SECRET, 0)
HEAT = DEALT.state
BETWEEN_HEATS, BEFORE_A_PLAY_OFF = after_a_match(DRAWN), after_a_match(DRAWN, winners=(0, 1))
BEFORE_THE_FINAL = after_a_match(BETWEEN_HEATS)
WON = after_a_match(BEFORE_THE_FINAL)
ENDED = play.finished(HEAT, summarise(HEAT.deal), None, 0)
LIVE, RECAP_OWED, RECAP_SHOWN = Saved(HEAT), Saved(ENDED), Saved(ENDED, Shown(version=ENDED.version))
LOOK_AGAIN = Wait(NOW + 30)

CASES = {
    "a sign-up that changed": (SIGN_UP, None, STALE, Show),
    "a sign-up that changed too soon": (SIGN_UP, None, STALE_TOO_SOON, Wait(NOW + 0.5)),
    "a sign-up needs no task": (SIGN_UP, None, SHOWN, Rest),
    "a sign-up with no message": (SIGN_UP, None, GIVEN_UP, CallOff(SIGN_UP)),
    "a sign-up with no token": (SIGN_UP, None, OUT_OF_REACH, CallOff(SIGN_UP)),
    "a cancellation is shown": (CALLED_OFF, None, STALE, Show),
    "a cancellation that was shown": (CALLED_OFF, None, SHOWN, Stop),
    "the bracket is shown before the break": (DRAWN, None, STALE, Show),
    "and then the break begins": (DRAWN, None, SHOWN, BeginBreak),
    "a cup goes on with no message": (DRAWN, None, GIVEN_UP, BeginBreak),
    "the bracket follows a heat": (IN_A_HEAT, LIVE, STALE, Show),
    "a heat is waited for": (IN_A_HEAT, LIVE, SHOWN, LOOK_AGAIN),
    "even with no message": (IN_A_HEAT, LIVE, GIVEN_UP, LOOK_AGAIN),
    "a heat that cannot be read": (IN_A_HEAT, None, STALE, Abandon(IN_A_HEAT)),
    "a stop skips the heat": (stopped(IN_A_HEAT), LIVE, STALE, Skip(HEAT)),
    "but only once": (stopped(IN_A_HEAT), Saved(stopped(HEAT)), STALE, LOOK_AGAIN),
    "and not one that has ended": (stopped(IN_A_HEAT), RECAP_OWED, STALE, LOOK_AGAIN),
    "the recap comes before the bracket": (BETWEEN_HEATS, RECAP_OWED, STALE, LOOK_AGAIN),
    "the bracket follows the recap": (BETWEEN_HEATS, RECAP_SHOWN, STALE, Show),
    "a stop waits for the recap": (stopped(BETWEEN_HEATS), RECAP_OWED, STALE, LOOK_AGAIN),
    "a stop takes no break": (stopped(BETWEEN_HEATS), RECAP_SHOWN, STALE, DealNext(stopped(BETWEEN_HEATS))),
    "the recap comes before the champion": (WON, RECAP_OWED, STALE, LOOK_AGAIN),
    "the champion is shown": (WON, RECAP_SHOWN, STALE, Show),
    "a champion who was shown": (WON, RECAP_SHOWN, SHOWN, Stop),
    "a champion with no message": (WON, RECAP_SHOWN, GIVEN_UP, Stop),
}
BREAKS = {
    "the first bracket": (DRAWN, None, 12),
    "between heats": (BETWEEN_HEATS, RECAP_SHOWN, 4),
    "before a play-off": (BEFORE_A_PLAY_OFF, RECAP_SHOWN, 4),
    "the final's bracket": (BEFORE_THE_FINAL, RECAP_SHOWN, 12),
}


def plan(cup, latest, screen, break_began=None):
    return comparable(next_action(cup, latest, screen, break_began, NOW, reveal_seconds=4))


@pytest.mark.parametrize(("cup", "latest", "screen", "action"), CASES.values(), ids=CASES)
def test_outside_a_break(cup, latest, screen, action):
    assert plan(cup, latest, screen) == action


@pytest.mark.parametrize(("cup", "latest", "seconds"), BREAKS.values(), ids=BREAKS)
def test_a_break_is_longer_for_a_new_bracket_and_ends_with_a_deal(cup, latest, seconds):
    assert plan(cup, latest, SHOWN, break_began=NOW) == Wait(NOW + seconds)
    assert plan(cup, latest, SHOWN, break_began=NOW - seconds) == DealNext(cup)
