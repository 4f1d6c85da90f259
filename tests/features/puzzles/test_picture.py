"""The picture of a puzzle, and its fit on a phone. With KARAS_SCREENSHOTS=FOLDER, the screens are saved there."""

import io
import os
from pathlib import Path

import pytest
from PIL import Image

from bot.features.puzzles.model.solver import solved
from bot.features.puzzles.ui.position import position_frame
from bot.locales import words
from bot.ui.pictures import render
from bot.ui.pictures.palette import BLUE, BRASS, PAPER, RED
from tests.features.puzzles.lines import MONDAY, NEW_SUNDAY, SUNDAY, puzzle_of, wrong
from tests.features.puzzles.screens import opened, skip_to
from tests.harness.browser import IDLE, PICTURE_LOADED
from tests.harness.phone import CHANNEL_PIXELS


def scene_of(line, language="en"):
    return position_frame("", line, words(language), news=None, rows=(), pictures=True).picture.scene


def cards_in_rows(png, columns):
    """For each row of cards, the left edge and the colour of each, along a line that misses the ranks."""
    picture, rows = Image.open(io.BytesIO(png)).convert("RGB"), []
    for y in range(100, picture.height - 50):
        runs, start = [], 0
        for x in range(1, picture.width):
            if picture.getpixel((x, y)) != (colour := picture.getpixel((start, y))):
                runs += [(start, colour)] * (x - start > 25 and colour in (BLUE, BRASS, PAPER, RED))
                start = x
        rows.append(runs)
    full = [row for row in rows if len(row) == columns]
    return full[0], full[-1]


@pytest.mark.parametrize(("number", "played"), [(MONDAY, 0), (SUNDAY, 0), (SUNDAY, 4)])
def test_the_rows_are_aligned_and_mark_the_rivals_card_and_the_column_of_a_war(number, played):
    puzzle = puzzle_of(number)
    line = puzzle.follow(solved(puzzle).solution().ranks[:played])
    column = line.position.column
    deciding = puzzle.battles(column)[-1]
    piles = [RED if at == deciding else PAPER for at in range(column, len(puzzle.own))]
    rivals, own = cards_in_rows(render(scene_of(line)), 3 + len(piles))
    assert [colour for _, colour in rivals] == [BRASS, BLUE, BLUE, *piles]
    assert [colour for _, colour in own] == [BLUE, BLUE, BLUE, *piles]
    assert all(abs(above - below) <= 3 for (above, _), (below, _) in zip(rivals, own, strict=True))


def test_the_answering_rivals_replies_are_drawn_and_only_a_war_is_red():
    scene = scene_of(puzzle_of(NEW_SUNDAY).follow(()))
    assert scene.replies == ((5, 12, "−1"), (12, 13, "−1"), (14, 14, "+3"))
    picture = Image.open(io.BytesIO(render(scene))).convert("RGB")
    thirds = [picture.crop((left, picture.height - 80, left + 236, picture.height)) for left in (4, 242, 480)]
    colours = [{colour for count, colour in third.getcolors() if count > 500} for third in thirds]
    assert [each & {BLUE, BRASS, RED} for each in colours] == [{BLUE, BRASS}, {BLUE, BRASS}, {BLUE, BRASS, RED}]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("number", "cards", "in_view"),
    [(SUNDAY, 0, "End round"), (SUNDAY, 26, "You drew"), (NEW_SUNDAY, 0, "End round"), (NEW_SUNDAY, 18, "You drew")],
)
async def test_a_sundays_fits_a_phone_from_its_goal_or_later_its_news(sim, page, number, cards, in_view):
    skip_to(sim, number)
    screen = await (await opened(sim, sim.ann)).play((wrong(number) * 4)[:cards])
    async with sim.env.preview(sim.channel, viewers=[sim.ann], layout="channel") as preview:
        await page.goto(preview.url)
        await page.wait_for_function(IDLE)
        await page.wait_for_function(PICTURE_LOADED)
        await page.evaluate("document.fonts.ready.then(() => {})")
        message = page.locator(f'.channel-message[data-message-id="{screen.id}"]')
        box, top = await message.bounding_box(), await message.get_by_text(in_view).first.bounding_box()
        if folder := os.environ.get("KARAS_SCREENSHOTS"):
            await page.screenshot(path=Path(folder, f"puzzle-{number}-after-{cards}-cards.png"))
    assert box["y"] + box["height"] - top["y"] <= CHANNEL_PIXELS
