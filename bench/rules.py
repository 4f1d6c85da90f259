"""`karas simulate` beside two published means, and its speed beside a bare loop."""

import json
import random
import subprocess
import sys
import time
from collections import deque

GAMES = 5000
COMMON = f"simulate --players 2 --cards 52 --no-jokers --short lose --games {GAMES} --seed 1 --json"
PUBLISHED = {"": 434.8, "--face-down 3 --no-shuffle": 178.0}


def bare_rounds_a_second(games: int = 500) -> float:
    """The least that Python must do: two mutable queues of numbers, with no options and no sealed shuffle."""
    chance, rounds, began = random.Random(1), 0, time.perf_counter()
    for _ in range(games):
        pack = chance.sample(list(range(13)) * 4, 52)
        first, second, pot = deque(pack[:26]), deque(pack[26:]), []
        while first and second:
            rounds += 1
            pot += first.popleft(), second.popleft()
            if pot[-2] != pot[-1]:
                (first if pot[-2] > pot[-1] else second).extend(pot if chance.random() < 0.5 else pot[::-1])
                pot = []
    return rounds / (time.perf_counter() - began)


def main() -> None:
    print(f"karas {COMMON}")
    for options, published in PUBLISHED.items():
        began = time.perf_counter()
        output = subprocess.check_output([sys.executable, "-m", "bot", *f"{COMMON} {options}".split()])
        mean = json.loads(output)["mean_rounds"]
        speed = mean * GAMES / (time.perf_counter() - began)
        means = f"mean {mean:.1f}, published {published} ({mean / published - 1:+.1%})"
        print(f"  {options:<28} {means}, {speed:,.0f} rounds/s")
    print(f"baseline, a bare loop: {bare_rounds_a_second():,.0f} rounds/s")


if __name__ == "__main__":
    main()
