"""`/war-admin daily`, and the post that it sets."""

import re
from datetime import UTC, datetime
from types import SimpleNamespace

import discord
import pytest

from bot.core import Caller, Member
from bot.features.puzzles.model.daily_post import DailyPost
from bot.features.puzzles.service.puzzles import PuzzleService
from bot.service import clean_up
from tests.features.puzzles.lines import solve
from tests.harness.sim import SETTINGS, labels, pinged, said
from tests.harness.world import DAY, contents, rows_of_server, utc

HOUR = 60 * 60
FIRST_OF_MARCH = 91
"""The puzzle of that Monday in 2027."""


async def back_at(sim, *time):
    """The bot is down until that time of 2027 in UTC, which is far quicker than living through it."""
    await sim.restart(after=utc(2027, *time) - sim.clock.now())
    await sim.wait(1)


async def daily(sim, **options):
    return said(await sim.slash(sim.mod, "war-admin daily", **options))


def posts(sim, channel=None):
    return [message for message in (channel or sim.channel).history() if labels(message) == ["Play"]]


def numbers(sim, channel=None):
    """Counted from the first of March."""
    return [int(re.search(r"\d+", post.content)[0]) - FIRST_OF_MARCH + 1 for post in posts(sim, channel)]


def date(*time):
    return f"<t:{utc(2027, *time):.0f}:F>"


async def solves(sim, member, tries=1):
    bot = SimpleNamespace(puzzles=PuzzleService(sim.env.bot.services))
    await solve(bot, Member(member.id, member.name, member.name), tries, sim.guild.id)


@pytest.fixture(autouse=True)
async def on_the_first_of_march(sim):
    await back_at(sim, 3, 1, 8, 58)


async def test_it_posts_once_with_one_ping_whatever_the_restarts_and_play_opens_the_puzzle(sim):
    role = sim.guild.create_role("Puzzlers", mentionable=True)
    assert date(3, 1, 9) in await daily(sim, time="11:00", zone="Vilnius", role=role)
    await sim.wait(100)
    assert not posts(sim)
    for _ in range(3):
        await sim.wait(62)
        await sim.restart()
    (post,) = posts(sim)
    assert (post.content, pinged(sim, "roles")) == (
        f"🧩 War puzzle 91 · 4 rounds against Bruno · <@&{role.id}>",
        [[role.id]],
    )
    assert "Puzzle 91" in said(await sim.press(sim.bob, "Play", post))
    assert date(3, 2, 9) in await daily(sim)


async def test_a_manager_is_told_that_todays_post_has_gone_out_only_on_that_day(sim):
    assert "gone out" not in await daily(sim, time="9:00", zone="UTC")
    await sim.wait(125)
    assert (await daily(sim, time="18:00")).startswith(
        f"Today's post has already gone out.\nNext daily post: {date(3, 2, 18)}"
    )
    await back_at(sim, 3, 2, 8)
    assert "gone out" not in await daily(sim)


async def test_it_names_yesterdays_best_solvers_the_streak_and_the_next_cup(sim):
    await daily(sim, time="9:00", zone="UTC")
    await sim.slash(sim.mod, "war-admin cup-night", weekday="friday", time="19:00")
    await solves(sim, sim.ann)
    await back_at(sim, 3, 2, 10)
    for member, tries in ((sim.bob, 3), (sim.ann, None), (sim.member("@everyone *"), 1)):
        await solves(sim, member, tries)
    await back_at(sim, 3, 3, 9)
    assert posts(sim)[-1].content.replace("\N{NO-BREAK SPACE}", " ").splitlines() == [
        "🧩 War puzzle 93 · 5 rounds against Bruno",
        "🏅 Yesterday's best: **@\u200beveryone \\*** in 1 try · **Bob** in 3 tries",
        "🔥 Server streak: 2 days",
        f"📅 Next cup night: {date(3, 5, 19)}",
    ]
    await back_at(sim, 3, 4, 9)
    assert posts(sim)[-1].content.splitlines()[1:3] == [
        "🔥 Server streak: 2 days",
        "To keep it, someone must still solve yesterday's puzzle.",
    ]
    await sim.idle(DAY)
    assert [line[0] for line in posts(sim)[-1].content.splitlines()] == ["🧩", "📅"]


@pytest.mark.parametrize(
    ("time", "month", "day", "hours"),
    [
        ("12:00", 3, 27, (10, 9, 9)),
        ("12:00", 10, 30, (9, 10, 10)),
        # On the second of these days, 03:00 is skipped and then repeated.
        ("3:00", 3, 27, (1, 1, 0)),
        ("3:00", 10, 30, (0, 0, 1)),
    ],
)
async def test_it_posts_once_a_day_at_local_time_across_both_changes_of_the_clock(sim, time, month, day, hours):
    await back_at(sim, month, day - 1, 20)
    await daily(sim, time=time, zone="Europe/Vilnius")
    for posted, hour in enumerate(hours):
        await sim.restart(after=utc(2027, month, day) + posted * DAY + hour * HOUR - 5 - sim.clock.now())
        await sim.wait(1)
        assert len(posts(sim)) == posted
        await sim.wait(5)
        assert len(posts(sim)) == posted + 1
        await sim.restart(after=HOUR)
    await sim.wait(1)
    first = (datetime(2027, month, day, tzinfo=UTC) - datetime(2027, 2, 28, tzinfo=UTC)).days
    assert numbers(sim) == [first, first + 1, first + 2]


@pytest.mark.parametrize(("time", "hour", "posted"), [("9:00", 8, []), ("9:00", 23, [6]), ("midnight", 0, [6])])
async def test_after_downtime_it_posts_only_todays_and_only_once_that_is_due(sim, time, hour, posted):
    await daily(sim, time=time, zone="UTC")
    await back_at(sim, 3, 6, hour)
    await sim.wait(130)
    assert numbers(sim) == posted
    await back_at(sim, 3, 7, 9)
    assert numbers(sim) == [*posted, 7]


async def test_a_post_that_is_held_up_past_midnight_is_not_lost(sim):
    await daily(sim, time="23:59", zone="UTC")
    await back_at(sim, 3, 1, 23, 58)
    sim.env.inject_error("POST", "/channels/*/messages", status=503, code=0, times=1)
    await sim.wait(200)
    assert numbers(sim) == [1]
    await back_at(sim, 3, 2, 23, 59)
    await back_at(sim, 3, 4, 0, 30)
    assert numbers(sim) == [1, 2]


@pytest.mark.parametrize(
    ("change", "next_at"), [({"time": "9:05"}, (3, 2, 9, 5)), ({"zone": "Honolulu"}, (3, 2, 19)), ({}, (3, 2, 9))]
)
async def test_no_change_of_the_setting_posts_a_day_again(sim, change, next_at):
    await daily(sim, time="9:00", zone="UTC")
    await sim.wait(125)
    await daily(sim, enabled=False)
    assert date(*next_at) in await daily(sim, enabled=True, **change)
    await back_at(sim, *next_at)
    assert numbers(sim) == [1, 2]


async def test_a_change_that_is_made_as_it_is_posted_is_kept_and_posts_no_second_one(sim, monkeypatch):
    schedules, other = sim.env.bot.services.schedules, sim.guild.create_text_channel("other")
    note = schedules.change

    async def overtaken(*arguments):
        caller = Caller(Member(sim.mod.id, "Mod", "mod"), sim.guild.id, sim.channel.id)
        await schedules.configure(DailyPost, caller, {"channel_id": other.id, "minute": 9 * 60 + 1}, lambda *_: None)
        await note(*arguments)

    await daily(sim, time="9:00", zone="UTC")
    monkeypatch.setattr(schedules, "change", overtaken)
    await sim.wait(250)
    await back_at(sim, 3, 2, 9, 1)
    assert (numbers(sim), numbers(sim, other)) == ([1], [2])


@pytest.mark.slow
async def test_it_pauses_after_fourteen_days_without_a_player_and_says_so(sim):
    await daily(sim, time="9:00", zone="UTC")
    for day in range(1, 20):
        await back_at(sim, 3, day, 9)
        if day == 3:
            await sim.slash(sim.bob, "daily")
    assert numbers(sim) == list(range(1, 3 + 14 + 1))
    assert sum("The daily post is paused" in message.content for message in sim.channel.history()) == 1
    assert "daily_post" not in {row["kind"] for row in (await contents(sim.database))["deadlines"]}
    assert "is paused" in await daily(sim)
    assert date(3, 20, 9) in await daily(sim, enabled=True)
    await back_at(sim, 3, 20, 9)
    assert numbers(sim)[-1] == 20


async def test_days_that_the_bot_slept_through_do_not_count_towards_the_pause(sim):
    await daily(sim, time="9:00", zone="UTC")
    for day in (1, 20, 21):
        await back_at(sim, 3, day, 9)
    assert numbers(sim) == [1, 20, 21]


async def test_the_server_has_one_zone_and_a_change_says_what_else_it_moves(sim):
    async def cup_night(**options):
        return said(await sim.slash(sim.mod, "war-admin cup-night", **options))

    assert "and add `zone`." in await daily(sim, time="9:00")
    assert "puzzle changes at midnight in `Asia/Tokyo`" in await cup_night(weekday="friday", time="20h", zone="Japan")
    first = await daily(sim, time="9:00")
    assert (date(3, 2, 0) in first, "moves" in first) == (True, False)

    moved = await daily(sim, zone="EST")
    assert f"Next cup night: {date(3, 6, 1)}" in moved
    assert "puzzle changes at midnight in `America/New_York`" in moved
    assert "This replaces: Every day, 09:00 · `Asia/Tokyo`" in moved
    assert "Fridays, 20:00 · `America/New_York`" in await cup_night()

    assert f"Next daily post: {date(3, 1, 9)}" in await cup_night(zone="UK")
    await sim.wait(125)
    assert numbers(sim) == [1]


async def test_a_channel_that_is_closed_for_a_while_gets_it_late_or_else_the_next_day(sim):
    async def may_post(allowed):
        channel = sim.env.bot.get_channel(sim.channel.id)
        await channel.set_permissions(channel.guild.me, overwrite=discord.PermissionOverwrite(send_messages=allowed))

    await daily(sim, time="9:00", zone="UTC")
    for day, closed_minutes in ((1, 5), (2, 32), (3, 0)):
        await may_post(False)
        assert (await daily(sim)).startswith("⚠️ I cannot post in that channel")
        await back_at(sim, 3, day, 9)
        await sim.wait(60 * closed_minutes)
        await may_post(True)
        await sim.wait(61)
    assert numbers(sim) == [1, 3]


@pytest.mark.parametrize(("status", "code", "requests", "posted"), [(503, 0, 2, [1]), (403, 50013, 1, [])])
async def test_a_failure_is_tried_again_and_a_refusal_is_not(sim, status, code, requests, posted):
    await daily(sim, time="9:00", zone="UTC")
    sim.env.inject_error("POST", "/channels/*/messages", status=status, code=code, times=1)
    await sim.wait(400)
    sent = [each for each in sim.env.http_requests if each.method == "POST" and each.path.endswith("/messages")]
    assert (len(sent), numbers(sim)) == (requests, posted)


async def test_a_name_that_automod_refuses_is_left_out(sim):
    await daily(sim, time="8:00", zone="UTC")
    await solves(sim, sim.ann)
    sim.env.inject_error("POST", "/channels/*/messages", status=400, code=200000, times=1)
    await back_at(sim, 3, 2, 8)
    assert "Yesterday's best: **…**" in posts(sim)[0].content


async def test_a_deleted_role_is_not_mentioned_and_the_setting_warns(sim):
    role = sim.guild.create_role("Puzzlers", mentionable=True)
    await daily(sim, time="9:00", zone="UTC", role=role)
    await sim.env.bot.get_guild(sim.guild.id).get_role(role.id).delete()
    await sim.wait(125)
    assert "<@&" not in posts(sim)[0].content
    assert "⚠️ The role to ping is deleted" in await daily(sim)


async def test_nothing_is_posted_once_it_is_switched_off(sim):
    await daily(sim, time="9:00", zone="UTC")
    assert "Switched off" in await daily(sim, enabled=False)
    await sim.wait(125)
    assert not posts(sim)


async def test_it_goes_with_the_rest_of_a_servers_data(sim):
    await daily(sim, time="9:00", zone="Vilnius")
    privacy = sim.env.bot.services.privacy
    await privacy.note_presence(sim.guild.id, present=False)
    sim.clock.skipped += 31 * DAY
    await clean_up.sweep(sim.env.bot.services, SETTINGS.shards, present=set())
    assert not rows_of_server(await contents(sim.database), sim.guild.id)
    await back_at(sim, 4, 2, 9)
    assert (posts(sim), "add `time` and `zone`" in await daily(sim)) == ([], True)
