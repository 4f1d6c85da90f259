"""What members do with matches."""

import secrets
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import Any

from bot.clock import Clock
from bot.match import lobby
from bot.match.refusal import Reason, Refusal
from bot.match.server import Server
from bot.match.setup import Setup
from bot.match.state import Act, Match, Member, Place, Status
from bot.rules.record import Record
from bot.rules.shuffle import SECRET_BYTES
from bot.service.repository import Repository
from bot.service.servers import ServerService

Transition = Callable[[Match, Act], Match]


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


class MatchService:
    def __init__(self, servers: ServerService, repository: Repository, clock: Clock) -> None:
        self._servers = servers
        self._repository = repository
        self._clock = clock

    async def get(self, match_id: int, caller: Caller) -> Match:
        match = await self._repository.get(match_id)
        if match.place.guild_id != caller.guild_id:
            raise Refusal(Reason.UNKNOWN_MATCH)
        return match

    async def open_in(self, guild_id: int, channel_id: int | None = None) -> list[Match]:
        """The open match of a channel, or those of a whole server."""
        return await self._repository.open_in(guild_id, channel_id)

    async def here(self, caller: Caller) -> Match:
        for match in await self.open_in(caller.guild_id, caller.channel_id):
            return match
        raise Refusal(Reason.NO_TABLE)

    async def host_server(self, caller: Caller) -> Server:
        """The server's settings, if they let a match open where the caller is."""
        server = await self._servers.get(caller.guild_id)
        if server.games_channel_id not in (None, caller.channel_id, caller.parent_id or caller.channel_id):
            raise Refusal(Reason.NOT_THE_GAMES_CHANNEL, channel_id=server.games_channel_id)
        return server

    async def open(
        self,
        match_id: int,
        caller: Caller,
        choices: Mapping[str, Any] | Setup,
        opening: Transition | None = None,
    ) -> Match:
        """Open a lobby, with choices that override the server's defaults or with a whole setup.

        `opening` is applied to it in the same transaction.
        """
        server = await self.host_server(caller)
        setup = choices if isinstance(choices, Setup) else server.defaults.overridden(choices)
        place = Place(caller.guild_id, caller.channel_id, server.table_language(caller.language), caller.pictures)
        act = self._act(caller)
        match = lobby.open_lobby(match_id, place, setup, act)
        return await self._repository.add(opening(match, act) if opening else match)

    async def act(self, match_id: int, caller: Caller, transition: Transition) -> Match:
        seen = await self.get(match_id, caller)
        # Members' languages are not stored, so a lobby learns its new host's only when they act.
        if seen.status is Status.LOBBY and lobby.hosts(seen, caller.member) and caller.language != seen.place.language:
            server = await self._servers.get(caller.guild_id)
            transition = speaking(server.table_language(caller.language), transition)
        return await self._repository.change(match_id, lambda match: transition(match, self._act(caller)))

    async def rematch(self, match_id: int, caller: Caller, previous: Match) -> Match:
        """Open the rematch as `match_id`, or join it if someone was quicker."""
        try:
            return await self.open(
                match_id, caller, previous.setup, lambda match, act: lobby.rematch(match, act, previous)
            )
        except Refusal as refusal:
            if refusal.match and refusal.match.rematch_of == previous.id:
                return await self.act(refusal.match.id, caller, lobby.join)
            raise

    def record(self, match: Match) -> Record:
        if not match.deal or not match.outcome:
            raise Refusal(Reason.STILL_PLAYING if match.open else Reason.LOBBY_CLOSED, match)
        return Record(match.deal, match.deal.seal, match.outcome)

    def _act(self, caller: Caller) -> Act:
        return Act(caller.member, self._clock.now(), secrets.token_bytes(SECRET_BYTES), caller.moderates)


def speaking(language: str, transition: Transition) -> Transition:
    return lambda match, act: transition(replace(match, place=replace(match.place, language=language)), act)
