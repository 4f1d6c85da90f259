import pytest

from tests.harness.sim import said


async def test_a_rematch_keeps_the_settings_and_bots_and_deals_when_everyone_is_back(sim):
    await sim.slash(sim.ann, "start", cards=12, pace="manual")
    await sim.press(sim.ann, "Add bot")
    await sim.press(sim.bob, "Join")
    await sim.press(sim.ann, "Deal")
    await sim.slash(sim.mod, "stop")
    recap = sim.table()
    await sim.restart()

    await sim.press(sim.bob, "Rematch", recap)
    for expected in ("the rematch", "**Bob** wants", "⏳\xa0**Ann**", "🤖", "4 cards each"):
        assert expected in sim.text
    assert "highest card" not in sim.text
    assert "already have a seat" in said(await sim.press(sim.bob, "Rematch", recap))
    assert "You have a seat" in said(await sim.press(sim.ann, "Rematch", recap))
    assert sim.title == "The cards are dealt"
    assert sim.table().embeds[0].footer.text != recap.embeds[0].footer.text


async def test_a_rematch_against_bots_deals_at_once_unless_the_channel_is_busy(sim):
    await sim.played(sim.ann)
    recap = sim.table()
    await sim.slash(sim.bob, "start")
    assert "already has a table" in said(await sim.press(sim.ann, "Rematch", recap))
    await sim.press(sim.bob, "Cancel")
    await sim.press(sim.ann, "Rematch", recap)
    assert sim.title == "The cards are dealt"


async def test_a_rematch_deals_when_the_last_one_awaited_declines(sim):
    await sim.played(sim.ann, sim.bob, sim.cat)
    await sim.press(sim.ann, "Rematch")
    await sim.press(sim.bob, "Join")
    assert "Deal now to skip the wait" in sim.text
    assert said(await sim.slash(sim.cat, "leave")) == "You are no longer in the lobby."
    assert sim.title == "The cards are dealt"


async def test_a_rematch_against_someone_forgotten_waits_in_the_lobby(sim):
    await sim.played(sim.ann, sim.bob)
    await sim.forget(sim.bob)
    await sim.press(sim.ann, "Rematch")
    assert sim.title == "War: the rematch"


@pytest.mark.parametrize(
    ("options", "rounds"), [({"limit": 7}, 7), ({"preset": "tactics", "limit": 2}, 2), ({"preset": "party"}, 40)]
)
async def test_a_rematch_states_its_limit(sim, options, rounds):
    await sim.played(sim.ann, sim.bob, **options)
    await sim.press(sim.ann, "Rematch")
    assert ("the rematch" in sim.title, f"Most cards after {rounds} rounds wins." in sim.text) == (True, True)
