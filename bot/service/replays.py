"""Playing games again from their deals, in slices, so that a long one holds up nothing else."""

import asyncio
from collections.abc import Iterator
from contextlib import nullcontext
from itertools import islice
from typing import TypeVar
from weakref import WeakValueDictionary

from cachetools import LRUCache

from bot.match import story
from bot.match.choices import lots_in
from bot.match.state import Finished
from bot.match.story import Story
from bot.match.summary import Summariser, Summary
from bot.review.game import Review, reviewing
from bot.rules.deal import Deal
from bot.rules.state import Choices

STEPS_A_SLICE = 50
# Only a deal of format 1 takes more steps than this.
ENDLESS_STEPS = 15_000
CACHED_COUNTS = 500_000
REVIEWED_ROUNDS_A_SLICE = 4
CACHED_REVIEWED_ROUNDS = 2_000

Rounds = tuple[Choices, ...]
T = TypeVar("T")


class Replays:
    def __init__(self) -> None:
        self._thread_lock = asyncio.Lock()
        self._endless_lock = asyncio.Lock()
        # The end of a match and every copy of its recap need the same summary, and share one replay.
        self._summaries: LRUCache[tuple[Deal, Rounds], Summary] = LRUCache(CACHED_COUNTS, getsizeof=weigh)
        self._deal_locks: WeakValueDictionary[Deal, asyncio.Lock] = WeakValueDictionary()
        self._reviews: LRUCache[int, Review] = LRUCache(CACHED_REVIEWED_ROUNDS, lambda each: 1 + len(each.rounds))

    async def to_step(self, start: Story, step: int, choices: Rounds) -> Story:
        return await self._last_of(story.replay(start, step, choices))

    async def summary(self, deal: Deal, choices: Rounds) -> Summary:
        async with self._deal_locks.setdefault(deal, asyncio.Lock()):
            if not (summary := self._summaries.get((deal, choices))):
                summary = await self._last_of(map(Summariser().add, story.replay(story.begin(deal), None, choices)))
                assert summary, "every game ends"
                self._summaries[deal, choices] = summary
            return summary

    async def review(self, match: Finished) -> Review:
        async with self._deal_locks.setdefault(match.deal, asyncio.Lock()):
            if not (review := self._reviews.get(match.id)):
                growing = reviewing(match.deal.begin(), match.choices, match.outcome.winners, lots_in(match.chosen_by))
                review = self._reviews[match.id] = await self._last_of(growing, REVIEWED_ROUNDS_A_SLICE)
            return review

    async def _last_of(self, steps: Iterator[T], size: int = STEPS_A_SLICE) -> T:
        # Most replays need only this slice, and a restart has thousands of them, so it takes no lock.
        taken = list(islice(steps, size))
        last, count = taken[-1], len(taken)
        while len(taken) == size:
            # Endless games share one place in the queue, so that many of them delay the others no more than one.
            async with self._endless_lock if count > ENDLESS_STEPS else nullcontext(), self._thread_lock:
                # In a thread, since an event loop that never rests can keep the GIL from SQLite's thread for minutes.
                taken = await asyncio.to_thread(list, islice(steps, size))
            last, count = taken[-1] if taken else last, count + len(taken)
        return last


def weigh(summary: Summary) -> int:
    """A summary's size in the cache, in card counts. The constant is the overhead of even the shortest game."""
    return 500 + sum(map(len, summary.counts)) + 8 * len(summary.wars)
