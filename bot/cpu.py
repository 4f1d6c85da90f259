"""Sharing the event loop between bulk work and members' presses."""

import asyncio
from collections.abc import Callable
from typing import TypeVar

T = TypeVar("T")


class CpuQueue:
    """Runs short jobs in the order they came, a few in each pass of the event loop.

    A press needs a few dozen passes. If every job that is due ran in each of them, a busy bot would answer late.
    """

    def __init__(self, jobs_a_pass: int) -> None:
        self._turn = asyncio.Semaphore(jobs_a_pass)

    async def run(self, job: Callable[[], T]) -> T:
        async with self._turn:
            await asyncio.sleep(0)
            return job()
