"""How often each level of bot wins a duel of Tactics, and how long it takes to choose: `python -m bench.tactics`."""

import random
from time import process_time

from bot.bots.games import play
from bot.bots.levels import LEVELS
from bot.bots.sight import Sight
from bot.bots.yardsticks import YARDSTICKS
from bot.rules.deal import LATEST_FORMAT, Deal
from bot.rules.options import TACTICS_CARDS_EACH, TACTICS_LIMIT, TACTICS_SEATS, Rules
from bot.rules.shuffle import SECRET_BYTES

DUELS = 4000
BOTS = LEVELS | YARDSTICKS
RULES = Rules(tactics=True, limit=TACTICS_LIMIT)
TARGETS = (
    ("hard", "random", 0.72),
    ("hard", "highest", 0.72),
    ("hard", "greedy", 0.52),
    ("hard", "normal", 0.55),
    ("normal", "easy", 0.55),
)
MOST_MS = 5


def deal(seats: int, chance: random.Random) -> Deal:
    return Deal(RULES, seats, seats * TACTICS_CARDS_EACH, chance.randbytes(SECRET_BYTES), LATEST_FORMAT)


def share(one: str, other: str, chance: random.Random) -> float:
    """A draw counts half."""
    outcomes = (play(deal(2, chance).begin(), (BOTS[one], BOTS[other]), chance.random) for _ in range(DUELS))
    return sum((0 in outcome.winners) / len(outcome.winners) for outcome in outcomes) / DUELS


def slowest_choice_ms(chance: random.Random) -> float:
    times = []

    def timed(seen: Sight, luck: float) -> int:
        began = process_time()
        rank = LEVELS["hard"](seen, luck)
        times.append(process_time() - began)
        return rank

    for _ in range(20):
        play(deal(TACTICS_SEATS, chance).begin(), [timed] * TACTICS_SEATS, chance.random)
    return 1000 * max(times)


def main() -> None:
    chance = random.Random(2)
    for one, other, least in TARGETS:
        won = share(one, other, chance)
        print(f"{one:7} against {other:8} {won:6.1%}  at least {least:.0%}  {'met' if won >= least else 'MISSED'}")
    print(f"The slowest choice of `hard` among {TACTICS_SEATS}: {slowest_choice_ms(chance):.1f} ms, at most {MOST_MS}")


if __name__ == "__main__":
    main()
