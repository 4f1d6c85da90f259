"""Until its message is edited, a menu keeps its choice on show, and sends nothing when that is chosen again."""

import pytest

from bot.demo.env import reset_menus_at_each_edit
from bot.store.database import Unavailable
from tests.features.duels.visits import accepted
from tests.harness.browser import IDLE, REVISION
from tests.harness.sim import controls, labels, private, said, text_of
from tests.harness.spectators import menu_before_ann_takes
from tests.harness.tactics import select


async def fail(*arguments, **options):
    raise Unavailable("read-only")


@pytest.fixture
def edits(sim, monkeypatch):
    """The id of each message that was edited, and the fields that the edit replaced."""
    seen, edit = [], sim.env.backend.edit_message

    def noting(channel_id, message_id, fields):
        seen.append((message_id, set(fields) - {"allowed_mentions"}))
        return edit(channel_id, message_id, fields)

    monkeypatch.setattr(sim.env.backend, "edit_message", noting)
    return seen


def refusal(result):
    (message,) = result.followups
    assert message.ephemeral
    return message.content


@pytest.mark.parametrize(("placeholder", "value"), [("Preset", "party"), ("Bots", "hard")])
async def test_a_refused_choice_in_a_lobby_is_reset_by_an_edit_that_changes_nothing(sim, edits, placeholder, value):
    await sim.slash(sim.ann, "start", preset="tactics")
    assert "Only the host" in refusal(await select(sim, sim.bob, placeholder, value))
    assert edits == [(sim.table().id, set())]


async def test_a_reset_keeps_the_mention_in_a_challenge(sim):
    await sim.slash(sim.ann, "start", opponent=sim.bob)
    assert "Only the host" in refusal(await select(sim, sim.bob, "Preset", "party"))
    assert [member.id for member in sim.table().mentions] == [sim.bob.id]


async def test_a_refused_button_is_answered_in_the_first_response_with_no_edit(sim, edits):
    await sim.slash(sim.ann, "start")
    result = await sim.press(sim.bob, "Add bot")
    assert ("Only the host" in said(result), result.followups, edits) == (True, [], [])


@pytest.mark.parametrize("failing", ["bot.service.matches.MatchService.get", "bot.store.matches.add_pick"])
async def test_a_pick_that_could_not_be_read_or_saved_can_be_made_again(sim, edits, monkeypatch, failing):
    menu = await menu_before_ann_takes(sim, 0)
    with monkeypatch.context() as outage:
        outage.setattr(failing, fail)
        assert "try again" in refusal(await sim.answered(await sim.cat.select(menu, ["0"])))
    assert (menu.id, set()) in edits
    await sim.answered(await sim.cat.select(menu, ["0"]))
    assert "Your pick is locked: **Ann**" in menu.content


async def test_a_duel_that_could_not_be_opened_is_reset_in_its_list(sim, edits, monkeypatch):
    await accepted(sim)
    listing = private(await sim.slash(sim.ann, "duels"))
    monkeypatch.setattr("bot.features.duels.service.DuelService.act", fail)
    assert "try again" in refusal(await sim.ann.select(listing, [controls(listing)[0].options[0].value]))
    assert (listing.id, set()) in edits


async def test_a_refusal_is_told_even_if_discord_refuses_the_reset(sim):
    await sim.slash(sim.ann, "start")
    sim.env.inject_error("POST", "/interactions/*/callback", status=404, code=10008, times=1)
    assert "Only the host" in said(await select(sim, sim.bob, "Preset", "party"))


class Client:
    """One member's screen in SimCord's preview, with the menus that the demo gives it."""

    def __init__(self, sim, preview, tab):
        self.sim, self.preview, self.tab, self.channel = sim, preview, tab, tab.get_by_role("log")

    async def settle(self):
        await self.tab.wait_for_function(IDLE)
        await self.sim.wait(1)
        seen = await self.tab.evaluate(REVISION)
        await self.preview.refresh()
        await self.tab.wait_for_function(f"seen => {REVISION} > seen", arg=seen)
        await self.tab.wait_for_function(IDLE)

    async def choose(self, menu, option):
        await self.channel.get_by_role("combobox", name=menu).click()
        await self.tab.get_by_role("option", name=option).click()
        await self.settle()

    async def press(self, label):
        await self.channel.get_by_role("button", name=label).last.click()
        await self.settle()

    async def open(self):
        reset_menus_at_each_edit(self.sim.env.backend)
        await self.tab.goto(self.preview.url)
        await self.tab.wait_for_function(IDLE)
        return self


@pytest.mark.slow
async def test_in_a_browser_a_refused_preset_goes_back_and_is_sent_again(sim, page):
    await sim.slash(sim.ann, "start")
    await sim.press(sim.bob, "Join")
    async with sim.env.preview(sim.channel, viewers=[sim.bob], layout="channel") as preview:
        bob = await Client(sim, preview, page).open()
        await bob.choose("Preset", "Party")
        assert "Only the host" in await bob.channel.inner_text()
        assert "Quick" in await bob.channel.get_by_role("combobox", name="Preset").inner_text()
        await sim.press(sim.ann, "Leave")
        await bob.settle()
        await bob.choose("Preset", "Party")
    assert "**Party**" in sim.text


@pytest.mark.slow
async def test_in_a_browser_the_same_duel_is_opened_twice_from_one_list(sim, page):
    await accepted(sim)
    listing = private(await sim.slash(sim.ann, "duels"))
    async with sim.env.preview(sim.channel, viewers=[sim.ann], layout="channel") as preview:
        ann = await Client(sim, preview, page).open()
        for _ in range(2):
            await ann.choose("Open a duel", "Bob")
            assert "My duels" in labels(listing)
            await ann.press("My duels")
            assert "Waiting for your move" in text_of(listing)
