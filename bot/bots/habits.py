"""Reading a player of a match for two: how well each of some simple habits explains their choices."""

from collections.abc import Sequence
from enum import StrEnum, auto
from functools import lru_cache
from math import prod
from typing import NamedTuple

from bot.bots.hard import hard_mix
from bot.bots.sight import Sight
from bot.bots.yardsticks import counter, greedy


class Habit(StrEnum):
    HIGHEST = auto()
    MIDDLE = auto()
    LOWEST = auto()
    GREEDY = auto()
    COUNTER = auto()
    ALL_OR_NOTHING = auto()
    """The highest card, unless the opponent's best beats it. Then the lowest."""
    LOW_WHEN_OUTGUNNED = auto()
    HIGH_WHEN_OUTGUNNED = auto()
    SAFE_WHEN_ON_TOP = auto()
    """With a card that beats all of the opponent's, the lowest such."""


class Theory(NamedTuple):
    """One way in which somebody may play."""

    habit: Habit | None
    """None is sound play, which also fills in wherever a habit does not apply."""
    slips: float
    """The share of their choices that go by lot."""


SOUND, BY_LOT = Theory(None, 0.1), Theory(None, 1)
PRIORS = {SOUND: 0.45, BY_LOT: 0.1} | {
    Theory(habit, slips): 0.45 / len(Habit) / 2 for habit in Habit for slips in (0.05, 0.3)
}
"""How likely each theory is before the first round."""

SHOWN_ODDS = 4
FEWEST_TIMES = 5
SHOWN_SHARE = 0.8


class Forecast(NamedTuple):
    """What a player may do in one position."""

    cards: dict[Habit, int]
    """For each habit that applies."""
    chances: dict[int, tuple[float, ...]]
    """For each open rank, by each theory of `PRIORS`."""


Move = tuple[Forecast, int]
"""A forecast, and the rank that the player then chose."""


class SeenHabit(NamedTuple):
    habit: Habit
    times: int
    occasions: int


def cards_by_habit(seen: Sight) -> dict[Habit, int]:
    lowest, highest, their_best = seen.own[0], seen.own[-1], seen.others[0][-1]
    cards = {
        Habit.HIGHEST: highest,
        Habit.MIDDLE: seen.own[(len(seen.own) - 1) // 2],
        Habit.LOWEST: lowest,
        Habit.GREEDY: greedy(seen, 0),
        Habit.COUNTER: counter(seen, 0),
        Habit.ALL_OR_NOTHING: lowest if highest < their_best else highest,
    }
    if highest < their_best:
        cards |= {Habit.LOW_WHEN_OUTGUNNED: lowest, Habit.HIGH_WHEN_OUTGUNNED: highest}
    if highest > their_best:
        cards[Habit.SAFE_WHEN_ON_TOP] = cards[Habit.GREEDY]
    return cards


# Cached because the master goes over the past rounds again at each choice, and a review for each of its remarks.
@lru_cache(maxsize=512)
def forecast(seen: Sight) -> Forecast:
    cards, sound = cards_by_habit(seen), list(zip(seen.own, hard_mix(seen), strict=True))

    def chances(rank: int) -> tuple[float, ...]:
        by_lot, soundly = seen.own.count(rank) / len(seen.own), sum(share for card, share in sound if card == rank)
        without_habit = [slips * by_lot + (1 - slips) * soundly for _, slips in (SOUND, BY_LOT)]
        return *without_habit, *(
            slips * by_lot + (1 - slips) * (cards[habit] == rank) if habit in cards else without_habit[0]
            for habit, slips in PRIORS
            if habit
        )

    return Forecast(cards, {rank: chances(rank) for rank in seen.own})


def beliefs(moves: Sequence[Move]) -> dict[Theory, float]:
    """How likely each theory is after these moves, by Bayes' rule."""
    weights = list(map(prod, zip(PRIORS.values(), *(made.chances[rank] for made, rank in moves), strict=True)))
    total = sum(weights)
    return {theory: weight / total for theory, weight in zip(PRIORS, weights, strict=True)}


def habit_shown(moves: Sequence[Move]) -> SeenHabit | None:
    """The likeliest habit, if the player kept to it where neither sound play nor lots would have."""
    believed = beliefs(moves)
    support = {habit: sum(belief for theory, belief in believed.items() if theory.habit is habit) for habit in Habit}
    for habit in sorted(Habit, key=support.__getitem__, reverse=True):
        kept = [made.cards[habit] == rank for made, rank in moves if habit in made.cards and len(made.chances) > 1]
        likely = support[habit] >= SHOWN_ODDS * (believed[SOUND] + believed[BY_LOT])
        if likely and sum(kept) >= max(FEWEST_TIMES, SHOWN_SHARE * len(kept)):
            return SeenHabit(habit, sum(kept), len(kept))
    return None
