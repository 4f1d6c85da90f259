"""The weekly cup."""

from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import discord
import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.core import Caller, Member
from bot.features.cups.model.night import CupNight
from bot.features.cups.service.nights import CupNightService
from bot.servers.schedule import read_minute
from bot.store.schema import entrants
from bot.ui.zones import countries
from tests.features.cups.crowd import guests, live, played_out, started, titles
from tests.features.duels.visits import mentions
from tests.harness.sim import labels, pinged, said, text_of
from tests.harness.world import DAY

WEEK = 7 * 24 * 60 * 60


def night_at(weekday, minute, zone):
    return CupNight(guild_id=1, channel_id=1, language="en", weekday=weekday, minute=minute, zone=zone)


def openings(weekday, time, zone, after, count):
    night, at, found = night_at(weekday, read_minute(time), zone), after.timestamp(), []
    for _ in range(count):
        at = night.planned(at).next_at
        found.append(f"{datetime.fromtimestamp(at, UTC):%m-%d %H:%M}")
    return found


@pytest.mark.parametrize(
    ("weekday", "time", "after", "in_utc"),
    [
        (4, "19:00", (2027, 3, 22), ["03-26 17:00", "04-02 16:00"]),
        (4, "19:00", (2027, 10, 25), ["10-29 16:00", "11-05 17:00"]),
        # On these Sundays, 03:30 is skipped and then repeated.
        (6, "03:30", (2027, 3, 22), ["03-28 01:30", "04-04 00:30"]),
        (6, "03:30", (2027, 10, 25), ["10-31 00:30", "11-07 01:30"]),
    ],
)
def test_it_keeps_local_time_across_both_changes_of_the_clock(weekday, time, after, in_utc):
    assert openings(weekday, time, "Europe/Vilnius", datetime(*after, tzinfo=UTC), 2) == in_utc


@given(
    st.integers(0, 6),
    st.integers(0, 24 * 60 - 1),
    st.sampled_from(list(countries())),
    st.integers(18 * 10**8, 19 * 10**8),
)
def test_in_any_zone_it_comes_once_a_week(weekday, minute, zone, now):
    night = night_at(weekday, minute, zone)
    first = night.planned(now).next_at
    assert 0 < first - now <= WEEK + 7200
    assert abs(night.planned(first).next_at - first - WEEK) <= 7200


async def set_night(sim, minutes_ahead=2, **options):
    soon = datetime.fromtimestamp(sim.clock.now(), ZoneInfo("Europe/Vilnius")) + timedelta(minutes=minutes_ahead)
    schedule = {"weekday": f"{soon:%A}".lower(), "time": f"{soon:%H:%M}", "zone": "Vilnius", "minutes": 1}
    return said(await sim.slash(sim.mod, "war-admin cup-night", **schedule | options))


async def a_week_later(sim, minutes=0):
    """The bot is down meanwhile, which is far quicker than living through it."""
    await sim.restart(after=WEEK + 60 * minutes)


def cups_opened(sim):
    return sum("cup" in title for title in titles(sim))


async def test_it_shows_its_next_date_and_opens_once_with_one_ping_whatever_the_restarts(sim):
    role = sim.guild.create_role("Players", mentionable=True)
    opens_at = (sim.clock.now() // 60 + 2) * 60
    assert f"<t:{opens_at:.0f}:F>" in await set_night(sim, role=role, preset="tactics", minutes=5)
    await sim.wait(100)
    assert not titles(sim)
    for _ in range(3):
        await sim.wait(62)
        await sim.restart()
    assert (titles(sim), pinged(sim, "roles")) == (["War cup: sign-up"], [[role.id]])
    assert "Tactics" in sim.text
    assert f"<t:{opens_at + WEEK:.0f}:F>" in said(await sim.slash(sim.mod, "war-admin cup-night"))


async def test_it_has_no_host_and_pings_its_role_once(sim):
    role = sim.guild.create_role("Players", mentionable=True)
    await set_night(sim, minutes_ahead=1, role=role, minutes=5)
    await sim.wait(61)
    assert text_of(sim.table()).startswith(f"🏆 <@&{role.id}> A cup is open to all.")
    await sim.restart()
    await sim.press(sim.bob, "Enter")
    assert mentions(sim, "ping_role_ids") == [[role.id]]
    await sim.slash(sim.bob, "table")
    assert pinged(sim, "roles") == [[role.id]]

    assert said(await sim.press(sim.bob, "Start")).startswith("Only a moderator")
    await enter(sim, guests(sim, 3))
    await sim.press(sim.mod, "Start")
    await played_out(sim)


async def enter(sim, members):
    for member in members:
        await sim.press(member, "Enter")


@pytest.mark.parametrize("people", [1, 3])
async def test_with_too_few_it_is_cancelled_and_those_who_came_are_offered_a_table(sim, people):
    await set_night(sim, minutes_ahead=1, minutes=2)
    await sim.wait(61)
    await enter(sim, came := guests(sim, people))
    assert ("needs at least 4 people" in sim.text, "practice" in sim.text) == (True, False)
    assert "needs at least 4 people" in said(await sim.press(sim.mod, "Start"))
    await sim.wait(121)
    await sim.restart()
    assert (titles(sim), "needs at least 4 people" in sim.text) == (["This cup is cancelled"], True)
    assert pinged(sim) == [[member.id for member in came]]
    await sim.press(came[0], "Open a table")
    assert "Join" in labels(sim.table())

    await sim.restart(after=2 * DAY)
    await sim.wait(62)
    async with sim.database.read() as connection:
        assert (await connection.execute(entrants.select())).all() == []


async def test_with_four_it_begins_by_itself(sim):
    await set_night(sim, minutes_ahead=1)
    await sim.wait(61)
    await enter(sim, guests(sim, 4))
    await sim.until(lambda: live(sim), seconds=120)


@pytest.mark.parametrize(("busy_minutes", "opened"), [(28, 1), (34, 0)])
async def test_it_waits_half_an_hour_for_a_busy_channel(sim, busy_minutes, opened):
    await set_night(sim)
    await sim.slash(sim.ann, "cup")
    await sim.press(sim.ann, "Cancel")
    await sim.slash(sim.mod, "cup", minutes=busy_minutes)
    await sim.wait(40 * 60)
    assert cups_opened(sim) == 2 + opened


async def test_a_cup_that_waits_for_its_channel_can_be_sent_to_another(sim):
    free = sim.guild.create_text_channel("free")
    await set_night(sim, minutes_ahead=1)
    await sim.slash(sim.mod, "cup")
    await sim.wait(125)
    await sim.slash(sim.mod, "war-admin cup-night", channel=free)
    assert sim.table(free).embeds[0].title == "War cup: sign-up"


async def test_a_change_that_is_made_as_the_cup_opens_is_kept_and_opens_no_second_one(sim, monkeypatch):
    free, open_cup = sim.guild.create_text_channel("free"), CupNightService.open

    async def overtaken(nights, night, **how):
        monkeypatch.setattr(CupNightService, "open", open_cup)
        caller = Caller(Member(sim.mod.id, "Mod", "mod"), sim.guild.id, sim.channel.id)
        await sim.env.bot.services.schedules.configure(CupNight, caller, {"channel_id": free.id}, lambda *_: None)
        return await open_cup(nights, night, **how)

    await set_night(sim, minutes_ahead=1)
    monkeypatch.setattr(CupNightService, "open", overtaken)
    await sim.wait(250)
    assert (cups_opened(sim), len(free.history())) == (0, 1)
    assert f"<#{free.id}>" in said(await sim.slash(sim.mod, "war-admin cup-night"))


@pytest.mark.parametrize(("late_minutes", "opened"), [(25, 1), (35, 0), (WEEK / 60 + 5, 1), (WEEK / 60 + 28, 1)])
async def test_it_waits_half_an_hour_for_a_bot_that_was_down(sim, late_minutes, opened):
    await set_night(sim, minutes_ahead=-1)
    await a_week_later(sim, late_minutes)
    await sim.wait(182)
    assert cups_opened(sim) == opened


async def test_it_pauses_after_three_empty_weeks_in_a_row_and_says_so(sim):
    await set_night(sim, minutes_ahead=1)
    for week, anyone_comes in enumerate([False, True, False, False, False], 1):
        began = sim.clock.now()
        await sim.until(lambda: titles(sim)[-1:] == ["War cup: sign-up"], seconds=130)
        if anyone_comes:
            await sim.press(sim.ann, "Enter")
        await sim.wait(130)
        assert ("Cup night is paused" in sim.channel.last_message.content) == (week == 5)
        await a_week_later(sim, (began - sim.clock.now()) / 60)
    await sim.wait(130)
    assert "Cup night is paused" in sim.channel.last_message.content
    assert "is paused" in said(await sim.slash(sim.mod, "war-admin cup-night"))
    assert "Next cup night" in said(await sim.slash(sim.mod, "war-admin cup-night", enabled=True))


async def test_a_sign_up_that_the_bot_slept_through_does_not_count_towards_the_pause(sim):
    await set_night(sim, minutes_ahead=1)
    await sim.wait(61)
    for _ in range(4):
        assert titles(sim)[-1] == "War cup: sign-up"
        await sim.restart(after=WEEK / 2)
        await sim.wait(1)
        assert "I was offline" in sim.text
        await sim.restart(after=WEEK / 2)
        await sim.wait(1)
    assert "Next cup night" in said(await sim.slash(sim.mod, "war-admin cup-night"))


@pytest.mark.parametrize("deleted", [True, False])
async def test_it_warns_of_a_channel_that_is_gone_or_is_not_the_games_channel(sim, deleted):
    other = sim.guild.create_text_channel("other")
    assert "⚠️" not in await set_night(sim, channel=other)
    if deleted:
        await sim.env.bot.get_channel(other.id).delete()
    else:
        await sim.slash(sim.mod, "war-admin settings", channel=sim.channel)
    assert said(await sim.slash(sim.mod, "war-admin cup-night")).startswith("⚠️ I cannot use that channel")


async def test_a_role_that_was_deleted_is_not_invited(sim):
    role = sim.guild.create_role("Players", mentionable=True)
    await set_night(sim, minutes_ahead=1, role=role)
    await sim.env.bot.get_guild(sim.guild.id).get_role(role.id).delete()
    await sim.wait(61)
    assert sim.table().content == "🏆 A cup is open to all."
    setting = said(await sim.slash(sim.mod, "war-admin cup-night"))
    assert ("⚠️ The role to ping is deleted" in setting, "Role to ping:" in setting) == (True, False)
    assert "⚠️" not in said(await sim.slash(sim.mod, "war-admin cup-night", role=sim.guild.default_role))


async def test_setting_a_second_one_says_what_it_replaced(sim):
    async def answer(**options):
        return said(await sim.slash(sim.mod, "war-admin cup-night", **options))

    other, replaces = sim.guild.create_text_channel("other"), "This replaces: "
    assert replaces not in await answer(weekday="friday", time="8p", zone="India")
    assert replaces not in await answer(preset="tactics")
    assert f"{replaces}Fridays, 20:00 · `Asia/Kolkata` · <#{sim.channel.id}>" in await answer(weekday="sunday")
    assert f"{replaces}Sundays, 20:00 · `Asia/Kolkata` · <#{sim.channel.id}>" in await answer(channel=other)


@pytest.mark.parametrize(("presses", "title"), [("Start", "Champion"), ("Cancel", "cancelled")])
async def test_a_manager_without_manage_messages_runs_the_cup_that_they_set_up(sim, presses, title):
    sim.mod = sim.member("Manager", manage_guild=True)
    await set_night(sim, minutes_ahead=1)
    await sim.wait(61)
    await enter(sim, guests(sim, 4))
    await sim.press(sim.mod, presses)
    if presses == "Start":
        await played_out(sim)
    assert title in sim.title


@pytest.mark.parametrize("enabled", [True, False])
async def test_the_champions_message_gives_the_date_of_the_next_cup(sim, enabled):
    opens_at = (sim.clock.now() // 60 + 600) * 60
    await set_night(sim, minutes_ahead=600, enabled=enabled)
    await started(sim, [sim.bob])
    await played_out(sim)
    assert (f"Next cup night: <t:{opens_at:.0f}:F>" in sim.text, "Next cup" in sim.text) == (enabled, enabled)


async def test_it_can_be_switched_off(sim):
    await set_night(sim)
    assert "Switched off" in said(await sim.slash(sim.mod, "war-admin cup-night", enabled=False))
    await sim.wait(300)
    assert not titles(sim)


async def test_what_cannot_work_is_refused_with_its_cause(sim):
    assert "add `weekday` and `zone`." in said(await sim.slash(sim.mod, "war-admin cup-night", time="19:00"))
    for time in ("25:00", "19:60", "13 pm", "evening"):
        assert "Write the time as" in await set_night(sim, time=time)
    for zone in ("Narnia", "../../etc/passwd", "Etc/GMT+2"):
        assert "time zone" in await set_night(sim, zone=zone)
    silent = {sim.guild.default_role: discord.PermissionOverwrite(mention_everyone=False)}
    quiet = sim.guild.create_text_channel("quiet", overwrites=silent)
    refusal = await sim.slash(sim.mod, "war-admin cup-night", quiet, role=sim.guild.create_role("Staff"))
    assert "may mention yourself" in said(refusal)
    await sim.slash(sim.mod, "war-admin settings", channel=quiet)
    assert "open only in" in await set_night(sim)
    assert "not set up yet" in said(await sim.slash(sim.mod, "war-admin cup-night"))
