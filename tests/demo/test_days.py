"""The demo's next day, without a browser."""

import asyncio
import re
from datetime import UTC, datetime

import pytest
from pytest import approx

from bot.core import DAY_SECONDS
from bot.demo import demo_server
from bot.store import uptimes
from tests.features.puzzles.lines import right
from tests.features.puzzles.screens import label
from tests.harness.sim import labels, pinged, private, text_of

HOUR = 60 * 60
SLACK_SECONDS = 30
"""Real time goes on while a day is skipped."""


@pytest.fixture
async def demo(no_logged_errors):
    async with demo_server(reveal_seconds=2.5) as demo:
        yield demo
        assert demo.env.errors == []


def services(demo):
    return demo.env.bot.services


def posts(demo):
    return [each for each in demo.channel.history() if each.author.bot and not each.flags.ephemeral]


async def set_deadline(demo, subject, at):
    async with services(demo).database.write() as connection:
        await services(demo).scheduler.set(connection, "probe", subject, demo.channel.guild.id, at)


async def test_each_deadline_of_the_day_fires_in_order_at_its_own_time_with_the_bot_up(demo):
    clock, fired = services(demo).clock, []
    began = clock.now()

    async def action(due):
        async with services(demo).database.read() as connection:
            saved = await uptimes.seconds_between(connection, demo.channel.guild.id, began, clock.now())
        fired.append((due.subject, clock.now() - began, demo.env.now().timestamp() - began, saved, due.down_seconds))
        if due.subject == 200:
            await set_deadline(demo, 290, began + 290)

    services(demo).scheduler.add("probe", action, low_priority=True)
    for seconds in (DAY_SECONDS + HOUR // 2, 45_000, 200, DAY_SECONDS - 100):
        await set_deadline(demo, seconds, began + seconds)
    await demo.days.skip()

    expected = [(at, at, at, at, 0) for at in (200, 290, 45_000, DAY_SECONDS - 100)]
    assert fired == [approx(each, abs=SLACK_SECONDS) for each in expected]
    assert clock.now() - began == approx(DAY_SECONDS, abs=SLACK_SECONDS)


async def test_an_idle_day_does_not_stop_for_every_minute(demo, monkeypatch):
    stops = []
    monkeypatch.setattr(demo.env, "keep_time", lambda: stops.append(demo.days.skipped_seconds))
    await demo.days.skip()
    # The clean-up is hourly.
    assert 24 <= len(stops) < 100


async def test_two_presses_at_once_skip_two_days_with_a_daily_post_in_each(demo):
    time = datetime.fromtimestamp(services(demo).clock.now() + 5.5 * HOUR, UTC).strftime("%H:%M")
    await demo.members[0].slash(demo.channel, "war-admin daily", time=time, zone="UTC")
    await asyncio.gather(demo.days.skip(), demo.days.skip())

    first, second = (each.created_at for each in posts(demo))
    assert (first.strftime("%H:%M"), second.strftime("%H:%M"), (second.date() - first.date()).days) == (time, time, 1)


async def test_a_slow_duel_reminds_and_then_runs_out(demo):
    ona, jonas, *_ = demo.members
    await ona.slash(demo.channel, "war duel", opponent=jonas)
    await jonas.click(posts(demo)[-1], label="Accept")
    dealt_at = services(demo).clock.now()

    await demo.days.skip()
    assert "Your move" in labels(posts(demo)[-1])
    before = len(pinged(demo))
    await demo.days.skip()

    assert pinged(demo)[before:] == [sorted([ona.id, jonas.id])]
    assert max(each.created_at for each in posts(demo)).timestamp() - dealt_at == approx(36 * HOUR, abs=SLACK_SECONDS)
    assert await services(demo).match_repository.open_in(demo.channel.guild.id) == []


async def test_a_live_match_is_played_to_its_end_in_its_own_minutes(demo):
    ona = demo.members[0]
    await ona.slash(demo.channel, "war start", limit=3)
    await ona.click(posts(demo)[-1], label="Deal")
    dealt_at = services(demo).clock.now()
    await demo.days.skip()

    (recap,) = posts(demo)
    assert "Match over" in text_of(recap)
    assert 0 < recap.edited_at.timestamp() - dealt_at < 5 * 60


async def test_a_streak_grows_each_day_and_a_skipped_day_is_no_excuse(demo):
    ona = demo.members[0]

    async def solve_todays():
        screen = private(await ona.slash(demo.channel, "war daily"))
        for rank in right(int(re.search(r"Puzzle (\d+)", text_of(screen))[1])):
            await ona.click(demo.channel.history(viewer=ona)[-1], label=label(rank))
        return int(re.search(r"Streak: (\d+)", text_of(demo.channel.history(viewer=ona)[-1]).replace("**", ""))[1])

    # From noon, so that no day turns while a puzzle is being solved.
    clock = services(demo).clock
    clock.skipped_seconds += (12 * HOUR - clock.now()) % DAY_SECONDS
    demo.env.keep_time()
    streaks = [await solve_todays()]
    # A missed puzzle stays open for one more day.
    for days in (1, 3):
        for _ in range(days):
            await demo.days.skip()
        streaks.append(await solve_todays())
    assert streaks == [1, 2, 1]
