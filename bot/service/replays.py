"""Playing games again from their deals, in slices, so that a long one holds up nothing else."""

from collections.abc import Iterator
from itertools import islice
from typing import TypeVar

from cachetools import LRUCache

from bot.cpu import CpuQueue
from bot.match import story
from bot.match.story import Story
from bot.match.summary import Summariser, Summary
from bot.rules.deal import Deal

STEPS_A_SLICE = 50
REMEMBERED_SUMMARIES = 200

T = TypeVar("T")


class Replays:
    def __init__(self) -> None:
        self._queue = CpuQueue(jobs_a_pass=1)
        # The end of a match, its recap and its mirrors all need the same summary within seconds.
        self._summaries: LRUCache[Deal, Summary] = LRUCache(REMEMBERED_SUMMARIES)

    async def to_step(self, start: Story, step: int) -> Story:
        return await self._last_of(story.replay(start, step))

    async def summary(self, deal: Deal) -> Summary:
        if not (summary := self._summaries.get(deal)):
            summary = await self._last_of(map(Summariser().add, story.replay(story.begin(deal))))
            assert summary, "every game ends"
            self._summaries[deal] = summary
        return summary

    async def _last_of(self, steps: Iterator[T]) -> T:
        last = next(steps)
        while taken := await self._queue.run(lambda: list(islice(steps, STEPS_A_SLICE))):
            last = taken[-1]
        return last
