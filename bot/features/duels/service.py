"""What members do with slow duels, and the limits on how many they have."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import NamedTuple

from sqlalchemy.ext.asyncio import AsyncConnection

from bot.core import DAY_SECONDS, Act, Caller, Change, Member
from bot.features.duels import store
from bot.features.duels.model import duel
from bot.features.duels.model.duel import Duellists
from bot.features.duels.model.refusal import AlreadyDuelling, DeclinedLately, DuelReason, DuelRefusal
from bot.match import slow
from bot.match.events import SeatsChanged
from bot.match.refusal import MatchReason, MatchRefusal
from bot.match.setup import Setup
from bot.match.state import Kind, Lobby, Match, Playing
from bot.match.turns import CHOOSE
from bot.match.waits import LISTED_DAYS
from bot.service import Services
from bot.service.matches import new_act
from bot.store import invitations

# With a member's own ten, these fill a menu of 25.
LISTED_CHALLENGES, LISTED_ENDED = 10, 5

DuelTransition = Callable[[Match, Act], Change[Match] | None]


class Listing(NamedTuple):
    awaiting: list[Match]
    """The duels that wait for the member's choice or answer, the most urgent first."""
    others: list[Match]
    muted: bool
    at: float


class DuelService:
    def __init__(self, services: Services) -> None:
        self._database = services.database
        self._match_repository = services.match_repository
        self._matches = services.matches
        self._privacy = services.privacy
        self._clock = services.clock

    async def challenge(
        self, match_id: int, caller: Caller, opponent: Member | None, days: int, previous: Match | None = None
    ) -> Match:
        opening = partial(duel.challenge, opponent=opponent, days=days, previous=previous)
        return await self._matches.open(match_id, caller, Setup("tactics"), opening)

    async def act(self, match_id: int, caller: Caller, transition: DuelTransition) -> Match:
        def apply(match: Match) -> Change[Match] | None:
            if not (isinstance(match.owner, Duellists) and caller.can_reach(match.place)):
                raise MatchRefusal(MatchReason.UNKNOWN_MATCH)
            return transition(match, new_act(caller, self._clock.now()))

        # Most visits and all refusals change nothing, so they need no write transaction.
        seen = await self._match_repository.get(match_id)
        return await self._match_repository.change(match_id, apply, loaded=seen) if apply(seen.state) else seen.state

    async def waiting_challenge(self, caller: Caller, sees: Callable[[int], bool]) -> Lobby | None:
        """Another member's open challenge, in a channel that the caller can see."""
        async with self._database.read() as connection:
            found = await store.open_challenges(connection, caller.place, caller.member.id)
        oldest = await self._load([match_id for match_id, channel_id in found.items() if sees(channel_id)][:1])
        return next((match for match in oldest if isinstance(match, Lobby)), None)

    async def listing(self, caller: Caller) -> Listing:
        member, place, now = caller.member, caller.place, self._clock.now()
        async with self._database.read() as connection:
            ended = await store.ended_since(connection, member.id, place, now - LISTED_DAYS * DAY_SECONDS)
        muted = await self._privacy.is_muted(member)
        found = await self._open_duels(caller) + await self._load(ended[:LISTED_ENDED])
        awaiting = [match for match in found if awaits(match, member)]
        return Listing(awaiting, [match for match in found if not awaits(match, member)], muted, now)

    async def awaiting(self, caller: Caller) -> list[Match]:
        """As in the listing."""
        return [match for match in await self._open_duels(caller) if awaits(match, caller.member)]

    async def to_ping(self, match: Match) -> tuple[int, ...]:
        """The ids of the members who are owed a ping, and have not switched their pings off."""
        owed = [member.id for seat in sorted(slow.wait_of(match).to_ping) if (member := match.seats[seat].member)]
        async with self._database.read() as connection:
            muted = await invitations.muted(connection, owed)
        return tuple(member_id for member_id in owed if member_id not in muted)

    async def in_play(self, member_id: int) -> int:
        async with self._database.read() as connection:
            ids = await store.open_of(connection, member_id, Kind.PERSON)
        return sum(isinstance(match, Playing) for match in await self._load(ids))

    async def _open_duels(self, caller: Caller) -> list[Match]:
        """The caller's duels and challenges here, the most urgent first."""
        async with self._database.read() as connection:
            own = await store.open_of(connection, caller.member.id, Kind.PERSON, place=caller.place)
            received = await store.open_of(connection, caller.member.id, Kind.KEPT, place=caller.place)
        found = await self._load([*own, *received[:LISTED_CHALLENGES]])
        return sorted(found, key=lambda match: slow.wait_of(match).ends_at)

    async def _load(self, ids: Iterable[int]) -> list[Match]:
        return [saved.state for saved in await self._match_repository.get_each(ids)]

    async def check_limits(self, connection: AsyncConnection, change: Change[Match]) -> None:
        """In the transaction of a challenge or an Accept, so that two at once cannot both slip through."""
        match = change.state
        if not (isinstance(match.owner, Duellists) and match.open and SeatsChanged() in change.events):
            return
        *_, newest = match.people.values()
        if len(members := [seat.member.id for seat in match.seats if seat.member]) == 2:
            sender, opponent = members
            if earlier := set(await store.open_between(connection, sender, opponent, match.place)) - {match.id}:
                raise DuelRefusal(AlreadyDuelling(min(earlier)))
            declined_at = isinstance(match, Lobby) and await store.declined_at(connection, sender, opponent)
            if declined_at and self._clock.now() < declined_at + DAY_SECONDS:
                raise DuelRefusal(DeclinedLately(until=declined_at + DAY_SECONDS))
        elif len(await store.open_to_anyone(connection, newest.id, match.place)) > 1:
            raise DuelRefusal(DuelReason.ALREADY_LOOKING)
        if len(await store.open_of(connection, newest.id, Kind.PERSON)) > duel.MAX_OPEN:
            raise DuelRefusal(DuelReason.TOO_MANY)


def awaits(match: Match, member: Member) -> bool:
    if isinstance(match, Playing):
        return match.seat_of(member) in CHOOSE.awaited(match)
    return isinstance(match, Lobby) and not match.hosted_by(member)
