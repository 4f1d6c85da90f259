"""How often each level of bot wins at Tactics, and how long it takes to choose: `python -m bench.tactics`."""

import random
from collections.abc import Sequence
from statistics import fmean
from time import process_time

from bot.bots.games import play
from bot.bots.levels import LEVELS
from bot.bots.sight import Bot, Sight
from bot.bots.yardsticks import YARDSTICKS
from bot.rules.deal import LATEST_FORMAT, Deal
from bot.rules.options import TACTICS_CARDS_EACH, TACTICS_LIMIT, TACTICS_SEATS, Rules
from bot.rules.shuffle import SECRET_BYTES

GAMES = 4000
BOTS = LEVELS | YARDSTICKS
RULES = Rules(tactics=True, limit=TACTICS_LIMIT)
# One bot, the bot in every other seat, the seats, and the share of wins to reach.
TARGETS = (
    ("hard", "random", 2, 0.72),
    ("hard", "highest", 2, 0.72),
    ("hard", "greedy", 2, 0.52),
    ("hard", "normal", 2, 0.55),
    ("normal", "easy", 2, 0.55),
    ("hard", "normal", 3, 1 / 3),
    ("normal", "easy", 3, 1 / 3),
    ("hard", "normal", 6, 1 / 6),
    ("normal", "easy", 6, 1 / 6),
)
MOST_MS = 5


def share(bots: Sequence[Bot], games: int) -> float:
    """The first seat's share of the wins. Those who draw split one."""
    chance, seats = random.Random(2), len(bots)
    secrets = (chance.randbytes(SECRET_BYTES) for _ in range(games))
    deals = (Deal(RULES, seats, seats * TACTICS_CARDS_EACH, secret, LATEST_FORMAT) for secret in secrets)
    outcomes = (play(deal.begin(), bots, chance.random) for deal in deals)
    return fmean((0 in outcome.winners) / len(outcome.winners) for outcome in outcomes)


def choices_ms(bot: Bot) -> list[float]:
    times = []

    def timed(seen: Sight, luck: float) -> int:
        began = process_time()
        rank = bot(seen, luck)
        times.append(1000 * (process_time() - began))
        return rank

    share([timed] * TACTICS_SEATS, games=100)
    return times


def main() -> None:
    for one, other, seats, least in TARGETS:
        won = share([BOTS[one]] + [BOTS[other]] * (seats - 1), GAMES)
        verdict = "met" if won >= least else "MISSED"
        print(f"{one:6} against {seats - 1} {other:7} {won:6.1%}  at least {least:.1%}  {verdict}")
    for name in ("greedy", "hard"):
        times = choices_ms(BOTS[name])
        print(f"A choice of {name}: mean {fmean(times):.3f} ms, slowest {max(times):.3f} ms, at most {MOST_MS}")


if __name__ == "__main__":
    main()
