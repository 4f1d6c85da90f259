"""The table on a phone: its news, its picture and its buttons are on screen together.

With KARAS_SCREENSHOTS=FOLDER, every screen is saved there. `pytest -rP` prints every height.
"""

import os
import re
from math import ceil
from pathlib import Path

import pytest

from bot.delivery.payload import as_new
from bot.features.cups.ui.buttons import CupButton
from bot.locales import languages
from bot.match.setup import Setup
from bot.ui.controls import Action, Control
from bot.ui.pictures import render
from tests.features.cups.crowd import stored
from tests.harness import previews
from tests.harness.browser import IDLE, PICTURE_LOADED, REVISION, async_page
from tests.harness.gallery import SECTIONS, Cast
from tests.harness.sim import private
from tests.harness.stacking import secret_where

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
        if table.embeds[0].image:
            await self.page.wait_for_function(PICTURE_LOADED)
        await self.page.evaluate("document.fonts.ready.then(() => {})")

        channel = self.page.get_by_role("log")
        # Only at first, since the preview's own notices can take some of that room later.
        assert self.heights or round((await channel.bounding_box())["height"]) == CHANNEL_PIXELS
        message = channel.locator(f'.channel-message[data-message-id="{table.id}"]')
        height = self.heights[state] = ceil((await message.bounding_box())["height"])
        print(f"{self.name}, {state}: {height} px")
        if folder := os.environ.get("KARAS_SCREENSHOTS"):
            await message.evaluate("message => message.scrollIntoView({block: 'end'})")
            await self.page.screenshot(path=Path(folder, f"{self.name}-{len(self.heights)}-{state}.png"))


@pytest.fixture
async def page():
    with previews.in_one_process():
        async with async_page(SCREEN) as page:
            yield page


def plain_rounds_then_a_war(stories):
    """The war takes one battle, and the match goes on after it."""
    at_war = [bool(story.game.fighters) for story in stories[1 : PLAIN_ROUNDS + 4]]
    return at_war == [False] * PLAIN_ROUNDS + [True, False, False]


async def press(sim, member, action):
    (match,) = await sim.open_matches()
    return await sim.answered(await member.click(sim.table(), custom_id=Control(action, match.id).id))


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


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize(("seats", "preset"), [(2, "quick"), (6, "quick"), (6, "party")])
async def test_the_whole_table_fits_a_phone(sim, page, seats, preset, language):
    setup = Setup(preset)
    sim.secret = secret_where(plain_rounds_then_a_war, seats=seats, cards=setup.cards(seats), limit=setup.rules.limit)
    host, *guests = players = [sim.member(f"player{seat}", nick) for seat, nick in enumerate(NICKNAMES[:seats])]
    await sim.slash(sim.mod, "war-admin settings", language=language)
    await sim.slash(host, "start", preset=preset)
    for guest in guests[:-1]:
        await press(sim, guest, Action.JOIN)
    await press(sim, host, Action.ADD_BOT)

    async with sim.env.preview(sim.channel, viewers=[host], layout="channel") as preview:
        await page.goto(preview.url)
        await page.wait_for_function(IDLE)
        phone = Phone(sim, preview, page, f"{seats}-{preset}-{language}")
        await phone.look("lobby-with-a-bot")
        await press(sim, host, Action.REMOVE_BOT)
        await press(sim, guests[-1], Action.JOIN)
        await phone.look("lobby")
        await press(sim, host, Action.DEAL)
        await require_step(sim, 0)
        await phone.look("deal")
        await play_to(sim, PLAIN_ROUNDS)
        await phone.look("round")

        story = await play_to(sim, PLAIN_ROUNDS + 1)
        await phone.look("war")
        first, *others = (players[seat] for seat in story.game.fighters)
        await press(sim, first, Action.FLIP)
        await phone.look("war-one-flipped")
        for fighter in others:
            await press(sim, fighter, Action.FLIP)
        await require_step(sim, PLAIN_ROUNDS + 2)
        await phone.look("war-end")

        await sim.slash(sim.mod, "stop")
        assert not await sim.open_matches()
        await phone.look("recap")

    # Nothing moves on a recap, so it may take a scroll.
    assert phone.too_tall(language).keys() <= {"recap"}


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("seats", [2, 3, 6])
async def test_the_open_cards_and_the_three_buttons_fit_a_phone(sim, page, seats, language):
    host, *guests = players = [sim.member(f"player{seat}", nick) for seat, nick in enumerate(NICKNAMES[: seats - 1])]
    await sim.slash(sim.mod, "war-admin settings", language=language)
    await sim.slash(host, "start", preset="tactics")
    for guest in guests:
        await press(sim, guest, Action.JOIN)
    await press(sim, host, Action.ADD_BOT)

    async with sim.env.preview(sim.channel, viewers=[host], layout="channel") as preview:
        await page.goto(preview.url)
        await page.wait_for_function(IDLE)
        phone = Phone(sim, preview, page, f"{seats}-tactics-{language}")
        await phone.look("lobby")
        await press(sim, host, Action.DEAL)
        await phone.look("deal")
        for number in range(1, PLAIN_ROUNDS + 1):
            while (match := (await sim.open_matches())[0]).story.game.fighters:
                await phone.look("war")
                await sim.wait(3)
            for player in players:
                choice = Control(Action.CHOOSE, match.id, (str(number), "high"))
                await sim.answered(await player.click(sim.table(), custom_id=choice.id))
                if player in (host, players[-1]):
                    await phone.look(f"round-{number}" if player is players[-1] else "one-has-chosen")

    # Six rows of open cards take a scroll, but those stand right above the buttons.
    assert not {state: px for state, px in phone.too_tall(language).items() if seats < 6 or state == "lobby"}


@pytest.mark.parametrize(
    ("seats", "preset", "language"),
    [
        *((10, "party", code) for code in LANGUAGES),
        *((2, "tactics", code) for code in TRANSLATED),
        (6, "tactics", "en"),
    ],
)
async def test_the_winners_line_of_a_recap_with_a_pick_is_in_view(sim, page, seats, preset, language):
    players = [sim.member(f"player{n}", f"{NICKNAMES[n % len(NICKNAMES)]}{n}") for n in range(seats)]
    await sim.slash(sim.mod, "war-admin settings", language=language)
    await sim.slash(players[0], "start", preset=preset, pace="manual")
    for guest in players[1:]:
        await press(sim, guest, Action.JOIN)
    await press(sim, players[0], Action.DEAL)
    await sim.answered(await sim.cat.select(private(await press(sim, sim.cat, Action.PREDICT)), ["0"]))
    await sim.slash(sim.mod, "stop")

    async with sim.env.preview(sim.channel, viewers=[players[0]], layout="channel") as preview:
        await page.goto(preview.url)
        await page.wait_for_function(IDLE)
        await Phone(sim, preview, page, f"{seats}-{preset}-{language}").look("recap-with-a-pick")
        message = page.locator(f'.channel-message[data-message-id="{sim.table().id}"]')
        box, line = await message.bounding_box(), await message.get_by_text(re.compile("🏆|🤝")).last.bounding_box()
    assert box["y"] + box["height"] - line["y"] <= CHANNEL_PIXELS


@pytest.mark.parametrize(
    ("people", "language"), [*((4, code) for code in LANGUAGES), *((100, code) for code in TRANSLATED)]
)
async def test_a_small_cup_fits_a_phone_and_so_do_the_rounds_of_the_largest(sim, page, people, language):
    crowd = [sim.member(f"player{n}", f"{NICKNAMES[n % len(NICKNAMES)]}{n}") for n in range(people)]
    await sim.slash(sim.mod, "war-admin settings", language=language)
    await sim.slash(sim.mod, "cup")
    sign_up, cup = sim.table(), await stored(sim)
    for member in crowd:
        await member.click(sign_up, custom_id=Control(CupButton.ENTER, cup.id).id)
    await sim.wait(1)

    async with sim.env.preview(sim.channel, viewers=[sim.ann], layout="channel") as preview:
        await page.goto(preview.url)
        await page.wait_for_function(IDLE)
        phone = Phone(sim, preview, page, f"{people}-cup-{language}")
        await phone.look("sign-up")
        await sim.slash(sim.mod, "deal")
        await phone.look("bracket")
        await sim.until(lambda: sim.table().id != sign_up.id)
        await phone.look("call-up")
        await play_to(sim, PLAIN_ROUNDS)
        await phone.look("round")
        await sim.slash(sim.mod, "stop")
        await sim.wait(5)
        await phone.look("champion")

    # A long list of names takes a scroll, but stands above the picture and the buttons.
    assert (max(phone.heights.values()) if people == 4 else phone.heights["round"]) <= CHANNEL_PIXELS


@pytest.mark.parametrize("language", LANGUAGES)
async def test_a_profile_fits_a_phone(sim, page, language):
    channel = sim.env.bot.get_channel(sim.channel.id)
    async with sim.env.preview(sim.channel, viewers=[sim.ann], layout="channel") as preview:
        await page.goto(preview.url)
        await page.wait_for_function(IDLE)
        phone = Phone(sim, preview, page, f"profile-{language}")
        for number, frame in enumerate(SECTIONS["profiles"](Cast(language, NICKNAMES))):
            if frame.picture:
                # Another author in between, so that each profile has its own header.
                await sim.ann.send(sim.channel, "Hello")
                await channel.send(**as_new(frame, render(frame.picture.scene)))
                await phone.look(f"profile-{number}")
    assert phone.too_tall(language) == {}
