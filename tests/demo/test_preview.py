"""What the demo changes in SimCord, tried on a small bot that can be made to crash."""

from io import BytesIO

import discord
import pytest
from discord import ui
from discord.ext import commands
from PIL import Image
from playwright.async_api import expect

from bot.clock import Clock
from bot.demo.env import LiveEnv
from bot.demo.preview import LivePreview
from bot.match.refusal import MatchReason, MatchRefusal
from tests.harness.browser import IDLE, PATIENCE_SECONDS, REVISION, async_page
from tests.harness.sim import controls


def form():
    modal = ui.Modal(title="Form", custom_id="form", timeout=None)
    radios = [discord.RadioGroupOption(label="Red", default=True), discord.RadioGroupOption(label="Black")]
    boxes = [discord.CheckboxGroupOption(label="Jacks", default=True), discord.CheckboxGroupOption(label="Aces")]
    suits = [discord.SelectOption(label="Hearts", default=True), discord.SelectOption(label="Clubs")]
    inputs = {
        "Colour": ui.RadioGroup(custom_id="colour", options=radios),
        "Ranks": ui.CheckboxGroup(custom_id="ranks", options=boxes, required=False, min_values=0, max_values=2),
        "Suit": ui.Select(custom_id="suit", options=suits),
    }
    for text, component in inputs.items():
        modal.add_item(ui.Label(text=text, description="Choose well.", component=component))
    return modal


class SmallBot(commands.Bot):
    def __init__(self):
        super().__init__(commands.when_mentioned, intents=discord.Intents(guilds=True))

    async def setup_hook(self):
        @self.tree.command()
        async def ask(interaction):
            view = ui.View(timeout=None).add_item(ui.Button(label="Open", custom_id="open"))
            await interaction.response.send_message("A form", view=view)

        @self.tree.command()
        async def refuse(interaction):
            raise MatchRefusal(MatchReason.NO_TABLE)

        @self.tree.command()
        async def crash(interaction):
            raise KeyError

        await self.tree.sync()

    async def on_interaction(self, interaction):
        if interaction.type is discord.InteractionType.component:
            await interaction.response.send_modal(form())
        elif interaction.type is discord.InteractionType.modal_submit:
            inputs = [label["component"] for label in interaction.data["components"]]
            self.answers = {each["custom_id"]: each.get("value", each.get("values")) for each in inputs}
            await interaction.response.edit_message(content="Thank you")


@pytest.fixture
async def world():
    env = LiveEnv(SmallBot(), Clock(), settle_timeout=PATIENCE_SECONDS)
    await env.start()
    guild = env.create_guild()
    channel, member = guild.create_text_channel("war"), guild.add_member(env.create_user("Ona"))
    await env.settle()
    yield env, channel, member
    await env.shutdown()


async def test_a_bug_counts_as_a_failure_and_a_refusal_does_not(world):
    env, channel, member = world
    await member.slash(channel, "refuse")
    await member.slash(channel, "crash")
    assert [type(error.original) for error in env.errors] == [KeyError]


async def test_a_page_tells_the_present_time_even_if_the_bot_has_been_silent(world):
    env, channel, member = world
    async with LivePreview(env, channel, [member]) as preview:
        env.keep_time()
        assert (await preview.snapshot())["profile"]["presentationTime"] == env.now().isoformat()


@pytest.mark.parametrize(
    ("clicked", "colour", "ranks"),
    [([], "Red", ["Jacks"]), (["Black", "Aces"], "Black", ["Jacks", "Aces"]), (["Jacks"], "Red", [])],
    ids=["defaults", "changed", "unticked"],
)
async def test_a_modal_keeps_its_choices_through_a_refresh_and_submits_them(world, clicked, colour, ranks):
    env, channel, member = world
    await member.slash(channel, "ask")
    async with LivePreview(env, channel, [member]) as preview, async_page() as page:
        await page.goto(preview.url)
        await page.wait_for_function(IDLE)
        await page.get_by_role("button", name="Open", exact=True).click()
        dialog = page.get_by_role("dialog")
        for label in clicked:
            await dialog.get_by_text(label).click()
        await dialog.get_by_role("combobox").click()
        await page.get_by_role("option", name="Clubs").click()

        seen = await page.evaluate(REVISION)
        await preview.refresh()
        await page.wait_for_function(f"seen => {REVISION} > seen", arg=seen)
        await page.wait_for_function(IDLE)
        await dialog.get_by_role("button", name="Submit").click()
        await expect(page.get_by_role("log")).to_contain_text("Thank you", timeout=PATIENCE_SECONDS * 1000)

    assert env.bot.answers == {"colour": colour, "ranks": ranks, "suit": ["Clubs"]}


async def test_the_demo_gives_an_edited_message_new_menus(world):
    env, channel, _member = world
    menu = ui.View().add_item(ui.Select(options=[discord.SelectOption(label="Hearts")]))
    message = await env.bot.get_channel(channel.id).send("Suit", view=menu)
    edited = [await message.edit(content=text) for text in ("One", "Two")]
    assert len({controls(each)[0].id for each in (message, *edited)}) == 3


def picture(width):
    png = BytesIO()
    Image.new("RGB", (width, 10)).save(png, "PNG")
    png.seek(0)
    return discord.File(png, "table.png")


async def post_picture(env, channel, width):
    embed = discord.Embed().set_image(url="attachment://table.png")
    return await env.bot.get_channel(channel.id).send(embed=embed, file=picture(width))


async def expect_picture(page, width):
    """That picture, and no other."""
    widths = "[...document.querySelectorAll('img.embed-image')].map(each => each.naturalWidth)"
    await page.wait_for_function(f"() => {widths}.join() === '{width}'")


@pytest.mark.parametrize("refreshed", [False, True])
async def test_a_picture_loads_even_if_an_edit_overtakes_the_request_for_it(world, refreshed):
    env, channel, member = world
    message = await post_picture(env, channel, 20)
    async with LivePreview(env, channel, [member]) as preview, async_page() as page:

        async def overtake(route):
            embed = discord.Embed().set_image(url="attachment://table.png")
            await message.edit(embed=embed, attachments=[picture(30)])
            if refreshed:
                await preview.refresh_if_changed()
            await route.continue_()

        await page.route("**/api/assets/*", overtake, times=1)
        async with page.expect_response("**/api/assets/*") as first:
            await page.goto(preview.url)
        assert (await first.value).status == 200
        await expect_picture(page, 30)


async def test_a_picture_does_not_wait_for_a_process_to_start(world, monkeypatch):
    """That can take most of a round, and the last round's picture stays meanwhile."""
    env, channel, member = world
    await post_picture(env, channel, 20)
    async with LivePreview(env, channel, [member]) as preview, async_page() as page:
        monkeypatch.delattr("asyncio.create_subprocess_exec")
        await page.goto(preview.url)
        await expect_picture(page, 20)
