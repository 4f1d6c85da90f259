"""The one way to load, change, save and set aside a stored state, such as a match."""

import logging
from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable, Iterable
from contextlib import nullcontext, suppress
from typing import ClassVar, Generic, TypeVar
from weakref import WeakValueDictionary

from sqlalchemy.ext.asyncio import AsyncConnection

from bot.clock import Clock
from bot.core import Change, Event, Refusal, Saved, Shown, Storable
from bot.service.scheduler import Due, Scheduler
from bot.settings import Shards
from bot.store import deadlines, holders
from bot.store.columns import Damaged
from bot.store.database import Database
from bot.store.holders import Holder
from bot.store.states import Conflict, StateTable

log = logging.getLogger(__name__)

MAX_FAILURES = 3

T = TypeVar("T", bound=Storable)


Reaction = Callable[[AsyncConnection, Change[T]], Awaitable[T | None]]
"""Runs in the transaction of each change. It may return the state with the other rows that it wrote filled in."""
Listener = Callable[[Saved[T], tuple[Event, ...]], None]


class ReadTicket:
    """Shared by the reads of one id that are in flight. Dropped on save, so that an older read is not cached."""


class Repository(ABC, Generic[T]):
    """Caches the states in use, so that a step costs no read. A stale copy fails the version check when saved."""

    kind: ClassVar[str]
    """Stored in `holders`, and as the kind of its deadlines."""
    table: ClassVar[StateTable]

    def __init__(self, database: Database, scheduler: Scheduler, clock: Clock) -> None:
        self.reactions: list[Reaction[T]] = []
        self.listeners: list[Listener[T]] = []
        """Called after each commit, and when the cached copy has to be loaded again."""
        self._database = database
        self._scheduler = scheduler
        self._clock = clock
        self._cached: dict[int, Saved[T]] = {}
        self._stale: set[int] = set()
        self._tickets: WeakValueDictionary[int, ReadTicket] = WeakValueDictionary()

    @abstractmethod
    async def _read(self, state_id: int, connection: AsyncConnection | None) -> Saved[T] | None:
        """Raises `Damaged`."""

    @abstractmethod
    async def _write(self, connection: AsyncConnection, before: T | None, state: T) -> None:
        """Raises `Conflict`."""

    @abstractmethod
    async def _time_out(self, due: Due) -> float | None:
        """The action for the state's `due_at`."""

    @abstractmethod
    def _unknown(self) -> Exception:
        """The refusal for an id that is not stored."""

    async def get(self, state_id: int, transaction: AsyncConnection | None = None) -> Saved[T]:
        while state_id not in self._cached or state_id in self._stale:
            ticket = self._tickets.setdefault(state_id, ReadTicket())
            try:
                saved = await self._read(state_id, transaction)
            except Damaged as damage:
                await self.set_aside(state_id, str(damage), transaction)
                saved = None
            if not saved:
                self.uncache(state_id)
                raise self._unknown()
            if self._tickets.get(state_id) is ticket:
                self._stale.discard(state_id)
                return self._cache(saved)
        return self._cached[state_id]

    def peek(self, state_id: int) -> T | None:
        return saved.state if (saved := self._cached.get(state_id)) else None

    async def get_each(self, ids: Iterable[int]) -> list[Saved[T]]:
        """Leaves out any state that is deleted or set aside."""
        found = []
        for state_id in ids:
            with suppress(Refusal):
                found.append(await self.get(state_id))
        return found

    async def open_in(self, guild_id: int, channel_id: int | None = None) -> list[Saved[T]]:
        """The states that are open in a channel, or in a whole server."""
        async with self._database.read() as connection:
            ids = await self.table.open_in(connection, guild_id, channel_id)
        return [saved for saved in await self.get_each(ids) if saved.state.open]

    async def needing_a_task(self, shards: Shards) -> list[int]:
        """The ids of the states with work left. Also invalidates cached ones that another process has changed."""
        async with self._database.read() as connection:
            stored = await self.table.needing_a_task(connection)
        for state_id, _, version in stored:
            if (cached := self.peek(state_id)) and cached.version != version:
                self.invalidate(state_id)
        # A row whose server is unreadable belongs to no shard, so every process may set it aside.
        return [state_id for state_id, guild_id, _ in stored if not isinstance(guild_id, int) or shards.own(guild_id)]

    async def add(self, connection: AsyncConnection, change: Change[T]) -> Saved[T]:
        """Raises `holders.Held` if the state needs a channel that is taken. The caller must start its task."""
        if change.state.holds_channel:
            await holders.claim(connection, change.state.place, Holder(self.kind, change.state.id))
        return await self._save(connection, None, change)

    async def change(
        self, state_id: int, transition: Callable[[T], Change[T] | None], *, loaded: Saved[T] | None = None
    ) -> T:
        """Apply a transition to the latest state, in one transaction. If it returns None, nothing is saved.

        `loaded` spares the first attempt its read, if the caller has just made one.
        """
        while True:
            saved = loaded or await self.get(state_id)
            loaded = None
            place = saved.state.place
            try:
                async with self._database.write(place.guild_id or place.channel_id) as connection:
                    # Another change may have been saved while this one waited for the write lock.
                    return await self.apply(connection, self._cached.get(state_id, saved), transition)
            except Conflict:
                continue
            except Refusal:
                raise
            except BaseException:
                # The connection may have dropped just after its commit.
                self.invalidate(state_id)
                raise

    async def apply(
        self, connection: AsyncConnection, saved: Saved[T], transition: Callable[[T], Change[T] | None]
    ) -> T:
        """Like `change`, but in the caller's transaction, which the caller must retry after a `Conflict`."""
        if not (change := transition(before := saved.state)):
            return before
        change = Change(change.state.with_header(version=before.version + 1), change.events)
        if before.holds_channel and not change.state.holds_channel:
            await holders.release(connection, Holder(self.kind, before.id))
        try:
            return (await self._save(connection, saved, change)).state
        except Conflict:
            self.invalidate(before.id)
            raise

    async def note_shown(self, seen: T, shown: Shown) -> None:
        await self._write_shown(seen, shown)
        self._tickets.pop(seen.id, None)
        if cached := self._cached.get(seen.id):
            self._cache(cached._replace(shown=shown))

    async def set_aside(self, state_id: int, why: str, transaction: AsyncConnection | None = None) -> None:
        async with nullcontext(transaction) if transaction else self._database.write() as connection:
            # Rows are locked in the same order as in `apply`, or the two could deadlock.
            await holders.release(connection, Holder(self.kind, state_id))
            await self.table.set_aside(connection, state_id)
        self.uncache(state_id)
        log.error("%s %d is set aside and its channel is free: %s", self.kind, state_id, why)

    async def restore_deadlines(self, connection: AsyncConnection) -> None:
        """Set the deadlines that are missing, from the states that they are for."""
        scheduled = await deadlines.subjects(connection, self.kind)
        for state_id in await self.table.waiting(connection) - scheduled:
            with suppress(Refusal):
                state = (await self.get(state_id, connection)).state
                await self._scheduler.set(connection, self.kind, state_id, state.place.guild_id, state.due_at)

    def invalidate(self, state_id: int) -> None:
        """Mark the cached copy as stale, so that the next `get` reads the row."""
        self._tickets.pop(state_id, None)
        if cached := self._cached.get(state_id):
            self._stale.add(state_id)
            self._notify(cached, ())

    def uncache(self, state_id: int) -> None:
        self._cached.pop(state_id, None)
        self._stale.discard(state_id)

    async def on_deadline(self, due: Due) -> float | None:
        if due.failures >= MAX_FAILURES:
            await self.set_aside(due.subject, "its deadline keeps failing")
            return None
        # A refusal means that the state is no longer stored.
        with suppress(Refusal):
            return await self._time_out(due)
        return None

    async def _write_shown(self, seen: T, shown: Shown) -> None:
        async with self._database.write(seen.place.guild_id) as connection:
            await self.table.save_shown(connection, {seen.id: shown})

    async def _save(self, connection: AsyncConnection, before: Saved[T] | None, change: Change[T]) -> Saved[T]:
        state, shown = change.state, before.shown if before else Shown()
        await self._write(connection, before.state if before else None, state)
        if state.due_at != (before.state.due_at if before else None):
            await self._scheduler.set(connection, self.kind, state.id, state.place.guild_id, state.due_at)
        # Queued before the reactions' own changes, so listeners get the cause first. The lambda sees the last `state`.
        self._database.after_commit(connection, lambda: self._committed(Saved(state, shown), change.events))
        for react in self.reactions:
            state = await react(connection, Change(state, change.events)) or state
        return Saved(state, shown)

    def _committed(self, saved: Saved[T], events: tuple[Event, ...] = ()) -> None:
        self._tickets.pop(saved.state.id, None)
        cached = self._cached.get(saved.state.id, saved)
        newer = cached.state.version > saved.state.version
        self._notify(self._cache(cached if newer else cached._replace(state=saved.state)), events)

    def _notify(self, saved: Saved[T], events: tuple[Event, ...]) -> None:
        for listener in self.listeners:
            listener(saved, events)

    def _cache(self, saved: Saved[T]) -> Saved[T]:
        if self._is_in_use(saved):
            self._cached[saved.state.id] = saved
        else:
            self.uncache(saved.state.id)
        return saved

    def _is_in_use(self, saved: Saved[T]) -> bool:
        return not saved.settled
