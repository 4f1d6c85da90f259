"""Changing a cup. It is read anew under a lock for each change, so nothing is held in memory."""

import asyncio
import logging
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from weakref import WeakValueDictionary

from sqlalchemy.ext.asyncio import AsyncConnection

from bot.cup.refusal import CupReason, CupRefusal
from bot.cup.shown import SavedCup
from bot.cup.state import Cup, Won
from bot.store import cups, results
from bot.store.database import Database
from bot.store.match_rows import Damaged

log = logging.getLogger(__name__)

Transition = Callable[[Cup], Cup]


@dataclass
class Queue:
    """The changes that wait for one cup."""

    turn: asyncio.Lock = field(default_factory=asyncio.Lock)
    waiting: list[tuple[Transition, asyncio.Future[Cup | Exception]]] = field(default_factory=list)


class CupWriter:
    def __init__(self, database: Database) -> None:
        self.listener: Callable[[Cup], None] = lambda cup: None
        """Told after each commit."""
        self._database = database
        self._queues: WeakValueDictionary[tuple[int, int], Queue] = WeakValueDictionary()

    async def get(self, cup_id: int) -> SavedCup:
        try:
            async with self._database.read() as connection:
                saved = await cups.load(connection, cup_id)
        except Damaged as damage:
            await self.set_aside(cup_id, str(damage))
            saved = None
        if not saved:
            raise CupRefusal(CupReason.UNKNOWN_CUP)
        return saved

    async def change(self, guild_id: int, cup_id: int, transition: Transition) -> Cup:
        """Apply a transition to the latest state. All that come while one is saved share the next commit."""
        queue = self._queues.setdefault((guild_id, cup_id), Queue())
        outcome: asyncio.Future[Cup | Exception] = asyncio.get_running_loop().create_future()
        queue.waiting.append((transition, outcome))
        async with queue.turn:
            if not outcome.done():
                batch, queue.waiting = queue.waiting, []
                outcomes = await self._commit(guild_id, cup_id, [each for each, _ in batch])
                for (_, future), each in zip(batch, outcomes, strict=True):
                    future.set_result(each)
        if isinstance(result := await outcome, Exception):
            raise result
        return result

    async def set_aside(self, cup_id: int, why: str) -> None:
        async with self._database.write() as connection:
            await cups.set_aside(connection, cup_id)
        log.error("cup %d is set aside and its channel is free: %s", cup_id, why)

    async def _commit(self, guild_id: int, cup_id: int, transitions: list[Transition]) -> list[Cup | Exception]:
        outcomes: list[Cup | Exception] = []
        try:
            async with self._database.write(guild_id) as connection:
                cup = before = await locked(connection, cup_id)
                if not cup or not before or cup.place.guild_id != guild_id:
                    raise CupRefusal(CupReason.UNKNOWN_CUP)
                for transition in transitions:
                    try:
                        outcomes.append(cup := transition(cup))
                    except CupRefusal as refusal:
                        outcomes.append(refusal)
                saved = await save(connection, cup, before) if cup != before else None
        except Exception as error:
            return [error] * len(transitions)
        if saved:
            self.listener(saved)
        return outcomes


async def locked(connection: AsyncConnection, cup_id: int) -> Cup | None:
    """None if the cup is gone or damaged. Its own task sets a damaged one aside."""
    await cups.lock(connection, cup_id)
    try:
        saved = await cups.load(connection, cup_id)
    except Damaged:
        return None
    return saved.cup if saved else None


async def save(connection: AsyncConnection, cup: Cup, before: Cup) -> Cup:
    """A title is written in the transaction that ends its cup."""
    cup = replace(cup, version=before.version + 1)
    await cups.save(connection, cup, before)
    if isinstance(cup, Won) and not cup.practice:
        await results.add_cup(connection, cup)
    return cup
