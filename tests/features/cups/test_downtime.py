"""What a restart does to a sign-up."""

import pytest

from tests.features.cups.crowd import signed_up, titles
from tests.harness.sim import pinged

MINUTE, HOUR = 60, 60 * 60


@pytest.mark.slow
async def test_what_only_waits_has_no_task_and_still_takes_presses_and_commands(sim):
    side = sim.guild.create_text_channel("side")
    await sim.slash(sim.ann, "start", side)
    await signed_up(sim, [], sim.mod, minutes=60)
    await sim.restart()
    assert sim.tasks() == []

    await sim.slash(sim.bob, "join", side)
    await sim.press(sim.cat, "Enter")
    assert ("**Bob**" in sim.table(side).embeds[0].description, "**Cat**" in sim.text) == (True, True)
    assert sorted(sim.tasks()) == ["cup", "match"]
    await sim.wait(15 * MINUTE)
    assert sim.tasks() == []
    await sim.wait(45 * MINUTE)
    assert titles(sim) != ["War cup: sign-up"]


@pytest.mark.parametrize(("overdue", "held"), [(29 * MINUTE, True), (31 * MINUTE, False), (33 * HOUR, False)])
async def test_a_sign_up_over_half_an_hour_overdue_is_cancelled_and_says_why(sim, overdue, held):
    await signed_up(sim, [sim.ann, sim.bob, sim.cat, sim.mod], minutes=5)
    await sim.restart(after=5 * MINUTE + overdue)
    await sim.wait(20)
    assert (bool(pinged(sim)), "I was offline at the start" in sim.text) == (held, not held)
