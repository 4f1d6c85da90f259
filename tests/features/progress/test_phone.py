"""The profile on a phone."""

import pytest

from bot.delivery.payload import as_new
from bot.ui.pictures import render
from tests.features.progress.gallery import profiles
from tests.harness.browser import IDLE
from tests.harness.gallery import Cast
from tests.harness.phone import LANGUAGES, NICKNAMES, Phone


@pytest.mark.parametrize("language", LANGUAGES)
async def test_a_profile_fits_a_phone(sim, page, language):
    channel = sim.env.bot.get_channel(sim.channel.id)
    async with sim.env.preview(sim.channel, viewers=[sim.ann], layout="channel") as preview:
        await page.goto(preview.url)
        await page.wait_for_function(IDLE)
        phone = Phone(sim, preview, page, f"profile-{language}")
        for number, frame in enumerate(profiles(Cast(language, NICKNAMES))):
            if frame.picture:
                # Another author in between, so that each profile has its own header.
                await sim.ann.send(sim.channel, "Hello")
                await channel.send(**as_new(frame, render(frame.picture.scene)))
                await phone.look(f"profile-{number}")
    assert phone.too_tall(language) == {}
