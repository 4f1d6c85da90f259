"""Erasing a member's data, switching their pings, and noting which servers the bot has left."""

from contextlib import suppress
from functools import partial

from bot.clock import Clock
from bot.core import Act, Caller, Member
from bot.match import lobby
from bot.match.refusal import MatchReason, MatchRefusal
from bot.match.state import Cause, Kind, Playing
from bot.service.hooks import Hooks
from bot.service.match_repository import MatchRepository
from bot.service.matches import new_secret
from bot.store import erasure, erasure_list, exclusions, invitations, rebuild, servers
from bot.store.backups import KEPT_DAYS, BackupFolder
from bot.store.database import Database
from bot.store.states import Conflict


class PrivacyService:
    def __init__(self, database: Database, repository: MatchRepository, hooks: Hooks, clock: Clock) -> None:
        self._database = database
        self._repository = repository
        self._hooks = hooks
        self._clock = clock

    async def check_forgettable(self, member_id: int) -> None:
        async with self._database.read() as connection:
            if await erasure.open_matches_of(connection, member_id, Kind.PERSON):
                raise MatchRefusal(MatchReason.IN_AN_OPEN_MATCH)

    @property
    def backup_days(self) -> int | None:
        """For how long Karas's own backups keep what is erased. On PostgreSQL it makes none."""
        return KEPT_DAYS if self._database.file else None

    async def keeps_id(self, member_id: int) -> bool:
        """Whether an erasure leaves their id, because a server has excluded them."""
        async with self._database.read() as connection:
            return await exclusions.is_excluded_anywhere(connection, member_id)

    async def forget(self, member_id: int) -> None:
        await self.check_forgettable(member_id)
        # Someone with no data goes on the erasure list too, since a backup may still have some.
        await self._forget(member_id, BackupFolder(self._database.file) if self._database.file else None)

    async def forget_again(self, member_id: int) -> None:
        """Erase a member from a restored backup. They leave any lobby there, and their matches are played out."""
        async with self._database.read() as connection:
            seated = await erasure.open_matches_of(connection, member_id, Kind.PERSON)
        for match_id in seated:
            # A refusal says that the match was damaged, and is now set aside.
            with suppress(MatchRefusal):
                match = (await self._repository.get(match_id)).state
                if isinstance(match, Playing):
                    await self._repository.finish(match, Cause.OFF_SCREEN)
                else:
                    await self._repository.change(match_id, partial(lobby.leave, act=self._act_of(member_id)))
        await self._forget(member_id, None)

    async def _forget(self, member_id: int, list_in: BackupFolder | None) -> None:
        async with self._database.read() as connection:
            rebuilds = bool(self._database.file) and await rebuild.names_member(connection, member_id)
            awaiting = await erasure.open_matches_of(connection, member_id, Kind.KEPT)
        for match_id in awaiting:
            # Leaving lets a rematch deal when the member was the last one awaited. The lobby may have moved on since.
            with suppress(MatchRefusal):
                await self._repository.change(match_id, partial(lobby.give_up_kept_seat, act=self._act_of(member_id)))
        while True:
            await self._repository.forfeit_slow(self._act_of(member_id))
            with suppress(Conflict):
                return await self._erase(member_id, list_in, rebuilds=rebuilds)

    async def _erase(self, member_id: int, list_in: BackupFolder | None, *, rebuilds: bool) -> None:
        async with self._database.write() as connection:
            # Someone may have challenged them just now.
            if await erasure.open_matches_of(connection, member_id, Kind.PERSON, Kind.KEPT, slow=True):
                raise Conflict
            changed = await erasure.erase_member(connection, member_id)
            # Last, since they may have been dealt in while this waited for a lock.
            if await erasure.open_matches_of(connection, member_id, Kind.PERSON):
                raise MatchRefusal(MatchReason.IN_AN_OPEN_MATCH)
            if await erasure.open_matches_of(connection, member_id, Kind.PERSON, slow=True):
                raise Conflict
            if rebuilds:
                await rebuild.owe(connection)
            if list_in:
                await erasure_list.add(connection, list_in, member_id)
        for kind, repository in self._hooks.repositories.items():
            for state_id in changed.get(kind, ()):
                repository.invalidate(state_id)

    def _act_of(self, member_id: int) -> Act:
        return Act(Member(member_id, "", ""), self._clock.now(), new_secret())

    async def is_muted(self, member: Member) -> bool:
        async with self._database.read() as connection:
            return bool(await invitations.muted(connection, [member.id]))

    async def set_muted(self, caller: Caller, *, muted: bool) -> None:
        async with self._database.write(caller.guild_id) as connection:
            await invitations.set_muted(connection, caller.member.id, muted=muted)

    async def note_presence(self, guild_id: int, *, present: bool) -> None:
        async with self._database.write(guild_id) as connection:
            await servers.note_departure(connection, [guild_id], None if present else self._clock.now())

    async def note_use_without_bot(self, guild_id: int) -> None:
        async with self._database.write(guild_id) as connection:
            await servers.note_use_without_bot(connection, guild_id, self._clock.now())
