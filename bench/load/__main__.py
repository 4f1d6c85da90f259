import argparse
import asyncio
import sys

from bench.load import scenarios
from bench.load.endurance import endurance
from bench.load.hall import LATENCY_SECONDS, REVEAL_SECONDS
from bench.load.report import tabulate

SCENARIOS = {
    "300": lambda options: scenarios.full_house(options.seconds),
    "baseline": lambda options: scenarios.baseline(options.seconds),
    "1000": lambda options: scenarios.overload(options.seconds),
    "restart": lambda _: scenarios.restart(),
    "endurance": lambda options: endurance(options.matches),
}


def main() -> None:
    parser = argparse.ArgumentParser("python -m bench.load", description="Measure the real process under load.")
    parser.add_argument("scenarios", nargs="*", metavar="SCENARIO", help=f"{', '.join(SCENARIOS)} (default: all)")
    parser.add_argument("--seconds", type=float, default=40, help="how long tables are watched (default: 40)")
    parser.add_argument("--matches", type=int, default=10_000, help="how many `endurance` plays (default: 10000)")
    options = parser.parse_args()
    if unknown := [name for name in options.scenarios if name not in SCENARIOS]:
        parser.error(f"no scenario {unknown[0]!r}: choose from {', '.join(SCENARIOS)}")
    if not options.seconds >= 4 * REVEAL_SECONDS or options.matches < 1:
        parser.error(f"--seconds must be at least {4 * REVEAL_SECONDS:.0f}, and --matches at least 1")

    print(f"Latency {1000 * LATENCY_SECONDS:.0f} ms, rate limits enforced, pictures on, two people a table, SQLite.")
    results = {}
    try:
        for name in options.scenarios or SCENARIOS:
            print(f"Running {name}…", file=sys.stderr)
            results[name] = asyncio.run(SCENARIOS[name](options))
    finally:
        # A scenario that fails does not take the earlier ones' figures with it.
        if "300" in results and "baseline" in results:
            results["300"].append(scenarios.comparison(results["300"], results["baseline"]))
        print(f"\n{tabulate(results)}")


if __name__ == "__main__":
    main()
