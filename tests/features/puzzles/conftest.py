import pytest

from tests.features.puzzles.lines import MONDAY, turn_to
from tests.harness.world import World


@pytest.fixture
def world(database):
    made = World(database)
    turn_to(made, MONDAY)
    return made
