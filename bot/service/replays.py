"""Playing games again from their deals, in slices, so that a long one holds up nothing else."""

import asyncio
from collections.abc import Iterator
from contextlib import nullcontext
from itertools import islice
from typing import TypeVar
from weakref import WeakValueDictionary

from cachetools import LRUCache

from bot.cpu import CpuQueue
from bot.match import story
from bot.match.story import Story
from bot.match.summary import Summariser, Summary
from bot.rules.deal import Deal
from bot.rules.state import Choices

STEPS_A_SLICE = 50
# Only a deal of format 1 takes more steps than this.
ENDLESS_STEPS = 15_000
REMEMBERED_COUNTS = 500_000

Rounds = tuple[Choices, ...]
T = TypeVar("T")


class Replays:
    def __init__(self) -> None:
        self._queue = CpuQueue(jobs_a_pass=1)
        self._endless = asyncio.Lock()
        # The end of a match, its recap and its mirrors all need the same summary, and share one replay.
        self._summaries: LRUCache[tuple[Deal, Rounds], Summary] = LRUCache(REMEMBERED_COUNTS, getsizeof=weigh)
        self._summarising: WeakValueDictionary[Deal, asyncio.Lock] = WeakValueDictionary()

    async def to_step(self, start: Story, step: int, choices: Rounds) -> Story:
        return await self._last_of(story.replay(start, step, choices))

    async def summary(self, deal: Deal, choices: Rounds) -> Summary:
        async with self._summarising.setdefault(deal, asyncio.Lock()):
            if not (summary := self._summaries.get((deal, choices))):
                summary = await self._last_of(map(Summariser().add, story.replay(story.begin(deal), None, choices)))
                assert summary, "every game ends"
                self._summaries[deal, choices] = summary
            return summary

    async def _last_of(self, steps: Iterator[T]) -> T:
        last, count = next(steps), 0
        while True:
            # Endless games share one place in the queue, so that many of them delay the others no more than one.
            async with self._endless if count > ENDLESS_STEPS else nullcontext():
                taken = await self._queue.run(lambda: list(islice(steps, STEPS_A_SLICE)))
            if not taken:
                return last
            last, count = taken[-1], count + len(taken)


def weigh(summary: Summary) -> int:
    """In counts. The constant stands for what even the shortest game holds."""
    return 500 + sum(map(len, summary.counts)) + 8 * len(summary.wars)
