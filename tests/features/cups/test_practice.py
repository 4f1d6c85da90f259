"""A practice cup, which its few people may hurry along."""

import pytest

from tests.features.cups.crowd import called_up, next_match, started
from tests.harness.sim import labels, said


async def heat_of(sim, people, players):
    """Go on to the heat that has exactly these of the people in it."""
    while called_up(sim.table(), people) != players:
        assert "Heat" in sim.title
        await sim.press(sim.mod, "Skip to end")
        await next_match(sim)
    return sim.table()


def is_over(sim, heat):
    return "Record" in labels(next(message for message in sim.channel.history() if message.id == heat.id))


@pytest.mark.parametrize(("preset", "host"), [("party", "ann"), ("tactics", "ann"), ("tactics", "bob")])
async def test_the_only_person_can_skip_a_heat_between_bots_and_a_passer_by_cannot(sim, preset, host):
    await started(sim, [sim.bob], getattr(sim, host), preset=preset)
    heat = await heat_of(sim, [sim.bob], [])
    assert said(await sim.press(sim.cat, "Skip to end")).startswith("Only the host")
    assert not is_over(sim, heat)
    await sim.press(sim.bob, "Skip to end")
    assert is_over(sim, heat)


async def test_an_entrant_can_skip_their_own_heat_against_bots_but_not_another_persons(sim):
    await started(sim, people := [sim.bob, sim.cat])
    heat = await heat_of(sim, people, [sim.cat])
    assert said(await sim.press(sim.bob, "Skip to end")).startswith("Only the host")
    await sim.press(sim.cat, "Skip to end")
    assert is_over(sim, heat)
