"""Set up, from the welcome and from the settings."""

import discord
import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.features.cups.model.night import CupNight
from bot.features.puzzles.model.daily_post import DailyPost
from bot.features.setup.model import Entries
from bot.features.setup.ui.buttons import TIME_CHARACTERS, ZONE_CHARACTERS, SetUpButton, cut, packed, unpacked
from bot.ui.controls import parse
from bot.ui.zones import countries
from tests.features.setup.manager import filled_in, invite, open_form, running, set_up, submit
from tests.harness.limits import length
from tests.harness.sim import labels, private, said, text_of
from tests.harness.world import utc

HOUR = 60 * 60
ALL = {"daily_posts", "cup_nights", "league_schedules"}


def presses(sim):
    """Each press of a button, and each submission of a form, has one first response."""
    return sum(each.path.endswith("/callback") for each in sim.env.http_requests)


@pytest.mark.parametrize(("typed", "pressed", "zone"), [("India", 2, "Asia/Kolkata"), ("USA", 3, "America/Denver")])
async def test_a_new_manager_starts_everything_within_five_presses_and_one_form(sim, typed, pressed, zone):
    welcome = await invite(sim)
    await sim.restart(after=utc(2027, 3, 1, 12) - sim.clock.now())
    answer = private(await submit(sim, await sim.press(sim.mod, "Set up", welcome), zone=typed))
    for label in labels(answer):
        if label.startswith("Denver"):
            await sim.press(sim.mod, label, answer)
    schedules = await running(sim)
    assert (schedules.keys(), presses(sim)) == (ALL, pressed)
    assert {(each.zone, each.channel_id) for each in schedules.values()} == {(zone, sim.channel.id)}
    assert all(f"<t:{schedules[name].next_at:.0f}:F>" in text_of(answer.message) for name in ALL)
    assert "Fridays, 19:00" in text_of(answer.message)
    greeting, sign_up = (each for each in sim.channel.history() if not each.flags.ephemeral)
    assert (greeting.content, "league" in text_of(sign_up).lower()) == (welcome.content, True)

    await sim.idle(schedules["daily_posts"].next_at - sim.clock.now() + 1)
    assert any(each.content.startswith("🧩") for each in sim.channel.history())


@pytest.mark.parametrize(("country", "clocks"), [("USA", 8), ("Russia", 11)])
async def test_each_clock_of_a_country_gets_a_button_and_nothing_is_saved_meanwhile(sim, country, clocks):
    assert len(labels(await set_up(sim, zone=country))) == clocks + 1
    assert not await running(sim)


@pytest.mark.parametrize(
    ("wrong", "why"),
    [({"zone": "Нарния: @everyone"}, "I do not know that time zone"), ({"time": "25:00"}, "Write the time as")],
)
async def test_a_wrong_entry_saves_nothing_and_edit_opens_the_form_as_it_was_even_after_a_restart(sim, wrong, why):
    other = sim.guild.create_text_channel("other")
    right = {"zone": "Tokyo", "time": "7:30 pm", "weekday": ["6"], "ticked": ["cup_nights"]}
    answer = await set_up(sim, channel=other, **right | wrong)
    assert (why in answer.content, await running(sim)) == (True, {})
    await sim.restart()
    again = await sim.press(sim.mod, "Edit", answer)
    assert filled_in(again) == right | wrong | {"channel": [other.id]}
    await submit(sim, again, **right)
    (night,) = (await running(sim)).values()
    assert (night.weekday, night.minute, night.zone, night.channel_id) == (6, 19 * 60, "Asia/Tokyo", other.id)


@given(st.text(max_size=ZONE_CHARACTERS), st.text(max_size=TIME_CHARACTERS))
def test_whatever_is_typed_fits_a_buttons_id(zone, time):
    kinds = [CupNight, DailyPost, *range(4)]
    entries = Entries(2**63 - 1, zone, time, 6, frozenset(kinds))
    custom_id = packed(SetUpButton.EDIT, entries, kinds).id
    assert length(custom_id) <= 100
    kept = entries._replace(zone=cut(zone, ZONE_CHARACTERS), time=cut(time, TIME_CHARACTERS))
    assert unpacked(parse(custom_id), kinds) == kept


def test_the_name_of_every_zone_fits_the_form():
    assert max(map(len, countries())) <= ZONE_CHARACTERS


@pytest.mark.parametrize(("permission", "name"), [("embed_links", "Embed Links"), ("send_messages", "Send Messages")])
async def test_a_missing_permission_is_named_and_the_schedules_wait_for_it(sim, permission, name):
    closed = {sim.guild.me: discord.PermissionOverwrite(**{permission: False})}
    channel = sim.guild.create_text_channel("news", overwrites=closed)
    answer = await set_up(sim, zone="UTC", channel=channel)
    assert answer.content.startswith(f"⚠️ I cannot post in <#{channel.id}> until you give me **{name}**")
    assert (await running(sim)).keys() == ALL
    assert "⚠️" in said(await sim.slash(sim.mod, "war-admin settings"))

    await sim.idle(2 * HOUR)
    seen_by_bot = sim.env.bot.get_channel(channel.id)
    await seen_by_bot.set_permissions(seen_by_bot.guild.me, overwrite=None)
    await sim.idle(HOUR)
    assert "league" in text_of(channel.last_message).lower()
    assert "⚠️" not in said(await sim.slash(sim.mod, "war-admin settings"))


async def test_a_channel_that_the_manager_can_no_longer_see_is_refused(sim):
    channel = sim.guild.create_text_channel("staff")
    answer = await set_up(sim, zone="USA", channel=channel)
    seen_by_bot = sim.env.bot.get_channel(channel.id)
    await seen_by_bot.set_permissions(await seen_by_bot.guild.fetch_member(sim.mod.id), view_channel=False)
    await sim.press(sim.mod, labels(answer)[0], answer)
    assert ("hidden from you" in answer.content, labels(answer), await running(sim)) == (True, ["Edit"], {})


async def test_it_suggests_the_games_channel_and_keeps_the_cup_to_it(sim):
    games = sim.guild.create_text_channel("games")
    await sim.slash(sim.mod, "war-admin settings", channel=games)
    assert filled_in(await open_form(sim))["channel"] == [games.id]
    answer = await set_up(sim, zone="UTC", channel=sim.channel)
    assert (f"open only in <#{games.id}>" in answer.content, await running(sim)) == (True, {})
    await set_up(sim, zone="UTC", channel=sim.channel, ticked=["daily_posts"])
    assert (await running(sim)).keys() == {"daily_posts"}


async def test_what_commands_have_set_stays_until_its_entry_is_changed(sim):
    news, role = sim.guild.create_text_channel("news"), sim.guild.create_role("Players", mentionable=True)
    await sim.slash(sim.mod, "war-admin daily", time="8:15", zone="Vilnius", channel=news, role=role)
    await sim.slash(sim.mod, "war-admin cup-night", weekday="monday", time="20:30", preset="tactics")
    before = await running(sim)
    assert "Cup night begins at 20:30." in str((await open_form(sim)).modal)
    await set_up(sim)
    assert await running(sim) == before

    await set_up(sim, weekday=["2"], time="10:00")
    post, night = map((await running(sim)).get, ("daily_posts", "cup_nights"))
    assert (post.channel_id, post.minute, post.role_id) == (news.id, 10 * 60, role.id)
    assert (night.weekday, night.minute, night.preset) == (2, 20 * 60 + 30, "tactics")

    await sim.env.bot.get_channel(news.id).delete()
    await set_up(sim)
    assert (await running(sim))["daily_posts"].channel_id == sim.channel.id


async def test_unticking_switches_off_and_the_settings_show_every_kind(sim):
    assert "**Daily post** · Off" in said(await sim.slash(sim.mod, "war-admin settings"))
    await set_up(sim, zone="Vilnius")
    await set_up(sim, ticked=["daily_posts"])
    settings = said(await sim.slash(sim.mod, "war-admin settings"))
    assert f"**Daily post** · Every day, 09:00 · <#{sim.channel.id}>" in settings
    assert ("**Cup night** · Off" in settings, "Europe/Vilnius" in settings) == (True, True)

    assert "Nothing is scheduled" in (await set_up(sim, zone="Tokyo", ticked=[])).content
    assert (await running(sim), (await sim.env.bot.services.servers.get(sim.guild.id)).zone) == ({}, "Asia/Tokyo")


async def test_someone_who_stops_being_a_manager_cannot_finish_the_form(sim):
    opened = await open_form(sim)
    sim.env.backend.get_member(sim.guild.id, sim.mod.id).role_ids.clear()
    assert ("Manage Server" in said(await submit(sim, opened, zone="UTC")), await running(sim)) == (True, {})
