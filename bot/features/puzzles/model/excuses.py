"""Which puzzles are excused: the bot was up for so little of their time that missing one ends no streak."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from typing import NamedTuple

from bot.features.puzzles.model.calendar import end_of
from bot.features.puzzles.model.days import number_at, start_of

ENOUGH_UPTIME_SECONDS = 6 * 60 * 60


class UpPeriod(NamedTuple):
    shard_count: int
    shard: int
    since: float
    until: float


class Excuses(NamedTuple):
    excused: frozenset[int]
    next_to_judge: int
    """Puzzles are judged in order, so no later one has a verdict either."""

    def may_be_excused(self, number: int) -> bool:
        """East of UTC, a puzzle can close before its verdict is known."""
        return number in self.excused or number >= self.next_to_judge


def first_to_judge(periods: Iterable[UpPeriod], now: float) -> int:
    """The puzzle of the day on which every shard's record has begun. Nothing is known of earlier days."""
    starts: dict[int, dict[int, float]] = defaultdict(dict)
    for count, shard, since, _until in periods:
        starts[count][shard] = min(since, starts[count].get(shard, now))
    known_since = min((max(shards.values()) for shards in starts.values()), default=now)
    return number_at(max(known_since, start_of(1, None)), None)


def judge(first: int, periods: Collection[UpPeriod], now: float) -> dict[int, bool]:
    """Whether each puzzle from `first` to yesterday's in UTC is excused, as far as that can no longer change."""
    verdicts = {}
    for number in range(first, number_at(now, None)):
        end = end_of(number, None)
        excused = seconds_up(periods, start_of(number, None), min(end, now)) < ENOUGH_UPTIME_SECONDS
        if excused and now < end:
            break
        verdicts[number] = excused
    return verdicts


def seconds_up(periods: Iterable[UpPeriod], start: float, end: float) -> float:
    """Of the shard that was up least, since one verdict holds for the members of every shard."""
    seconds: dict[int, dict[int, float]] = defaultdict(lambda: defaultdict(float))
    for count, shard, since, until in periods:
        seconds[count][shard] += max(0, min(until, end) - max(since, start))
    return sum(min(shards.values()) for count, shards in seconds.items() if len(shards) >= count)
