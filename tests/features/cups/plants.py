"""Shorter cups, to plant in the real process."""

from bot.features.cups.model import format as cup_format
from bot.match import pace
from tests.harness.plants import put


def short_cups():
    put(cup_format, "HEAT_LIMIT", 3)
    put(cup_format, "FINAL_LIMIT", {"party": 3})
    put(cup_format, "PLAY_OFF_LIMIT", 1)
    put(pace, "OPENING_REVEALS", 2)
