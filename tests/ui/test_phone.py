"""The table on a phone: its news, its picture and its buttons are on screen together.

With KARAS_SCREENSHOTS=FOLDER, every screen is saved there. `pytest -rP` prints every height.
"""

import re

import discord
import pytest

from bot.boards.pages import Page, Ranked
from bot.boards.ranking import BOARDS, Standing
from bot.core import Member
from bot.delivery.payload import as_edit
from bot.locales import words
from bot.match.setup import Setup
from bot.ui.boards import board_frame
from bot.ui.controls import Action, Control
from tests.harness.browser import IDLE
from tests.harness.gallery.replies import TOTALS
from tests.harness.phone import (
    CHANNEL_PIXELS,
    LANGUAGES,
    NICKNAMES,
    PLAIN_ROUNDS,
    TRANSLATED,
    Phone,
    play_to,
    require_step,
)
from tests.harness.sim import private
from tests.harness.stacking import secret_where


def plain_rounds_then_a_war(stories):
    """The war takes one battle, and the match goes on after it."""
    at_war = [bool(story.game.fighters) for story in stories[1 : PLAIN_ROUNDS + 4]]
    return at_war == [False] * PLAIN_ROUNDS + [True, False, False]


async def press(sim, member, action):
    (match,) = await sim.open_matches()
    return await sim.answered(await member.click(sim.table(), custom_id=Control(action, match.id).id))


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


@pytest.mark.parametrize("language", LANGUAGES)
async def test_each_row_of_a_board_fits_one_line(sim, page, language):
    members = [Member(number, nick, f"user{number}") for number, nick in enumerate(NICKNAMES, 1)]
    rows = tuple(Ranked(m.id, Standing(m.id, m.name, m.username, **TOTALS)) for m in members)
    message = await sim.env.bot.get_channel(sim.channel.id).send(embed=discord.Embed(title="Boards"))

    async with sim.env.preview(sim.channel, viewers=[sim.ann], layout="channel") as preview:
        await page.goto(preview.url)
        await page.wait_for_function(IDLE)
        phone, wrapped = Phone(sim, preview, page, f"boards-{language}"), []
        for board in BOARDS:
            shown = Page(board, "all", 1, 1, 2, rows, ((members[0], rows[0]),), ())
            frame = board_frame(shown, words(language))
            await message.edit(**as_edit(frame))
            await phone.look(board)
            text = page.locator(".embed-description").last
            lines = await text.evaluate("text => text.offsetHeight / parseFloat(getComputedStyle(text).lineHeight)")
            if round(lines) != len(frame.description.splitlines()):
                wrapped.append((board, lines))
    assert not wrapped
