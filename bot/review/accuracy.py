"""Accuracy: how much of what lots would have lost a player's choices saved."""

from collections.abc import Collection
from typing import NamedTuple

LEAST_AT_STAKE = 0.01
"""If lots would have lost less than a point, the choices show nothing."""
BOT_ACCURACY = {"easy": 13, "normal": 48, "hard": 88, "master": 97}
"""In per cent, by `python -m bench.review accuracy`."""


class Losses(NamedTuple):
    """In chances of winning, over the choices that a player made in one match."""

    lost: float
    lost_by_lots: float


def accuracy(matches: Collection[Losses]) -> int | None:
    """In per cent. Each sum is taken over all the matches, so one with little at stake has little weight."""
    by_lots = sum(each.lost_by_lots for each in matches)
    if by_lots < LEAST_AT_STAKE:
        return None
    return round(100 * max(0, 1 - sum(each.lost for each in matches) / by_lots))
