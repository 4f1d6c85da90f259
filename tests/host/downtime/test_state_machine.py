"""Sleeps, outages, wrong dates and kills at random, among slow duels and a daily post."""

import pytest

from bot.core import Caller
from bot.features.puzzles.model.daily_post import DailyPost
from bot.features.puzzles.model.days import number_at
from tests.harness.world import ANN, HOME
from tests.host.downtime.host import HOUR
from tests.host.downtime.walk import Walk

STEPS = 150
POST_MINUTE = 9 * 60


@pytest.mark.slow
async def test_only_who_had_their_full_time_loses_on_time_and_no_day_is_posted_twice(host):
    timing = {"minute": POST_MINUTE, "zone": "UTC"}
    await host.services.schedules.configure(DailyPost, Caller(ANN, HOME, 1), timing, lambda *_: None)
    walk = Walk(host, seed=1)
    for _ in range(STEPS):
        await walk.step()

    for _ in range(2 * 24):
        await walk.live(HOUR)
        await walk.check()
    today = number_at(host.machine.true_time - 60 * POST_MINUTE, None)
    assert (walk.waits, [number for number, _ in host.channel.posts[-2:]]) == ([], [today - 1, today])
    assert walk.reached.keys() >= {
        *("a sleep", "a frozen sleep", "a press that failed", "a date ahead", "a date behind", "a loss after a fault"),
        *("a kill at a post", "an outage at a post", "no answer at a post"),
    }
