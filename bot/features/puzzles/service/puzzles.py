"""What members do with puzzles. One is only ever rows: it has no task, no deadline and no message to keep."""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import NamedTuple

from cachetools import LRUCache

from bot.boards.pages import Profile
from bot.core import Caller, Member
from bot.features.puzzles.model.calendar import Calendar
from bot.features.puzzles.model.days import Edition, Seed, daily_seed, deals, edition_of, start_of
from bot.features.puzzles.model.puzzle import Puzzle
from bot.features.puzzles.model.refusal import PuzzleReason, PuzzleRefusal
from bot.features.puzzles.model.solver import is_puzzle
from bot.features.puzzles.model.state import Progress, Result, ServerDay
from bot.features.puzzles.model.streaks import PuzzleStats, record_of
from bot.features.puzzles.service.excuses import ExcuseService
from bot.features.puzzles.service.solves import Solves
from bot.features.puzzles.store import puzzles
from bot.match.awards import Award
from bot.servers.state import Server
from bot.service import Services
from bot.store import boards, servers
from bot.store.columns import Damaged

log = logging.getLogger(__name__)

BOARD = "daily"
REMEMBERED_DAYS = 16
"""Enough for every day that is open in some zone, in both editions."""
REMEMBERED_PRACTICES = 2_000


class Visit(NamedTuple):
    """A member at a day's puzzle, in one place."""

    server: Server
    calendar: Calendar
    progress: Progress
    record: PuzzleStats | None = None
    """Once the puzzle is over."""
    unfinished: tuple[int, ...] = ()
    """The puzzles that they can still solve here, apart from this one and today's."""
    awards: tuple[Award, ...] = ()
    rank: int | None = None
    """Their place on the server's board of puzzles, once they have solved this one."""

    @property
    def today(self) -> int:
        return self.calendar.today

    @property
    def closes_at(self) -> float:
        return self.calendar.closing_times[self.progress.number]

    @property
    def next_at(self) -> float:
        """When the day turns here."""
        return start_of(self.today + 1, self.server.zone)


class Today(NamedTuple):
    """How a member stands with today's puzzle, in one place."""

    calendar: Calendar
    result: Result
    record: PuzzleStats
    next_at: float


class Maker:
    """Makes one puzzle at a time, and remembers the latest."""

    def __init__(self, remembered: int) -> None:
        self._made: LRUCache[Seed, Puzzle] = LRUCache(remembered)
        self._turn = asyncio.Lock()

    async def get(self, seed: Seed) -> Puzzle:
        if seed in self._made:
            return self._made[seed]
        async with self._turn:
            candidates = deals(seed)
            while seed not in self._made:
                # One deal at a time, so that the thread never keeps the GIL for more than a millisecond or two.
                if await asyncio.to_thread(is_puzzle, deal := next(candidates), needs_twist=seed.kind.needs_twist):
                    self._made[seed] = deal
            return self._made[seed]


class PuzzleService:
    def __init__(self, services: Services) -> None:
        self._database = services.database
        self._excuses = ExcuseService(services)
        self._solves = Solves(services)
        self._clock = services.clock
        self._tasks = services.tasks
        self._prepared_until = 0
        # Apart, so that no crowd at practice makes the day's puzzle wait.
        self._dailies = Maker(REMEMBERED_DAYS)
        self._practices = Maker(REMEMBERED_PRACTICES)

    async def open(self, caller: Caller, number: int | None = None) -> Visit:
        """Today's by default. From now on the caller's server sees how they do at it."""
        visit, guild_id = await self._visit(caller, number), caller.place.server_id
        number = visit.progress.number
        if self._prepared_until <= visit.today:
            self._prepared_until = visit.today + 1
            self._tasks.start(self._prepare(self._prepared_until), "tomorrow's puzzle")
        if guild_id:
            async with self._database.write(guild_id) as connection:
                await puzzles.enter(connection, guild_id, caller.member, number)
                if visit.progress.tries:
                    await puzzles.count_solve(connection, caller.member.id, number, self._clock.now())
        return await self._with_record(caller, visit)

    async def choose(self, caller: Caller, number: int, edition: Edition, step: int, rank: int) -> Visit:
        """Play a card, if theirs is that edition and has had `step` cards over all tries. A stale press plays none."""
        visit, guild_id = await self._visit(caller, number), caller.place.server_id
        before = visit.progress
        if (before.edition, len(before.choices)) == (edition, step):
            after = before.after(rank)
            async with self._database.write(guild_id) as connection:
                saved = await puzzles.save(connection, caller.member.id, before, after)
                if saved and after.result.solved:
                    # Their message may be older than an erasure, which took their entry with it.
                    if guild_id:
                        await puzzles.enter(connection, guild_id, caller.member, number)
                    await puzzles.count_solve(connection, caller.member.id, number, self._clock.now())
                    await self._solves.call_hooks(connection, caller.member.id, after, visit.calendar)
            visit = visit._replace(progress=after) if saved else await self._visit(caller, number)
        return await self._with_record(caller, visit)

    async def finished(self, caller: Caller, number: int) -> Visit:
        """Refuses while they have a try left."""
        visit = await self._visit(caller, number)
        if not visit.progress.result.over:
            raise PuzzleRefusal(PuzzleReason.TRIES_LEFT)
        return await self._with_record(caller, visit)

    @asynccontextmanager
    async def share(self, caller: Caller, number: int) -> AsyncIterator[Visit]:
        """Take their one share in this server or conversation. It is given back if the block fails to post it."""
        visit = await self.finished(caller, number)
        share = caller.member.id, number, caller.guild_id or caller.channel_id
        async with self._database.write(caller.guild_id) as connection:
            if not await puzzles.note_share(connection, *share):
                raise PuzzleRefusal(PuzzleReason.ALREADY_SHARED)
        try:
            yield visit
        except Exception:
            async with self._database.write(caller.guild_id) as connection:
                await puzzles.drop_share(connection, *share)
            raise

    async def today(self, caller: Caller) -> Today | None:
        """None before the first puzzle. It makes no puzzle, and does not count as opening one."""
        async with self._database.read() as connection:
            server = await servers.load(connection, caller.place.server_id)
            calendar = await puzzles.calendar(connection, server, self._clock.now())
            if not calendar.is_open(calendar.today):
                return None
            results = puzzles.read_results(await puzzles.plays(connection, caller.member.id))
            record = record_of(results, calendar, await self._excuses.read(connection))
        result = results.get(calendar.today, Result(0, solved=False))
        return Today(calendar, result, record, start_of(calendar.today + 1, server.zone))

    async def has_played(self, member: Member) -> bool:
        async with self._database.read() as connection:
            return await puzzles.has_played(connection, member.id)

    async def practice(self, seed: Seed) -> Puzzle:
        return await self._practices.get(seed)

    async def server_day(self, guild_id: int, number: int) -> ServerDay:
        """What the server's post for that puzzle needs. It makes no puzzle."""
        async with self._database.read() as connection:
            calendar = await puzzles.calendar(connection, await servers.load(connection, guild_id), self._clock.now())
            excuses = await self._excuses.read(connection)
            return await puzzles.server_day(connection, guild_id, number, calendar, excuses)

    async def record_on(self, profile: Profile, guild_id: int) -> PuzzleStats | None:
        """It is from everywhere that they play, so others see it only in a server where they have played."""
        if not profile.shows_own_progress:
            return None
        async with self._database.read() as connection:
            results = puzzles.read_results(await puzzles.plays(connection, profile.member.id))
            if not any(result.over for result in results.values()):
                return None
            calendar = await puzzles.calendar(connection, await servers.load(connection, guild_id), self._clock.now())
            return record_of(results, calendar, await self._excuses.read(connection))

    async def _prepare(self, number: int) -> None:
        """A twist can take a thousand deals to find, and the crowd at midnight should not wait for that."""
        await self._dailies.get(daily_seed(number))

    async def _visit(self, caller: Caller, number: int | None) -> Visit:
        async with self._database.read() as connection:
            server = await servers.load(connection, caller.place.server_id)
            calendar = await puzzles.calendar(connection, server, self._clock.now())
            plays = await puzzles.plays(connection, caller.member.id, since=min(calendar.closing_times, default=1))
        number = calendar.today if number is None else number
        if not calendar.is_open(number):
            raise PuzzleRefusal(PuzzleReason.NONE_YET if calendar.today < 1 else PuzzleReason.CLOSED)
        try:
            edition = puzzles.read_edition(plays, number)
            puzzle = await self._dailies.get(daily_seed(number, edition))
            progress = puzzles.read_progress(plays, number, edition, puzzle)
        except Damaged as damage:
            log.error("a member's tries at puzzle %d are set aside: %s", number, damage)
            progress = Progress(number, edition_of(number), await self._dailies.get(daily_seed(number)))
            async with self._database.write() as connection:
                await puzzles.drop(connection, caller.member.id, number)
        over = {each for each, result in puzzles.read_results(plays).items() if result.over}
        unfinished = calendar.closing_times.keys() - over - {number, calendar.today}
        return Visit(server, calendar, progress, unfinished=tuple(sorted(unfinished)))

    async def _with_record(self, caller: Caller, visit: Visit) -> Visit:
        if not visit.progress.result.over:
            return visit
        async with self._database.read() as connection:
            results = puzzles.read_results(await puzzles.plays(connection, caller.member.id))
            excuses = await self._excuses.read(connection)
            awards = await self._solves.awards(connection, caller.member.id, visit.progress.number)
            guild_id, ranked = caller.place.server_id, None
            if guild_id and visit.progress.result.solved:
                ranked = await boards.rank_of(connection, guild_id, BOARD, "all", caller.member.id)
        record = record_of(results, visit.calendar, excuses)
        return visit._replace(record=record, awards=awards, rank=ranked.rank if ranked else None)
