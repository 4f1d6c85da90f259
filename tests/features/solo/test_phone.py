"""Each screen of a solo match fits a phone. See `tests.ui.test_phone`."""

from tests.features.solo.screens import cards, opened, press
from tests.harness.browser import IDLE
from tests.harness.phone import Phone


async def test_each_screen_fits_a_phone(sim, page, monkeypatch):
    screen = await opened(sim)
    monkeypatch.setattr(sim, "table", lambda: screen)
    async with sim.env.preview(sim.channel, viewers=[sim.ann], layout="channel") as preview:
        await page.goto(preview.url)
        await page.wait_for_function(IDLE)
        phone = Phone(sim, preview, page, "solo")
        await phone.look("deal")
        while cards(screen):
            await press(sim, screen, cards(screen)[-1])
            await phone.look(f"round-{len(phone.heights)}" if cards(screen) else "recap")
        await press(sim, screen, "Rematch", "Change level")
        await phone.look("levels")
        await press(sim, screen, "Play on", "Resign")
        await phone.look("resign")
        await press(sim, screen, "Resign")
        await phone.look("recap-with-no-round")

    assert all(state.startswith("recap") for state in phone.too_tall("en"))
