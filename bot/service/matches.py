"""What members do with matches."""

import secrets
from collections.abc import Awaitable, Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import partial
from typing import Any, TypeVar

from sqlalchemy.ext.asyncio import AsyncConnection

from bot.clock import Clock
from bot.core import Act, Address, Caller, Change, Member, Saved, Storable
from bot.match import lobby
from bot.match.events import SeatsChanged
from bot.match.invitations import with_pings
from bot.match.refusal import ChannelBusy, MatchReason, MatchRefusal
from bot.match.setup import Setup
from bot.match.state import BaseMatch, Finished, Lobby, Match, Unpinged
from bot.rules.record import Record
from bot.rules.shuffle import SECRET_BYTES
from bot.service.holders import Holders
from bot.service.match_repository import MatchRepository
from bot.service.servers import ServerService
from bot.store import invitations, matches, servers
from bot.store.database import Database

Transition = Callable[[Match, Act], Change[Match]]
M = TypeVar("M", bound=BaseMatch)


class MatchService:
    def __init__(
        self, database: Database, repository: MatchRepository, holders: Holders, servers: ServerService, clock: Clock
    ) -> None:
        self._database = database
        self._repository = repository
        self._holders = holders
        self._servers = servers
        self._clock = clock
        self._pending: dict[int, list[Callable[[Match], Change[Match]]]] = {}

    async def get(self, match_id: int, caller: Caller) -> Match:
        """A table's buttons cannot reach an open slow match."""
        match = (await self._repository.get(match_id)).state
        if not match.reachable_by(caller) or (match.open and not match.wait.live):
            raise MatchRefusal(MatchReason.UNKNOWN_MATCH)
        return match

    async def shown_here(self, match: M, caller: Caller) -> M:
        """The match for an answer to the caller. One that goes where its players go obeys the server at hand."""
        if match.owner.players_only:
            server = await self._servers.get(caller.place.server_id)
            match = match.with_header(place=replace(match.place, text_only=not server.pictures))
        return caller.shown_here(match)

    async def address(self, match: Match) -> Address:
        return (await self._repository.get(match.id)).address

    async def private_tables(self, caller: Caller) -> list[Match]:
        """The caller's private tables here. Nobody else sees them, so they do not hold the channel."""
        here = await self._repository.open_in(caller.guild_id, caller.channel_id)
        return [match for match, _ in here if match.header.private and match.seat_of(caller.member) in match.people]

    async def has_had_seat(self, member: Member) -> bool:
        async with self._database.read() as connection:
            return await matches.has_had_seat(connection, member.id)

    async def open(
        self,
        match_id: int,
        caller: Caller,
        choices: Mapping[str, Any] | Setup,
        opening: Callable[[Lobby, Act], Change[Match]] | None = None,
        *,
        late_rematch: bool = False,
    ) -> Match:
        """Open a lobby, with choices that override the server's defaults or with a whole setup.

        `opening` is applied to the lobby in the same transaction.
        """
        server = await self._servers.get(caller.place.server_id)
        setup = choices if isinstance(choices, Setup) else server.defaults.overridden(choices)
        place, act = server.place(caller.place, caller.parent_id), new_act(caller, self._clock.now())
        opened = lobby.open_lobby(match_id, place, setup, act)
        change: Change[Match] = opening(opened, act) if opening else Change(opened)
        change = change if SeatsChanged() in change.events else change.after(SeatsChanged())
        match = change.state

        async def add(connection: AsyncConnection) -> Saved[Match]:
            if not place.personal:
                await servers.ensure(connection, place.guild_id)
            state = match
            if isinstance(match, Lobby) and match.kept_for:
                state = await take_pings(connection, match, act, late_rematch=late_rematch)
            return await self._repository.add(connection, Change(state, change.events))

        def busy(holder: Saved[Storable]) -> MatchRefusal:
            opponent = match.kept_for[0] if isinstance(match, Lobby) and match.challenge else None
            table_id = holder.state.id if isinstance(holder.state, Match) else None
            return MatchRefusal(ChannelBusy(table_id, holder.address, setup, opponent, match.header.rematch_of))

        return (await self._holders.open(place, add, busy)).state

    async def act(
        self,
        match_id: int,
        caller: Caller,
        transition: Transition,
        acknowledge: Callable[[], Awaitable[None]] | None = None,
    ) -> Match:
        """`acknowledge` is awaited before the save, and only if the transition is not going to be refused."""
        seen = await self.get(match_id, caller)
        # Members' languages are not stored, so a lobby learns its new host's only when they act.
        if isinstance(seen, Lobby) and seen.hosted_by(caller.member) and caller.language != seen.place.language:
            server = await self._servers.get(seen.place.server_id)
            transition = in_language(server.table_language(caller.language), transition)
        act = new_act(caller, self._clock.now())

        def apply(match: Match) -> Change[Match]:
            timed = replace(act, at=self._clock.now())
            return transition(lobby.note_press(match, timed), timed)

        if not acknowledge:
            return await self._repository.change(match_id, apply)
        with self._dry_run(self._repository.peek(match_id) or seen, apply):
            await acknowledge()
            return await self._repository.change(match_id, apply)

    async def rematch(self, match_id: int, caller: Caller, previous: Match) -> Match:
        """Open the rematch as `match_id`, or join it if another of its players was quicker."""
        first = False
        if isinstance(previous, Finished) and self._clock.now() - previous.ended_at <= lobby.REMATCH_PING_SECONDS:
            async with self._database.read() as connection:
                first = not await matches.has_rematch(connection, previous.id)
        try:
            return await self.open(
                match_id, caller, previous.setup, partial(lobby.rematch, previous=previous), late_rematch=not first
            )
        except MatchRefusal as refusal:
            if isinstance(busy := refusal.reason, ChannelBusy) and busy.match_id:
                other = await self.get(busy.match_id, caller)
                if other.header.rematch_of == previous.id and previous.seat_of(caller.member) is not None:
                    return await self.act(other.id, caller, lobby.join)
            raise

    def finished(self, match: Match) -> Finished:
        if not isinstance(match, Finished):
            raise MatchRefusal(MatchReason.STILL_PLAYING if match.open else MatchReason.LOBBY_CLOSED)
        return match

    def record(self, match: Match) -> Record:
        match = self.finished(match)
        return Record(match.deal, match.deal.seal, match.outcome, match.choices)

    @contextmanager
    def _dry_run(self, match: Match, apply: Callable[[Match], Change[Match]]) -> Iterator[None]:
        """Try a change on top of the queued ones, without saving, so that even in a rush a refusal comes at once."""
        pending = self._pending.get(match.id, [])
        for earlier in pending:
            with suppress(MatchRefusal):
                match = earlier(match).state
        apply(match)
        self._pending[match.id] = pending
        pending.append(apply)
        try:
            yield
        finally:
            pending.remove(apply)
            if not pending:
                del self._pending[match.id]


async def take_pings(connection: AsyncConnection, opened: Lobby, act: Act, *, late_rematch: bool) -> Lobby:
    """Decide whom a new lobby pings. This is in its transaction, so a challenge that is refused uses up no ping."""
    invited = [member.id for member in opened.kept_for]
    unpinged = dict.fromkeys(invited if late_rematch else (), Unpinged.LATE_REMATCH)
    unpinged |= await invitations.quiet(connection, act.by.id, invited, act.at)
    unpinged |= dict.fromkeys(await invitations.muted(connection, invited), Unpinged.MUTED)
    for member_id in sorted(set(invited) - unpinged.keys()):
        await invitations.note(connection, opened.id, act.by.id, member_id, act.at, declined=False)
    return with_pings(opened, unpinged)


def in_language(language: str, transition: Transition) -> Transition:
    def translated(match: Match, act: Act) -> Change[Match]:
        # The match may have been dealt meanwhile, which fixes its language.
        place = replace(match.place, language=language) if isinstance(match, Lobby) else match.place
        return transition(match.with_header(place=place), act)

    return translated


def new_secret() -> bytes:
    return secrets.token_bytes(SECRET_BYTES)


def new_act(caller: Caller, at: float) -> Act:
    return Act(caller.member, at, new_secret(), caller.moderates)
