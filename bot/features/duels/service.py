"""What members do with slow duels, and the limits on how many they have."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from sqlalchemy.ext.asyncio import AsyncConnection

from bot.clock import Clock
from bot.features.duels.model import duel
from bot.match.events import Change, SeatsChanged
from bot.core.place import DAY_SECONDS
from bot.core.place import Duel
from bot.match.refusal import AlreadyDuelling, DeclinedLately, DuelReason, DuelRefusal, MatchRefusal
from bot.match.setup import Setup
from bot.match.state import Act, Cause, Kind, Lobby, Match, Member, Playing
from bot.match.turns import CHOOSE
from bot.service.matches import Caller, MatchService
from bot.service.match_repository import RunningService
from bot.features.duels import store as duels
from bot.store.database import Database

# With a member's own ten, these fill a menu of 25.
LISTED_CHALLENGES, LISTED_ENDED = 10, 5

DuelTransition = Callable[[Match, Act], Change[Match] | None]


class Listing(NamedTuple):
    awaiting: list[Match]
    """The member's choice or answer, the most urgent first."""
    others: list[Match]
    muted: bool
    at: float


class DuelService:
    def __init__(self, database: Database, running: RunningService, matches: MatchService, clock: Clock) -> None:
        self._database = database
        self._running = running
        self._matches = matches
        self._clock = clock
        running.reactions.append(self._check_limits)

    async def challenge(
        self, match_id: int, caller: Caller, opponent: Member | None, days: int, previous: Match | None = None
    ) -> Match:
        opening = partial(duel.challenge, opponent=opponent, days=days, previous=previous)
        return await self._matches.open(match_id, caller, Setup("tactics"), opening)

    async def act(self, match_id: int, caller: Caller, transition: DuelTransition) -> Match:
        def apply(match: Match) -> Change[Match] | None:
            duel.of(caller.require_in_reach(match))
            return transition(match, caller.act(self._clock.now()))

        # Most visits and all refusals need no turn at writing.
        seen = await self._running.get(match_id)
        return await self._running.change(match_id, apply, loaded=seen) if apply(seen.state) else seen.state

    async def waiting_challenge(self, caller: Caller, sees: Callable[[int], bool]) -> Lobby | None:
        """Another member's open challenge, in a channel that the caller can see."""
        async with self._database.read() as connection:
            found = await duels.open_challenges(connection, caller.place, caller.member.id)
        oldest = await self._load([each.id for each in found if sees(each.channel_id)][:1])
        return next((match for match in oldest if isinstance(match, Lobby)), None)

    async def listing(self, caller: Caller) -> Listing:
        member, place, now = caller.member, caller.place, self._clock.now()
        async with self._database.read() as connection:
            own = await duels.open_of(connection, member.id, Kind.PERSON, place=place)
            received = await duels.open_of(connection, member.id, Kind.KEPT, place=place)
            ended = await duels.ended_since(connection, member.id, place, now - duel.LISTED_DAYS * DAY_SECONDS)
        muted = await self.is_muted(member)
        found = await self._load([*own, *received[:LISTED_CHALLENGES]])
        found.sort(key=lambda match: duel.of(match).ends_at)
        found += await self._load(ended[:LISTED_ENDED])
        awaiting = [match for match in found if awaits(match, member)]
        return Listing(awaiting, [match for match in found if not awaits(match, member)], muted, now)

    async def is_muted(self, member: Member) -> bool:
        async with self._database.read() as connection:
            return bool(await duels.muted(connection, [member.id]))

    async def set_muted(self, caller: Caller, *, muted: bool) -> None:
        async with self._database.write(caller.guild_id) as connection:
            await duels.set_muted(connection, caller.member.id, muted=muted)

    async def to_ping(self, match: Match) -> tuple[int, ...]:
        """The ids of the members who are owed a ping, and have not switched their pings off."""
        owed = [member.id for seat in sorted(duel.of(match).to_ping) if (member := match.seats[seat].member)]
        async with self._database.read() as connection:
            muted = await duels.muted(connection, owed)
        return tuple(member_id for member_id in owed if member_id not in muted)

    async def in_play(self, member_id: int) -> int:
        async with self._database.read() as connection:
            ids = await duels.open_of(connection, member_id, Kind.PERSON)
        return sum(isinstance(match, Playing) for match in await self._load(ids))

    async def forfeit_all(self, act: Act) -> None:
        async with self._database.read() as connection:
            ids = await duels.open_of(connection, act.by.id, Kind.PERSON, Kind.KEPT)
        await self._change_each(ids, partial(duel.forfeit, act=act))

    async def abandon_all(self, guild_id: int) -> None:
        """Nobody can choose once the bot is gone, and removing it must be no way to win on time."""
        async with self._database.read() as connection:
            ids = await duels.open_in(connection, guild_id)
        await self._change_each(ids, partial(duel.abandon, at=self._clock.now(), cause=Cause.OFF_SCREEN))

    async def _change_each(self, ids: Iterable[int], transition: Callable[[Match], Change[Match] | None]) -> None:
        for match_id in ids:
            with suppress(MatchRefusal):
                await self._running.change(match_id, transition)

    async def _load(self, ids: Iterable[int]) -> list[Match]:
        found = []
        for match_id in ids:
            with suppress(MatchRefusal):
                found.append((await self._running.get(match_id)).state)
        return found

    async def _check_limits(self, connection: AsyncConnection, change: Change[Match]) -> None:
        """In the transaction of a challenge or an Accept, so that two at once cannot both slip through."""
        match = change.state
        if not (isinstance(match.occasion, Duel) and match.open and SeatsChanged() in change.events):
            return
        *_, newest = match.people.values()
        if len(members := [seat.member.id for seat in match.seats if seat.member]) == 2:
            sender, opponent = members
            if earlier := set(await duels.open_between(connection, sender, opponent, match.place)) - {match.id}:
                raise DuelRefusal(AlreadyDuelling(min(earlier)))
            declined_at = isinstance(match, Lobby) and await duels.declined_at(connection, sender, opponent)
            if declined_at and self._clock.now() < declined_at + DAY_SECONDS:
                raise DuelRefusal(DeclinedLately(until=declined_at + DAY_SECONDS))
        elif len(await duels.open_to_anyone(connection, newest.id, match.place)) > 1:
            raise DuelRefusal(DuelReason.ALREADY_LOOKING)
        if len(await duels.open_of(connection, newest.id, Kind.PERSON)) > duel.MAX_OPEN:
            raise DuelRefusal(DuelReason.TOO_MANY)


def awaits(match: Match, member: Member) -> bool:
    if isinstance(match, Playing):
        return match.seat_of(member) in CHOOSE.awaited(match)
    return isinstance(match, Lobby) and not match.hosted_by(member)
