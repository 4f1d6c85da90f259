"""The three bots to play against."""

from bisect import bisect
from collections.abc import Sequence
from itertools import accumulate

from bot.bots.sight import Bot, Ranks, Sight
from bot.bots.worths import WORTHS
from bot.bots.yardsticks import by_lot, greedy

NORMAL_SLIPS = 0.35
EASY_SLIPS = 0.8
ITERATIONS = 40

Worths = Sequence[tuple[float, float]]


def easy(seen: Sight, luck: float) -> int:
    return slipping(seen, luck, EASY_SLIPS)


def normal(seen: Sight, luck: float) -> int:
    return slipping(seen, luck, NORMAL_SLIPS)


def slipping(seen: Sight, luck: float, slips: float) -> int:
    """Greedy play, except for that share of the rounds, which go by lot."""
    return by_lot(seen, luck / slips) if luck < slips else greedy(seen, luck)


def hard(seen: Sight, luck: float, worths: Worths = WORTHS) -> int:
    """Weighs what each pair of cards would win or lose, and mixes its choices so that no habit can be punished."""
    in_hand, when_won = worths[min(seen.rounds_left, len(worths) - 1)]

    def gain(own: int, theirs: int) -> float:
        pot = 2 + when_won * (seen.strength(own) + seen.strength(theirs))
        return ((own > theirs) - (own < theirs)) * pot + in_hand * (seen.strength(theirs) - seen.strength(own))

    mix = equilibrium([[gain(own, theirs) for theirs in rival(seen)] for own in seen.own])
    totals = list(accumulate(mix))
    return seen.own[min(bisect(totals, luck * totals[-1]), len(mix) - 1)]


def rival(seen: Sight) -> Ranks:
    """Only the highest opposing card matters, so several opponents are played as one with the best of their cards."""
    places = range(max(map(len, seen.others)))
    return tuple(max(ranks[min(place, len(ranks) - 1)] for ranks in seen.others) for place in places)


def equilibrium(gains: list[list[float]]) -> list[float]:
    """Weights for the rows of a zero-sum game, by regret matching."""
    losses = [[-gain for gain in column] for column in zip(*gains, strict=True)]
    own, theirs = [0.0] * len(gains), [0.0] * len(losses)
    weights = [0.0] * len(gains)
    for iteration in range(ITERATIONS):
        own = regrets(own, gains, mix_of(theirs))
        theirs = regrets(theirs, losses, mix_of(own))
        weights = [weight + iteration * share for weight, share in zip(weights, mix_of(own), strict=True)]
    return weights


def regrets(earlier: list[float], gains: list[list[float]], opposing: list[float]) -> list[float]:
    values = [sum(map(float.__mul__, opposing, row)) for row in gains]
    achieved = sum(map(float.__mul__, mix_of(earlier), values))
    return [max(0.0, regret + value - achieved) for regret, value in zip(earlier, values, strict=True)]


def mix_of(regrets: list[float]) -> list[float]:
    total = sum(regrets)
    return [regret / total if total else 1 / len(regrets) for regret in regrets]


LEVELS: dict[str, Bot] = {"easy": easy, "normal": normal, "hard": hard}
