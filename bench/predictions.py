"""What a spectator earns by always backing the leader, or the last player. A fair price makes both zero."""

from math import sqrt
from statistics import fmean, stdev

from bot.match.setup import NO_LIMIT
from tests.harness.picks import EARLY_ROUND, LATE_ROUND_WITHOUT_LIMIT, Table, earnings

PICKS = 4000
SEED = 1
TARGET_POINTS = 5
TABLES = (
    Table("quick", 2, 15),
    Table("quick", 2, 40),
    Table("quick", 2, NO_LIMIT),
    Table("party", 6, 15),
    Table("party", 6, 40),
)


def mean_and_error(points: list[int]) -> str:
    return f"{fmean(points):+5.1f} ± {stdev(points) / sqrt(len(points)):.1f}"


def main() -> None:
    print(f"Mean points a pick ± standard error, over {PICKS:,} picks a row. A draw counts, and scores 0.")
    print(f"Early is after round {EARLY_ROUND}. Late is after the last round that a limit leaves open to picks,")
    print(f"or round {LATE_ROUND_WITHOUT_LIMIT} without one. A match that is over or closed by then gives no pick.")
    print(f"{'table':<9}{'limit':<7}{'when':<7}{'backing':<9}{'offered':>11}   baseline, share of the cards")
    worst = 0.0
    for table in TABLES:
        for (moment, backed), earned in sorted(earnings(table, PICKS, SEED).items()):
            row = f"{table.preset} {table.seats:<3}{table.limit or 'none':<7}{moment:<7}{backed:<9}"
            print(f"{row}{mean_and_error(earned.offered)}   {mean_and_error(earned.by_share)}", flush=True)
            worst = max(worst, fmean(earned.offered), key=abs)
    print(
        f"worst: {worst:+.1f}, {'within' if abs(worst) <= TARGET_POINTS else 'outside'} the target of ±{TARGET_POINTS}"
    )


if __name__ == "__main__":
    main()
