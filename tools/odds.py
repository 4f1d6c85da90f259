"""Fit `STEEPNESS` in `bot/match/odds.py`: `python -m tools.odds`."""

from math import log

from bench.predictions import SEED, TABLES
from bot.match import odds
from tests.harness.picks import openings

PICKS = 3000
# The benchmark must judge the price on matches that it was not fitted to.
FITTING_SEED = SEED + 1
CANDIDATES = [hundredths / 100 for hundredths in range(30, 71)]


def main() -> None:
    won = [
        (match.story.game, outcome.winners[0])
        for table in TABLES
        if table.limit
        for _, match, outcome in openings(table, PICKS, FITTING_SEED)
        if len(outcome.winners) == 1
    ]

    def log_likelihood(steepness: float) -> float:
        return sum(log(odds.chances(game, steepness)[winner]) for game, winner in won)

    best = max(CANDIDATES, key=log_likelihood)
    print(f"STEEPNESS = {best} best explains who won from {len(won):,} positions. The bot uses {odds.STEEPNESS}.")


if __name__ == "__main__":
    main()
