"""What a member does with their solo match."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from bot.core import Act, Caller, Change, Saved
from bot.features.solo import model, store
from bot.features.solo.model import Soloist
from bot.match import slow
from bot.match.refusal import MatchReason, MatchRefusal
from bot.match.setup import Level
from bot.match.state import Cancelled, Finished, Match, Playing
from bot.service import Services, match_repository
from bot.service.matches import new_act
from bot.store import ladder

SoloTransition = Callable[[Match, Act], Change[Match] | None]


class Opened(NamedTuple):
    match: Match
    resumed: bool = False
    after_lapse: bool = False
    """The match before this one was lost on time."""


class Played(NamedTuple):
    match: Match
    counted: bool


class SoloService:
    def __init__(self, services: Services) -> None:
        self._database = services.database
        self._repository = services.match_repository
        self._clock = services.clock
        # One thread at a time, since each takes turns at the GIL with the event loop.
        self._thread_lock = asyncio.Lock()

    async def open(self, match_id: int, caller: Caller, level: Level | None = None) -> Opened:
        """Resume the member's match, or else deal one as `match_id`, by default at their present level."""
        member_id = caller.member.id
        while True:
            async with self._database.read() as connection:
                latest_id = await store.latest(connection, member_id)
                level = level or await ladder.present_level(connection, member_id)
            latest = None
            # A refusal says that the match was damaged, and is now set aside.
            with suppress(MatchRefusal):
                latest = await self.get(latest_id, caller) if latest_id else None
            if latest and latest.open:
                return Opened(latest, resumed=True)
            dealt = model.deal(match_id, caller.place, level, new_act(caller, self._clock.now()))
            async with self._database.write(caller.guild_id or caller.channel_id) as connection:
                if await store.replace_latest(connection, member_id, latest_id, match_id):
                    match = (await self._repository.add(connection, dealt)).state
                    return Opened(match, after_lapse=isinstance(latest, Finished) and latest.outcome.end == "time")

    async def get(self, match_id: int, caller: Caller) -> Match:
        return (await self._load(match_id, caller)).state

    async def act(self, match_id: int, caller: Caller, transition: SoloTransition) -> Match:
        seen, act = await self._load(match_id, caller), new_act(caller, self._clock.now())
        return await self._repository.change(match_id, lambda match: transition(match, act), loaded=seen)

    async def play_card(self, match_id: int, caller: Caller, round_number: int, rank: int) -> Played:
        """A press for a round that is over changes nothing."""
        while True:
            seen, act = await self._load(match_id, caller), new_act(caller, self._clock.now())
            if not (isinstance(match := seen.state, Playing) and slow.takes_card(match, act, round_number, rank)):
                return Played(match, counted=False)
            # The bot thinks before the transaction, so that it holds up neither the event loop nor other writers.
            async with self._thread_lock:
                change = await asyncio.to_thread(model.play_card, match, rank, match_repository.luck, act.at)
            with suppress(Outdated):
                saved = await self._repository.change(match_id, partial(if_unchanged, match, change), loaded=seen)
                return Played(saved, counted=True)

    async def _load(self, match_id: int, caller: Caller) -> Saved[Match]:
        match = (saved := await self._repository.get(match_id)).state
        if not (isinstance(match.owner, Soloist) and match.reachable_by(caller)) or isinstance(match, Cancelled):
            raise MatchRefusal(MatchReason.UNKNOWN_MATCH)
        return saved


class Outdated(Exception):
    """The match changed while the bot was thinking."""


def if_unchanged(seen: Match, change: Change[Match], match: Match) -> Change[Match]:
    if match.version != seen.version:
        raise Outdated
    return change
