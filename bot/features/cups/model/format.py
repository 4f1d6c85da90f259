"""The shape of a cup: how many may enter, how they are split, and what each match plays."""

from itertools import accumulate, pairwise
from math import ceil, sqrt
from statistics import fmean
from typing import Literal

from bot.match.setup import OPENING_REVEALS, Setup
from bot.rules.options import MIN_SEATS

CupPreset = Literal["party", "tactics"]

MOST_ENTRANTS: dict[str, int] = {"party": 100, "tactics": 25}
FEWEST_PEOPLE = 4
PRACTICE_ENTRANTS = 9
HEAT_LIMIT, PLAY_OFF_LIMIT = 15, 5
FINAL_LIMIT: dict[str, int] = {"party": 31, "tactics": 15}
DEFAULT_MINUTES, MOST_MINUTES, MODERATORS_MINUTES = 5, 10, 60
# With the battles and the play-offs. It is fitted to `python -m bench.cups`.
REVEALS_A_ROUND = 1.27


def cup_setup(preset: CupPreset, house: Setup) -> Setup:
    """The server's house rules, at a pace that waits for nobody's Flip."""
    rules = {name: value for name, value in house.options.items() if name not in ("limit", "cards")}
    return Setup(preset, "auto", rules)


def match_setup(cup: Setup, *, final: bool, play_off: bool = False) -> Setup:
    limit = FINAL_LIMIT[cup.preset] if final else HEAT_LIMIT
    return cup.overridden({"limit": PLAY_OFF_LIMIT if play_off else limit})


def heats_of(entrants: int) -> tuple[range, ...]:
    """Who sits in each heat, as places in the draw."""
    count = min(ceil(sqrt(entrants)), entrants // MIN_SEATS)
    size, larger = divmod(entrants, count)
    edges = accumulate((size + (heat < larger) for heat in range(count)), initial=0)
    return tuple(range(first, last) for first, last in pairwise(edges))


def field_size(people: int) -> int:
    """With the bots that fill a practice cup."""
    return people if people >= FEWEST_PEOPLE else PRACTICE_ENTRANTS


def likely_seconds(cup: Setup, entrants: int, reveal_seconds: float) -> tuple[float, ...]:
    """The length of each heat, and last that of the final."""

    def seconds(seats: int, *, final: bool) -> float:
        setup = match_setup(cup, final=final)
        playing = REVEALS_A_ROUND * setup.likely_rounds(seats) * reveal_seconds
        if setup.tactics:
            playing = fmean(setup.likely_seconds(seats, reveal_seconds))
        return (OPENING_REVEALS + 1) * reveal_seconds + playing

    heats = heats_of(entrants)
    return (*(seconds(len(heat), final=False) for heat in heats), seconds(len(heats), final=True))
