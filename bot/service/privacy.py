"""Erasing data: when a member asks, and when its time is up."""

import logging
from collections.abc import Set
from contextlib import suppress
from functools import partial

from bot.boards.ranking import period_key
from bot.clock import Clock
from bot.match import lobby
from bot.core.place import DAY_SECONDS
from bot.match.refusal import MatchReason, MatchRefusal
from bot.match.state import Act, Cause, Kind, Member, Playing
from bot.features.puzzles.model.days import number_at
from bot.features.cups.service.cups import CupService
from bot.features.duels.service import DuelService
from bot.service.matches import new_secret
from bot.service.match_repository import RunningService
from bot.settings import Shards
from bot.store import deadlines
from bot.features.duels import store as duels
from bot.store import erasure
from bot.store import erasure_list
from bot.store import rebuild
from bot.store import servers
from bot.store import uptimes
from bot.store.backups import KEPT_DAYS, BackupFolder
from bot.store.database import Database
from bot.store.restore import live_matches_of
from bot.store.states import Conflict

log = logging.getLogger(__name__)

GRACE_DAYS = 30
PERSONAL_DAYS = 30
UPTIME_DAYS = 30
UNUSED_DAYS = 365
"""Discord does not tell when a server without the bot removes the commands, so this long a silence stands for that."""


class PrivacyService:
    def __init__(
        self, database: Database, running: RunningService, cups: CupService, duels: DuelService, clock: Clock
    ) -> None:
        self._database = database
        self._running = running
        self._cups = cups
        self._duels = duels
        self._clock = clock

    async def check_forgettable(self, member_id: int) -> None:
        async with self._database.read() as connection:
            if await erasure.sits_in_live_match(connection, member_id):
                raise MatchRefusal(MatchReason.IN_AN_OPEN_MATCH)

    @property
    def backup_days(self) -> int | None:
        """For how long Karas's own backups keep what is erased. On PostgreSQL it makes none."""
        return KEPT_DAYS if self._database.file else None

    async def forget(self, member_id: int) -> None:
        await self.check_forgettable(member_id)
        # Someone with no data is listed too, since a backup may still have some.
        await self._forget(member_id, BackupFolder(self._database.file) if self._database.file else None)

    async def forget_again(self, member_id: int) -> None:
        """In a restored copy, where they may still sit at a table. They leave a lobby, and a match is played out."""
        async with self._database.read() as connection:
            seated = await live_matches_of(connection, member_id)
        for match_id in seated:
            # A refusal says that the match was damaged, and is now set aside.
            with suppress(MatchRefusal):
                match = (await self._running.get(match_id)).state
                if isinstance(match, Playing):
                    await self._running.finish(match, Cause.OFF_SCREEN)
                else:
                    await self._running.change(match_id, partial(lobby.leave, act=self._act_of(member_id)))
        await self._forget(member_id, None)

    async def _forget(self, member_id: int, list_in: BackupFolder | None) -> None:
        async with self._database.read() as connection:
            rebuilds = bool(self._database.file) and await rebuild.names_member(connection, member_id)
            awaiting = await erasure.lobbies_awaiting(connection, member_id)
        for match_id in awaiting:
            # Leaving lets a rematch deal when the member was the last one awaited. The lobby may have moved on since.
            with suppress(MatchRefusal):
                await self._running.change(match_id, partial(lobby.give_up_kept_seat, act=self._act_of(member_id)))
        while True:
            await self._duels.forfeit_all(self._act_of(member_id))
            with suppress(Conflict):
                return await self._erase(member_id, list_in, rebuilds=rebuilds)

    async def _erase(self, member_id: int, list_in: BackupFolder | None, *, rebuilds: bool) -> None:
        async with self._database.write() as connection:
            # Someone may have challenged them just now.
            if await duels.open_of(connection, member_id, Kind.PERSON, Kind.KEPT):
                raise Conflict
            match_ids, cup_ids = await erasure.erase_member(connection, member_id)
            # Last, since a cup may have dealt them in while this waited for it.
            if await erasure.sits_in_live_match(connection, member_id):
                raise MatchRefusal(MatchReason.IN_AN_OPEN_MATCH)
            if rebuilds:
                await rebuild.owe(connection)
            if list_in:
                await erasure_list.add(connection, list_in, member_id)
        for match_id in match_ids:
            self._running.invalidate(match_id)
        for cup_id in cup_ids:
            self._cups.invalidate(cup_id)

    def _act_of(self, member_id: int) -> Act:
        return Act(Member(member_id, "", ""), self._clock.now(), new_secret())

    async def note_presence(self, guild_id: int, *, present: bool) -> None:
        async with self._database.write(guild_id) as connection:
            await servers.note_departure(connection, [guild_id], None if present else self._clock.now())

    async def note_use_without_bot(self, guild_id: int) -> None:
        async with self._database.write(guild_id) as connection:
            await servers.note_use_without_bot(connection, guild_id, self._clock.now())

    async def sweep(self, shards: Shards, present: Set[int]) -> None:
        """Delete what is due. `present` also reveals who removed the bot, or added it, while it was down."""
        now = self._clock.now()
        async with self._database.read() as connection:
            expired = await erasure.expired_matches(
                connection,
                cancelled_before=now - DAY_SECONDS,
                personal_before=now - PERSONAL_DAYS * DAY_SECONDS,
            )
        async with self._database.write() as connection:
            departures = await servers.departures(connection, used_since=now - UNUSED_DAYS * DAY_SECONDS)
            known = {guild: at for guild, at in departures.items() if shards.own(guild)}
            left = {guild: at for guild, at in known.items() if at is not None}
            await servers.note_departure(connection, left.keys() & present, None)
            await servers.note_departure(connection, known.keys() - left.keys() - present, now)
            await erasure.drop_matches(connection, expired)
            await erasure.drop_cancelled_cups(connection, before=now - DAY_SECONDS)
            await erasure.drop_lapsed_invitations(connection, now)
            if dropped := await deadlines.drop_unreadable(connection):
                log.error("each deadline that cannot be read is set aside: %d in all", dropped)
                for repository in (self._running, self._cups):
                    await repository.restore_deadlines(connection)
            await uptimes.drop(connection, before=now - UPTIME_DAYS * DAY_SECONDS)
            # The `daily` board and its puzzles go by each server's own date, which may be a day behind.
            behind = now - DAY_SECONDS
            await erasure.drop_past_periods(connection, period_key("month", behind), period_key("week", behind))
            await erasure.drop_closed_puzzles(connection, before=number_at(behind, None) - 1)
        for guild_id in left.keys() - present:
            if now - left[guild_id] >= GRACE_DAYS * DAY_SECONDS:
                async with self._database.write(guild_id) as connection:
                    await erasure.erase_server(connection, guild_id)
                    await rebuild.owe(connection)
                log.info("server %d: deleted its data, %d days after the bot left it", guild_id, GRACE_DAYS)
