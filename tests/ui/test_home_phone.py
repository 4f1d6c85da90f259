"""The home, and the screens that lead on from a game, on a phone. See `tests.ui.test_phone`."""

from dataclasses import replace

import pytest

from bot.locales import words
from tests.features.duels.visits import accepted
from tests.features.puzzles.lines import MONDAY, right
from tests.features.puzzles.screens import label, skip_to
from tests.harness.browser import IDLE
from tests.harness.phone import CHANNEL_PIXELS, LANGUAGES, Phone
from tests.harness.sim import SETTINGS, controls, private

HEADER_PIXELS = 70
"""Above a private answer stand the command, the bot's name and "Only you can see this". They may scroll off."""


@pytest.mark.parametrize("language", LANGUAGES)
async def test_the_home_and_the_ways_on_fit_a_phone(sim, page, monkeypatch, language):
    async def press(screen, action, wanted=None):
        found = (each for each in controls(screen) if f":{action}:" in (each.custom_id or ""))
        button = next(each for each in found if not each.disabled and wanted in (None, each.label))
        return await sim.answered(await sim.ann.click(screen, custom_id=button.custom_id))

    async def look(state, screen):
        monkeypatch.setattr(sim, "table", lambda: screen)
        await phone.look(state)
        return screen

    skip_to(sim, MONDAY)
    sim.env.bot.runtime.settings = replace(SETTINGS, privacy_url=None)
    await sim.slash(sim.mod, "war-admin cup-night", weekday="friday", time="19:00", zone="Europe/Vilnius")
    newcomers = private(await sim.slash(sim.ann, "help"))
    for rival in sim.bob, sim.cat:
        await accepted(sim, sim.ann, rival)
    await sim.slash(sim.bob, "start", sim.guild.create_text_channel("lounge"))
    # SimCord's members all speak English.
    monkeypatch.setattr("cogs.common.call.words", lambda _locale: words(language))

    async with sim.env.preview(sim.channel, viewers=[sim.ann], layout="channel") as preview:
        await page.goto(preview.url)
        await page.wait_for_function(IDLE)
        phone = Phone(sim, preview, page, f"home-{language}")
        await look("newcomer", newcomers)
        home = await look("busy", private(await sim.slash(sim.ann, "help")))
        await press(home, "privacy")
        await look("privacy", home)
        await press(home, "whole_home")
        puzzle = private(await press(home, "daily"))
        for rank in right(MONDAY):
            await press(puzzle, "puzzle_card", label(rank))
        await look("result", puzzle)
        message = page.locator(f'.channel-message[data-message-id="{puzzle.id}"]')
        box, verdict = await message.bounding_box(), await message.get_by_text("🎉").last.bounding_box()
        assert box["y"] + box["height"] - verdict["y"] <= CHANNEL_PIXELS
        duel = await look("duel", private(await press(puzzle, "duel_next")))
        await press(duel, "duel_choose")
        await look("duel-after-a-move", duel)
        await look("new-duel", private(await press(home, "duel_new")))
        await look("empty-profile", private(await press(home, "profile")))
        await look("bot", private(await press(home, "play_bot")))
        await press(home, "guide")
        await look("rules", home)
        await press(home, "whole_home")
        await press(home, "commands")
        await look("commands", home)

    # A result's last round may scroll off, and the other two are long texts.
    too_tall = {state for state, px in phone.heights.items() if px > CHANNEL_PIXELS + HEADER_PIXELS}
    assert too_tall <= {"result", "rules", "commands"}
