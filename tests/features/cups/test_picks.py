"""Picks on a heat."""

import pytest

from tests.features.cups.crowd import guests, started
from tests.harness.spectators import pick


@pytest.mark.parametrize(("house_rules", "counts"), [({}, True), ({"limit": 1}, True), ({"jokers": False}, False)])
async def test_a_heat_of_tactics_takes_its_limit_from_the_cup_and_its_other_options_from_the_server(
    sim, house_rules, counts
):
    await sim.slash(sim.mod, "war-admin settings", **house_rules)
    await started(sim, guests(sim, 4), preset="tactics")
    assert ("Just for fun" in await pick(sim, sim.cat, 0)) != counts
