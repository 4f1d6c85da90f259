"""Brackets to draw, which `bench.pictures` uses too."""

import random

from bot.features.cups.model.format import heats_of
from bot.features.cups.ui.picture import BracketHeat, BracketScene
from bot.ui.pictures.scenes import Name
from tests.ui.pictures.scenes import nickname


def brackets(rng: random.Random, entrants: int) -> list[BracketScene]:
    """A cup before its first heat, during each heat and the final, and with its champion."""
    names = [Name(nickname(rng).title(), "username", "Player") for _ in range(entrants)]
    count = len(heats_of(entrants))
    groups = [tuple(names[number::count]) for number in range(count)]
    winners = [rng.randrange(len(group)) for group in groups]
    scenes = []
    for live in range(-1, count + 2):
        heats = tuple(
            BracketHeat(f"Heat {n + 1}", group, winners[n] if n < live else None, n == live, f"{len(group)} players")
            for n, group in enumerate(groups)
        )
        finalists = tuple(heat.entrants[heat.winner] for heat in heats if heat.winner is not None)
        final = BracketHeat("Final", finalists, rng.randrange(count) if live > count else None, live == count)
        scenes.append(BracketScene(f"Cup of {entrants}", heats, final, "Champion"))
    return scenes
