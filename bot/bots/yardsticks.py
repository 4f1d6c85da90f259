"""Fixed habits, to measure other bots by."""

from bot.bots.sight import Bot, Sight


def by_lot(seen: Sight, luck: float) -> int:
    return seen.own[int(luck * len(seen.own))]


def highest(seen: Sight, luck: float) -> int:
    return seen.own[-1]


def greedy(seen: Sight, luck: float) -> int:
    """The lowest card that beats every other open card, or else one that ties with their best, or else the lowest."""
    best = max(ranks[-1] for ranks in seen.others)
    winning = (rank for rank in seen.own if rank > best)
    return next(winning, best if seen.own[-1] == best else seen.own[0])


YARDSTICKS: dict[str, Bot] = {"random": by_lot, "highest": highest, "greedy": greedy}
