"""How long cups last, and whether the order of entering matters: `python -m bench.cups`."""

import random
from statistics import mean, quantiles

from bot.features.cups.model.format import likely_seconds
from bot.settings import Settings
from tests.features.cups.simulated import simulate
from tests.harness.chance import chi_square

CUPS = 200
FAIRNESS_CUPS, FAIRNESS_ENTRANTS = 7000, 7
# With six degrees of freedom, chance exceeds this once in a hundred times.
CRITICAL = 16.8


def main() -> None:
    chance, reveal_seconds = random.Random(1), Settings().reveal_seconds
    for entrants in (4, 10, 30, 45, 100):
        cups = [simulate(entrants, chance, reveal_seconds) for _ in range(CUPS)]
        minutes = [seconds / 60 for _, seconds in cups]
        short, *_, long = quantiles(minutes, n=10)
        told = sum(likely_seconds(cups[0][0].setup, entrants, reveal_seconds)) / 60
        print(
            f"{entrants:3} entrants: {mean(minutes):4.1f} min, {short:.1f} to {long:.1f}; the sign-up says {told:.1f}"
        )
    champions = [simulate(FAIRNESS_ENTRANTS, chance)[0].titled.id for _ in range(FAIRNESS_CUPS)]
    titles = [champions.count(number) for number in range(1, FAIRNESS_ENTRANTS + 1)]
    print(f"Titles by order of entering: {titles}; chi-square {chi_square(titles):.1f}, fair below {CRITICAL}")


if __name__ == "__main__":
    main()
