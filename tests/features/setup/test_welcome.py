"""The message with which the bot greets a new server."""

import discord

from bot.locales import words
from tests.features.setup.manager import announce, invite
from tests.harness.sim import labels, pinged, said
from tests.harness.world import utc


async def test_it_comes_once_with_no_ping_and_its_buttons_outlast_a_restart(sim):
    welcome = await invite(sim)
    assert labels(welcome) == ["Daily puzzle", "Open a table", "Set up"]
    await sim.restart()
    await sim.restart(after=utc(2027, 3, 1) - sim.clock.now())
    await announce(sim)
    assert ([each.id for each in sim.channel.history()], pinged(sim), pinged(sim, "roles")) == ([welcome.id], [], [])

    assert "puzzle 91" in said(await sim.press(sim.ann, "Daily puzzle", welcome)).lower()
    assert "Manage Server" in said(await sim.press(sim.ann, "Set up", welcome))
    await sim.press(sim.ann, "Open a table", welcome)
    assert "Join" in labels(sim.table())


async def test_it_speaks_the_language_that_the_server_has_chosen_or_else_that_of_its_discord(sim):
    assert words("de")("Daily puzzle") in labels(await invite(sim, preferred_locale="de"))
    await sim.slash(sim.mod, "war-admin settings", language="lt")
    assert words("lt")("Daily puzzle") in labels(await invite(sim))
    assert len({words(code)("Daily puzzle") for code in ("en", "de", "lt")}) == 3


async def test_nothing_is_tried_without_a_system_channel_that_the_bot_may_post_in(sim):
    await invite(sim, system_channel_id=None)
    for permission in ("view_channel", "send_messages"):
        closed = {sim.guild.default_role: discord.PermissionOverwrite(**{permission: False})}
        await invite(sim, system_channel_id=sim.guild.create_text_channel(permission, overwrites=closed).id)
    assert [each.path for each in sim.env.http_requests if each.method == "POST"] == []
