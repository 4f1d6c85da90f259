"""What members do with matches."""

import secrets
from collections.abc import Awaitable, Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from bot.clock import Clock
from bot.match import lobby
from bot.match.events import Change
from bot.match.refusal import ChannelBusy, MatchReason, MatchRefusal
from bot.match.setup import Setup
from bot.match.shown import Address
from bot.match.state import NO_SERVER, Act, Finished, Lobby, Match, Member, Playing
from bot.rules.record import Record
from bot.rules.shuffle import SECRET_BYTES
from bot.servers.state import Server
from bot.service.cache import MatchCache
from bot.service.servers import ServerService
from bot.service.writer import MatchWriter
from bot.store import matches
from bot.store.database import Database

Transition = Callable[[Match, Act], Change]


@dataclass(frozen=True, slots=True)
class Caller:
    """A member, where they are."""

    member: Member
    guild_id: int
    channel_id: int
    parent_id: int | None = None
    """The channel above, in a thread."""
    language: str = "en"
    pictures: bool = True
    moderates: bool = False
    personal: bool = False
    tokens_only: bool = False
    """These two are as in `Place`."""

    @property
    def server_id(self) -> int:
        return NO_SERVER if self.personal else self.guild_id


class MatchService:
    def __init__(
        self, database: Database, cache: MatchCache, writer: MatchWriter, servers: ServerService, clock: Clock
    ) -> None:
        self._database = database
        self._cache = cache
        self._writer = writer
        self._servers = servers
        self._clock = clock
        self._pending: dict[int, list[Callable[[Match], Change]]] = {}

    async def get(self, match_id: int, caller: Caller) -> Match:
        match = (await self._cache.get(match_id)).match
        place, in_its_channel = match.place, match.place.channel_id == caller.channel_id
        if place.guild_id != caller.guild_id or ((place.personal or caller.personal) and not in_its_channel):
            raise MatchRefusal(MatchReason.UNKNOWN_MATCH)
        return match

    async def address(self, match: Match) -> Address:
        return (await self._cache.get(match.id)).address

    async def open_in(self, guild_id: int, channel_id: int | None = None) -> list[Lobby | Playing]:
        """The open match of a channel, or those of a whole server."""
        async with self._database.read() as connection:
            ids = await matches.open_in(connection, guild_id, channel_id)
        found = []
        for match_id in ids:
            # A match may turn out to be damaged, or may have just ended.
            with suppress(MatchRefusal):
                found.append(lobby.require_open((await self._cache.get(match_id)).match))
        return found

    async def here(self, caller: Caller) -> Match:
        for match in await self.open_in(caller.guild_id, caller.channel_id):
            return match
        raise MatchRefusal(MatchReason.NO_TABLE)

    async def require_games_channel(self, caller: Caller) -> Server:
        """The server's settings, if they let a match open where the caller is."""
        server = await self._servers.get(caller.server_id)
        server.require_games_channel(caller.channel_id, caller.parent_id)
        return server

    async def open(
        self,
        match_id: int,
        caller: Caller,
        choices: Mapping[str, Any] | Setup,
        opening: Callable[[Lobby, Act], Change] | None = None,
    ) -> Match:
        """Open a lobby, with choices that override the server's defaults or with a whole setup.

        `opening` is applied to it in the same transaction.
        """
        server = await self.require_games_channel(caller)
        setup = choices if isinstance(choices, Setup) else server.defaults.overridden(choices)
        place = server.place(caller.channel_id, caller.language, may_attach=caller.pictures)
        place = replace(place, guild_id=caller.guild_id, personal=caller.personal, tokens_only=caller.tokens_only)
        act = self._act(caller.member, caller.moderates)
        match = lobby.open_lobby(match_id, place, setup, act)
        return await self._writer.add(opening(match, act) if opening else Change(match))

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
        act = self._act(caller.member, caller.moderates)

        def apply(match: Match) -> Change:
            return transition(match, replace(act, at=self._clock.now()))

        if not acknowledge:
            return await self._writer.change(match_id, apply)
        with self._rehearsed(self._cache.peek(match_id) or seen, apply):
            await acknowledge()
            return await self._writer.change(match_id, apply)

    async def act_for(self, match_id: int, member: Member, transition: Transition) -> Match:
        """Act on a member's behalf, in whatever server the match is."""
        return await self._writer.change(match_id, lambda match: transition(match, self._act(member, moderates=False)))

    async def rematch(self, match_id: int, caller: Caller, previous: Match) -> Match:
        """Open the rematch as `match_id`, or join it if another of its players was quicker."""
        first = False
        if isinstance(previous, Finished) and self._clock.now() - previous.ended_at <= lobby.REMATCH_PING_SECONDS:
            async with self._database.read() as connection:
                first = not await matches.has_rematch(connection, previous.id)
        try:
            return await self.open(
                match_id, caller, previous.setup, partial(lobby.rematch, previous=previous, ping=first)
            )
        except MatchRefusal as refusal:
            if isinstance(busy := refusal.reason, ChannelBusy) and busy.match_id:
                other = await self.get(busy.match_id, caller)
                if other.rematch_of == previous.id and previous.seat_of(caller.member) is not None:
                    return await self.act(other.id, caller, lobby.join)
            raise

    def record(self, match: Match) -> Record:
        if not isinstance(match, Finished):
            raise MatchRefusal(MatchReason.STILL_PLAYING if match.open else MatchReason.LOBBY_CLOSED)
        return Record(match.deal, match.deal.seal, match.outcome, match.choices)

    def _act(self, member: Member, moderates: bool) -> Act:
        return Act(member, self._clock.now(), new_secret(), moderates)

    @contextmanager
    def _rehearsed(self, match: Match, apply: Callable[[Match], Change]) -> Iterator[None]:
        """Try a change after those that are yet to be saved, so that even in a rush a refusal is known at once."""
        pending = self._pending.get(match.id, [])
        for earlier in pending:
            with suppress(MatchRefusal):
                match = earlier(match).match
        apply(match)
        self._pending[match.id] = pending
        pending.append(apply)
        try:
            yield
        finally:
            pending.remove(apply)
            if not pending:
                del self._pending[match.id]


def new_secret() -> bytes:
    return secrets.token_bytes(SECRET_BYTES)


def in_language(language: str, transition: Transition) -> Transition:
    return lambda match, act: transition(replace(match, place=replace(match.place, language=language)), act)
