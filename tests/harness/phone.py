"""A phone's screen in Chromium. With KARAS_SCREENSHOTS=FOLDER, every screen is saved there."""

import os
from math import ceil
from pathlib import Path

import pytest

from bot.locales import languages
from tests.harness import previews
from tests.harness.browser import IDLE, PICTURE_LOADED, REVISION, async_page

SCREEN = {"width": 360, "height": 740}
CHANNEL_PIXELS = 520
LOBBY_SCROLL_PIXELS = 60
"""A translated lobby may scroll by about three lines, so that its sentences need not be cut to fit."""
NICKNAMES = ("Aleksandras K", "Gabrielė", "MidnightRaven", "Tomas", "sleepy_otter42", "Eglė")
# German has the longest words, and Russian the widest letters.
LANGUAGES = [code for code in ("en", "lt", "de", "ru") if code in languages()]
TRANSLATED = LANGUAGES[1:]
PLAIN_ROUNDS = 4
"""Enough for the table to have a past to tell."""


class Phone:
    """The host's screen, and the height of the table in each state that it has shown."""

    def __init__(self, sim, preview, page, name):
        self.sim, self.preview, self.page, self.name = sim, preview, page, name
        self.heights = {}

    def too_tall(self, language):
        """The states that do not fit, with their heights."""
        lobby = CHANNEL_PIXELS + LOBBY_SCROLL_PIXELS * (language in TRANSLATED)
        heights = self.heights.items()
        return {state: px for state, px in heights if px > (lobby if state.startswith("lobby") else CHANNEL_PIXELS)}

    async def look(self, state):
        table, seen = self.sim.table(), await self.page.evaluate(REVISION)
        await self.preview.refresh()
        await self.page.wait_for_function(f"seen => {REVISION} > seen", arg=seen)
        await self.page.wait_for_function(IDLE)
        if table.embeds and table.embeds[0].image:
            await self.page.wait_for_function(PICTURE_LOADED)
        await self.page.evaluate("document.fonts.ready.then(() => {})")

        channel = self.page.get_by_role("log")
        # Only at first, since the preview's own notices can take some of that room later.
        assert self.heights or round((await channel.bounding_box())["height"]) == CHANNEL_PIXELS
        message = channel.locator(f'.channel-message[data-message-id="{table.id}"]')
        height = self.heights[state] = ceil((await message.bounding_box())["height"])
        print(f"{self.name}, {state}: {height} px")
        await self.save(state, message)

    async def save(self, state, message=None):
        if folder := os.environ.get("KARAS_SCREENSHOTS"):
            if message:
                await message.evaluate("message => message.scrollIntoView({block: 'end'})")
            await self.page.screenshot(path=Path(folder, f"{self.name}-{len(self.heights)}-{state}.png"))


@pytest.fixture
async def page():
    with previews.in_one_process():
        async with async_page(SCREEN) as page:
            yield page


async def play_to(sim, step):
    while (match := (await sim.open_matches())[0]).story.steps < step:
        await sim.wait(0.5)
    # A table may take a second to show a change.
    await sim.wait(1)
    await require_step(sim, step)
    return match.story


async def require_step(sim, step):
    (match,) = await sim.open_matches()
    assert match.story.steps == step
