import argparse
import asyncio
import sys

from bench.load import scenarios
from bench.load.backup import backup
from bench.load.burst import burst
from bench.load.endurance import endurance
from bench.load.figures import cpu_share
from bench.load.hall import LATENCY_SECONDS, REVEAL_SECONDS
from bench.load.postgres import postgres
from bench.load.report import Skipped, machine, tabulate
from bench.load.takeover import takeover

SCENARIOS = {
    "1000": lambda options: scenarios.full_house(options.seconds, options.crowd_seconds),
    "postgres": lambda options: postgres(options.tables, options.seconds),
    "takeover": lambda options: takeover(options.tables, options.seconds),
    "burst": lambda options: burst(options.burst_seconds),
    "3000": lambda options: scenarios.overload(options.crowd_seconds),
    "600": lambda options: scenarios.left_alone(600, options.seconds),
    "backup": lambda options: backup(options.megabytes, options.seconds),
    "300": lambda options: scenarios.left_alone(scenarios.BASELINE_TABLES, options.seconds),
    "baseline": lambda options: scenarios.baseline(options.seconds),
    "restart": lambda _: scenarios.restart(),
    "endurance": lambda options: endurance(options.matches),
}


def main() -> None:
    parser = argparse.ArgumentParser("python -m bench.load", description="Measure the real process under load.")
    parser.add_argument("scenarios", nargs="*", metavar="SCENARIO", help=f"{', '.join(SCENARIOS)} (default: all)")
    parser.add_argument("--seconds", type=float, default=40, help="how long quiet tables are watched (default: 40)")
    # A 99th percentile needs some hundreds of answers.
    parser.add_argument("--crowd-seconds", type=float, default=40, help="how long the crowd stays (default: 40)")
    parser.add_argument("--matches", type=int, default=10_000, help="how many `endurance` plays (default: 10000)")
    parser.add_argument("--tables", type=int, default=1000, help="in `postgres` and `takeover` (default: 1000)")
    parser.add_argument("--burst-seconds", type=float, default=20, help="how long new tables come (default: 20)")
    parser.add_argument("--megabytes", type=int, default=400, help="of the database in `backup` (default: 400)")
    options = parser.parse_args()
    if unknown := [name for name in options.scenarios if name not in SCENARIOS]:
        parser.error(f"no scenario {unknown[0]!r}: choose from {', '.join(SCENARIOS)}")
    shortest = 4 * REVEAL_SECONDS
    if not (options.seconds >= shortest and options.crowd_seconds >= shortest and options.matches >= 1):
        parser.error(f"--seconds and --crowd-seconds must be at least {shortest:.0f}, and --matches at least 1")
    if not (options.tables >= 40 and options.burst_seconds >= 1):
        parser.error("--tables must be at least 40, which puts some on every shard, and --burst-seconds at least 1")
    if options.megabytes < 50:
        parser.error("--megabytes must be at least 50, or the copy may be over before it is noticed")

    print(machine())
    print(f"Latency {1000 * LATENCY_SECONDS:.0f} ms, rate limits enforced, pictures on, two people a table.")
    print("The database is SQLite, except in `postgres` and `takeover`.")
    results = {}
    try:
        for name in options.scenarios or SCENARIOS:
            print(f"Running {name}…", file=sys.stderr)
            try:
                results[name] = asyncio.run(SCENARIOS[name](options))
            except Skipped as reason:
                print(f"Skipped `{name}`: {reason}.")
    finally:
        # A scenario that fails does not take the earlier ones' figures with it.
        if "300" in results and "baseline" in results:
            results["300"].append(cpu_share(results["300"], results["baseline"], "the baseline", most=0.5))
        if results:
            print(f"\n{tabulate(results)}")


if __name__ == "__main__":
    main()
