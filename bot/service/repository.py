"""The one way to load a match and the one way to change it."""

import asyncio
import logging
from collections.abc import Callable, Iterable
from dataclasses import replace

from sqlalchemy.ext.asyncio import AsyncConnection

from bot.clock import Clock
from bot.match import story
from bot.match.refusal import Reason, Refusal
from bot.match.server import Server
from bot.match.state import Match, Status
from bot.store import matches, results, servers
from bot.store.database import Database, Unavailable
from bot.store.rows import Damaged, undecodable

log = logging.getLogger(__name__)


class Repository:
    """Holds running matches in memory, as last saved. The version check catches any copy gone stale."""

    def __init__(self, database: Database, clock: Clock) -> None:
        self._database = database
        self._clock = clock
        self._running: dict[int, Match] = {}
        self._doubted: set[int] = set()

    async def get(self, match_id: int) -> Match:
        if match_id in self._running and match_id not in self._doubted:
            return self._running[match_id]
        was_running = match_id in self._running
        match = await self._load(match_id)
        self._doubted.discard(match_id)
        # A save may have overtaken the load. If it was the match's last, only the database has it.
        known = self._running.get(match_id)
        if was_running and not known:
            return await self.get(match_id)
        return known if known and known.version > match.version else self._keep(match)

    async def open_in(self, guild_id: int, channel_id: int | None = None) -> list[Match]:
        async with self._database.read() as connection:
            ids = await matches.open_in(connection, guild_id, channel_id)
        found = []
        for match_id in ids:
            try:
                found.append(await self.get(match_id))
            except Refusal:
                continue
        return [match for match in found if match.open]

    async def add(self, match: Match) -> Match:
        guild_id = match.place.guild_id
        async with self._database.write(guild_id) as connection:
            busy = await matches.open_in(connection, guild_id, match.place.channel_id)
            if not busy:
                if not await servers.find(connection, guild_id):
                    await servers.save(connection, Server(guild_id))
                match = await self._save(connection, match, None)
        if busy:
            raise Refusal(Reason.CHANNEL_BUSY, await self.get(busy[0]), setup=match.setup)
        log_milestones(match, None)
        return self._keep(match)

    async def change(self, match_id: int, transition: Callable[[Match], Match]) -> Match:
        """Apply a transition that members can see."""

        def visibly(before: Match) -> Match:
            after = transition(before)
            return before if after is before else replace(after, shown=False)

        return await self.amend(match_id, visibly)

    async def amend(self, match_id: int, transition: Callable[[Match], Match]) -> Match:
        """Apply a transition in one transaction, to the latest state. Returning its argument saves nothing."""
        while True:
            before = await self.get(match_id)
            try:
                async with self._database.write(before.place.guild_id) as connection:
                    before = self._running.get(match_id, before)
                    after = transition(before)
                    if after is before:
                        return before
                    after = await self._save(connection, replace(after, version=before.version + 1), before)
            except matches.Conflict:
                self._running.pop(match_id, None)
                continue
            except Refusal:
                raise
            except BaseException:
                # A connection can drop after its commit.
                self.doubt([match_id])
                raise
            log_milestones(after, before)
            return self._keep(after)

    async def set_aside(self, match_id: int, why: str) -> None:
        async with self._database.write() as connection:
            await matches.set_aside(connection, match_id)
        self._drop(match_id)
        log.error("match %d is set aside and its channel is free: %s", match_id, why)

    def doubt(self, match_ids: Iterable[int]) -> None:
        """Have these loaded again before their next use."""
        self._doubted.update(match_id for match_id in match_ids if match_id in self._running)

    async def _load(self, match_id: int) -> Match:
        try:
            async with self._database.read() as connection:
                match = await matches.load(connection, match_id)
        except Damaged as damage:
            await self.set_aside(match_id, str(damage))
            match = None
        except Unavailable as error:
            if not undecodable(error):
                raise
            # The error quotes the text, which may hold the secret.
            await self.set_aside(match_id, "some of its text is not UTF-8")
            match = None
        if not match:
            self._drop(match_id)
            raise Refusal(Reason.UNKNOWN_MATCH)
        if not match.deal:
            return match
        known = self._running.get(match_id)
        start = known.story if known and known.story and known.step <= match.step else story.begin(match.deal)
        return replace(match, story=await asyncio.to_thread(story.told_to, start, match.step))

    async def _save(self, connection: AsyncConnection, match: Match, before: Match | None) -> Match:
        match = await self._with_caps(connection, match, before)
        await matches.save(connection, match, before)
        if match.status is Status.FINISHED and before and before.open:
            await results.add(connection, match)
        return match

    async def _with_caps(self, connection: AsyncConnection, match: Match, before: Match | None) -> Match:
        """Mark the seats and the pick that are past the daily cap. For a seat, the deal has the last word."""
        if not before or (before.status is Status.LOBBY and (match.deal or match.seats != before.seats)):
            capped = await matches.played_out(connection, match, match.dealt_at or self._clock.now())
            seats = (replace(seat, capped=bool(seat.member and seat.member.id in capped)) for seat in match.seats)
            return replace(match, seats=tuple(seats))
        if len(match.picks) > len(before.picks):
            pick = match.picks[-1]
            over = await matches.picked_out(connection, match.place.guild_id, pick.member.id, pick.at)
            return replace(match, picks=(*before.picks, replace(pick, capped=over)))
        return match

    def _keep(self, match: Match) -> Match:
        if match.settled:
            self._drop(match.id)
        else:
            self._running[match.id] = match
        return match

    def _drop(self, match_id: int) -> None:
        self._running.pop(match_id, None)
        self._doubted.discard(match_id)


def log_milestones(match: Match, before: Match | None) -> None:
    where = f"match {match.id} (server {match.place.guild_id}, channel {match.place.channel_id})"
    if match.deal and not (before and before.deal):
        log.info("%s started: %d seats, %d cards", where, match.deal.seats, match.deal.cards)
    if before and before.open and not match.open:
        if outcome := match.outcome:
            skipped = f", skipped to the end ({match.cause})" if match.cause else ""
            log.info("%s ended: %s after %d rounds%s", where, outcome.end, outcome.rounds, skipped)
        else:
            log.info("%s was cancelled before its deal (%s)", where, match.cause)
