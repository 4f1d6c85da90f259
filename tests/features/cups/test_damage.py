"""A byte that is not UTF-8, in or beside a cup."""

import pytest

from tests.features.cups.crowd import crowned, guests, started
from tests.harness.damage import damage
from tests.harness.sim import labels, said, text_of


@pytest.fixture(autouse=True)
def set_aside_is_expected(no_logged_errors):
    no_logged_errors.append("is set aside")


@pytest.mark.slow
async def test_a_running_cup_with_a_bad_entrant_is_set_aside_and_frees_its_channel(sim, caplog):
    await started(sim, guests(sim, 4))
    await damage(sim, "entrants", "member_id")
    assert "is set aside and its channel is free: its member_id has the wrong type" in caplog.text
    await sim.until(lambda: "Record" in labels(sim.table()))
    assert "cannot find that cup" in said(await sim.press(sim.ann, "Where do I stand?"))
    await sim.played(sim.ann, sim.bob)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("table", "column"),
    [("standings", "name"), ("entrants", "name"), ("servers", "defaults"), ("notes", "value"), ("results", "verdict")],
)
async def test_matches_cups_and_boards_go_on_beside_damaged_history(sim, table, column):
    players = [sim.ann, sim.bob, sim.cat, sim.mod]
    for _ in range(2):
        await started(sim, players)
        await sim.slash(sim.mod, "stop")
        await crowned(sim)
        await damage(sim, table, column)
    for command in ("leaderboard", "stats"):
        assert "Ann" in text_of((await sim.slash(sim.ann, command)).response)
