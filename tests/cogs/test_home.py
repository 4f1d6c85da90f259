import pytest

from bot.locales import words
from bot.ui import controls
from tests.features.puzzles.lines import MONDAY
from tests.features.puzzles.screens import skip_to
from tests.harness.sim import forged, labels, said


@pytest.mark.parametrize(
    ("button", "expected"),
    [
        (controls.daily_puzzle_button, "Try 1 of 4"),
        (controls.boards_button, "Wins · all time"),
        (controls.profile_button, "War stats"),
        (controls.home_button, "puzzle"),
    ],
)
async def test_a_shared_button_on_any_message_answers_privately(sim, button, expected):
    skip_to(sim, MONDAY)
    await sim.played(sim.ann, sim.bob)
    assert expected in said(await forged(sim, sim.cat, button(words("en")).target.id))


async def test_open_a_table_posts_a_lobby(sim):
    await sim.played(sim.ann, sim.bob)
    await sim.answered(await forged(sim, sim.cat, controls.open_table_button(words("en")).target.id))
    assert "Join" in labels(sim.table())
    assert "Cat" in sim.text
