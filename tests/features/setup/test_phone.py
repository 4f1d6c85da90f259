"""A new manager gets from the welcome to running schedules on a phone. See `tests.ui.test_phone`."""

from tests.features.setup.manager import invite, running
from tests.harness.browser import IDLE
from tests.harness.phone import Phone


async def test_a_manager_sets_up_by_typing_one_word_and_each_screen_fits(sim, page, monkeypatch):
    await invite(sim)
    # The league's sign-up comes after the answer.
    monkeypatch.setattr(
        sim, "table", lambda: max(sim.channel.history(viewer=sim.mod), key=lambda each: each.flags.ephemeral)
    )
    async with sim.env.preview(sim.channel, viewers=[sim.mod], layout="channel") as preview:
        await page.goto(preview.url)
        await page.wait_for_function(IDLE)
        phone = Phone(sim, preview, page, "set-up")
        await phone.look("welcome")
        await page.get_by_role("button", name="Set up").click()
        await page.get_by_role("textbox", name="Time zone").fill("USA")
        await phone.save("form")
        await page.get_by_role("button", name="Submit").click()
        await page.get_by_role("button", name="Chicago").wait_for()
        await phone.look("zones")
        await page.get_by_role("button", name="Chicago").click()
        await page.get_by_text("All set").first.wait_for()
        await phone.look("done")

    assert len(await running(sim)) == len(sim.env.bot.services.hooks.schedules)
    assert phone.too_tall("en") == {}
