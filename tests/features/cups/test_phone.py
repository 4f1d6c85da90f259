"""A cup on a phone."""

import pytest

from bot.features.cups.ui.buttons import CupButton
from bot.ui.controls import Control
from tests.features.cups.crowd import stored
from tests.harness.browser import IDLE
from tests.harness.phone import CHANNEL_PIXELS, LANGUAGES, NICKNAMES, PLAIN_ROUNDS, TRANSLATED, Phone, play_to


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
