"""Stored matches, and what the passing of time does to them."""

import asyncio
import secrets
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import replace

from sqlalchemy.ext.asyncio import AsyncConnection

from bot.clock import Clock
from bot.core import Act, Change, Saved, Shown
from bot.match import lobby, play
from bot.match.choices import choices_to_end, next_choices
from bot.match.ladder import challenger
from bot.match.refusal import MatchReason, MatchRefusal
from bot.match.state import Cause, Finished, Kind, Lobby, Match, Playing
from bot.match.summary import summarise
from bot.match.view import View, play_view, recap_view
from bot.match.waits import SlowWait
from bot.service.batch import Batch, ShownNote
from bot.service.hooks import Hooks, SlowRules
from bot.service.replays import Replays
from bot.service.repository import Repository
from bot.service.scheduler import Due, Scheduler
from bot.service.tasks import Tasks
from bot.service.uptime import Uptime
from bot.store import erasure, matches, rivalry
from bot.store.columns import reading
from bot.store.database import Database

# Only this many tables queue for a transaction of their own, so that a press never waits behind them all.
QUEUEING_TABLES = 2
GRACE_SECONDS = 60
"""After downtime, players get this long to press before a lobby or a pause runs out."""

luck = secrets.SystemRandom().random


class MatchRepository(Repository[Match]):
    """A method that takes `seen` does nothing if the match has since moved past that state."""

    kind, table = "match", matches.TABLE

    def __init__(
        self, database: Database, scheduler: Scheduler, uptime: Uptime, tasks: Tasks, hooks: Hooks, clock: Clock
    ) -> None:
        super().__init__(database, scheduler, clock)
        self._uptime = uptime
        self._hooks = hooks
        self.replays = Replays()
        self._batch = Batch(database, tasks, clock)
        self._queue = asyncio.Semaphore(QUEUEING_TABLES)

    async def view(self, match: Match) -> View:
        if isinstance(match, Finished):
            if match.outcome.early:
                summary = summarise(match.deal, match.choices, match.outcome)
            else:
                summary = await self.replays.summary(match.deal, match.choices)
            seat = challenger(match) if match.setup.level == "master" else None
            habit = None if seat is None else (await self.replays.review(match)).habit(seat)
            awards = tuple([award for hook in self._hooks.match_awards for award in await hook(match)])
            async with self._queue, self._database.read() as connection:
                return recap_view(match, summary, await rivalry.load(connection, match), habit, awards)
        return play_view(match) if isinstance(match, Playing) else match

    async def step(self, seen: Playing, *, online: bool = True) -> Match:
        # A step changes no holder or deadline and has no events, so it can skip `apply` and go in a batch.
        stepped = play.step(seen, next_choices(seen, luck), online=online).with_header(version=seen.version + 1)
        saved = (await self.get(seen.id))._replace(state=stepped)
        if await self._batch.save(stepped):
            self._committed(saved)
            return stepped

        def step_if_still_due(match: Match) -> Change[Match] | None:
            if isinstance(match, Playing) and match.story.steps == seen.story.steps:
                return Change(play.step(match, next_choices(match, luck), online=online))
            return None

        return await self._change(seen, step_if_still_due)

    async def finish(self, seen: Playing, cause: Cause | None) -> Match:
        summary = await self.replays.summary(seen.deal, choices_to_end(seen, luck))

        def finish_if_unchanged(match: Match) -> Change[Match] | None:
            # A choice made meanwhile must stand, and may have taken back the vote that led here.
            if isinstance(match, Playing) and play.same_decisions(match, seen):
                return play.finish(match, summary, cause, self._clock.now())
            return None

        return await self._change(seen, finish_if_unchanged)

    async def end(self, seen: Lobby | Playing, cause: Cause) -> Match:
        """Cancel the lobby, or play out the match."""
        if isinstance(seen, Playing):
            return await self.finish(seen, cause)

        def cancel_if_untouched(match: Match) -> Change[Match] | None:
            if isinstance(match, Lobby) and match.due_at == seen.due_at:
                return lobby.close(match, cause, self._clock.now())
            return None

        return await self._change(seen, cancel_if_untouched)

    async def note_paused(self, seen: Match, *, paused: bool) -> Match:
        at = self._clock.now() if paused else None
        return await self._change(seen, lambda match: Change(match.with_header(paused_at=at)) if match.open else None)

    async def note_private(self, seen: Match) -> Match:
        return await self._change(seen, lambda match: Change(match.with_header(private=True)))

    async def forfeit_slow(self, act: Act) -> None:
        """End every slow match of a member who is about to be erased."""
        async with self._database.read() as connection:
            ids = await erasure.open_matches_of(connection, act.by.id, Kind.PERSON, Kind.KEPT, slow=True)
        await self._change_each(ids, lambda match: self._slow_rules(match).forfeit(match, act))

    async def abandon_slow(self, guild_id: int) -> None:
        """Nobody can choose once the bot is gone, and removing it must be no way to win on time."""
        async with self._database.read() as connection:
            ids, now = await matches.slow_in(connection, guild_id), self._clock.now()
        await self._change_each(ids, lambda match: self._slow_rules(match).abandon(match, now, Cause.OFF_SCREEN))

    async def _time_out(self, due: Due) -> float | None:
        if due.down_seconds and due.up_seconds < GRACE_SECONDS:
            return self._clock.now() + GRACE_SECONDS - due.up_seconds
        match = (await self.get(due.subject)).state
        if isinstance(match.wait, SlowWait):
            match = await self._pass_time(match, match.wait.began_at)
        elif isinstance(match, Lobby | Playing) and match.due_at is not None and match.due_at <= self._clock.now():
            match = await self.end(match, Cause.IDLE if isinstance(match, Lobby) else Cause.PAUSED)
        return match.due_at

    async def _pass_time(self, seen: Match, began_at: float) -> Match:
        guild_id = seen.place.guild_id
        now, up_since = self._clock.now(), self._uptime.up_since(guild_id)
        # A round has several deadlines, and `Due.down_seconds` covers only the latest.
        down = await self._uptime.downtime(guild_id, began_at)

        def pass_time_in_that_round(match: Match) -> Change[Match] | None:
            # A press may have failed to save while this waited for the database. Then the scheduler retries.
            still_up = self._uptime.up_since(guild_id) == up_since <= now
            same_wait = isinstance(match.wait, SlowWait) and match.wait.began_at == began_at
            return self._slow_rules(match).pass_time(match, now, down) if still_up and same_wait else None

        return await self._change(seen, pass_time_in_that_round)

    def _is_in_use(self, saved: Saved[Match]) -> bool:
        # A slow match's next use may be days away.
        return super()._is_in_use(saved) and saved.state.wait.live

    def _slow_rules(self, match: Match) -> SlowRules:
        return self._hooks.slow_rules[match.owner.kind]

    async def _change_each(self, ids: Iterable[int], transition: Callable[[Match], Change[Match] | None]) -> None:
        for match_id in ids:
            # A refusal says that the match was damaged, and is now set aside.
            with suppress(MatchRefusal):
                await self.change(match_id, transition)

    async def _change(self, seen: Match, transition: Callable[[Match], Change[Match] | None]) -> Match:
        async with self._queue:
            return await self.change(seen.id, transition)

    async def _read(self, match_id: int, transaction: AsyncConnection | None) -> Saved[Match] | None:
        async with self._database.read(transaction) as connection:
            loaded = await matches.load(connection, match_id, self._hooks.owners)
        if not loaded or not isinstance(match := loaded.saved.state, Playing):
            return loaded.saved if loaded else None
        # A stale copy spares most of the replay. Tactics starts from its deal, as a backup may hold other choices.
        stale, start = self.peek(match_id), match.story
        if isinstance(stale, Playing) and stale.story.steps <= loaded.step and not loaded.choices:
            start = stale.story
        with reading():
            story = await self.replays.to_step(start, loaded.step, loaded.choices)
        return Saved(replace(match, story=story), loaded.saved.shown)

    async def _write(self, connection: AsyncConnection, before: Match | None, match: Match) -> None:
        await (matches.save(connection, before, match) if before else matches.add(connection, match, self._clock.now()))

    async def _write_shown(self, seen: Match, shown: Shown) -> None:
        if not await self._batch.save(ShownNote(seen.id, shown)):
            async with self._queue:
                await super()._write_shown(seen, shown)

    def _unknown(self) -> Exception:
        return MatchRefusal(MatchReason.UNKNOWN_MATCH)
