"""Frames against a global limit that comes and goes, on a clock that only sleeping moves."""

from collections import Counter

from bot.delivery.throttle import Throttle
from tests.harness.clocks import HastyClock

WANTED_A_SECOND, ALLOWED_A_SECOND = 400, 50


async def test_frames_settle_just_under_the_limit_and_recover_when_it_goes():
    clock, accepted, refused = HastyClock(), Counter(), 0
    throttle = Throttle(clock)
    while clock.seconds < 660:
        began = clock.seconds
        await throttle.wait()
        second = int(clock.seconds)
        if second < 600 and accepted[second] >= ALLOWED_A_SECOND:
            refused += 1
            throttle.note_refused(1)
        else:
            accepted[second] += 1
            throttle.note_accepted()
        clock.seconds = max(clock.seconds, began + 1 / WANTED_A_SECOND)

    assert sum(accepted[second] for second in range(600)) > 0.75 * ALLOWED_A_SECOND * 600
    # Discord bans an address for 10,000 refusals in these ten minutes.
    assert refused < 100
    assert accepted[659] >= WANTED_A_SECOND - 1
