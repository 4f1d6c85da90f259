"""Other timings of slow duels, to plant in the real process."""

from bot.features.duels.model import duel
from bot.service import matches
from tests.harness.plants import put


def brisk_duels(present_seconds=2):
    """Every deal is the same, and a player counts as present for only a moment."""
    put(matches, "new_secret", lambda: bytes(32))
    put(duel, "PRESENT_SECONDS", present_seconds)


def duels_without_pings():
    """Everyone stays present, so no ping replaces a duel's message however slow the machine is."""
    brisk_duels(3600)
