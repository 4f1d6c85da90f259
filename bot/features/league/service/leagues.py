"""What members and managers do with a league."""

from contextlib import suppress
from functools import partial
from typing import NamedTuple

from sqlalchemy.ext.asyncio import AsyncConnection

from bot.core import Caller, Member
from bot.features.league import store
from bot.features.league.model import duels
from bot.features.league.model.refusal import LeagueReason, LeagueRefusal
from bot.features.league.model.schedule import LeagueSchedule
from bot.features.league.model.state import MOST_PLAYERS, Duel, League, Player
from bot.features.league.model.table import champions
from bot.features.league.service.duels import LeagueDuels
from bot.match.awards import Award
from bot.match.state import Match, Playing
from bot.match.turns import CHOOSE
from bot.service import Services
from bot.service.matches import new_act
from bot.store import erasure, exclusions, invitations, schedules
from bot.store.columns import Damaged
from bot.store.states import Conflict


class Overview(NamedTuple):
    """All that anyone in the server may know."""

    schedule: LeagueSchedule
    league: League | None
    entered: list[Member]
    """For the next league."""


class Moves(NamedTuple):
    """One player's duels. Their own choices are in these, so only they may see them."""

    league: League
    player: Player
    duels: list[Match]

    def seat_in(self, duel: Match) -> int:
        assert isinstance(duel.owner, duels.LeagueDuel)
        return duel.owner.players.index(self.player.number)

    @property
    def awaiting(self) -> list[Playing]:
        return [duel for duel in self.duels if isinstance(duel, Playing) and self.seat_in(duel) in CHOOSE.awaited(duel)]


class LeagueService:
    def __init__(self, services: Services) -> None:
        self._services = services
        self._database = services.database
        self._matches = services.match_repository
        self._clock = services.clock
        self._duels = LeagueDuels(services)

    async def schedule(self, guild_id: int) -> LeagueSchedule:
        if not (schedule := await self._services.schedules.get(LeagueSchedule, guild_id)):
            raise LeagueRefusal(LeagueReason.NO_LEAGUE)
        return schedule

    async def overview(self, guild_id: int) -> Overview:
        schedule = await self.schedule(guild_id)
        async with self._database.read() as connection:
            entered = [entrant.member for entrant in await store.entrants(connection, guild_id)]
            return Overview(schedule, await readable_league(connection, guild_id), entered)

    async def league(self, guild_id: int) -> League | None:
        async with self._database.read() as connection:
            return await readable_league(connection, guild_id)

    async def enter(self, caller: Caller) -> None:
        guild_id, member = caller.guild_id, caller.member
        async with self._database.write(guild_id) as connection:
            schedule = await schedules.find(connection, LeagueSchedule, guild_id)
            if not (schedule and schedule.takes_entries):
                raise LeagueRefusal(LeagueReason.NO_SIGN_UP)
            await exclusions.require_not_excluded(connection, guild_id, member.id)
            if sum(each.member.id != member.id for each in await store.entrants(connection, guild_id)) >= MOST_PLAYERS:
                raise LeagueRefusal(LeagueReason.FULL)
            await store.enter(connection, guild_id, member, self._clock.now())

    async def leave(self, caller: Caller) -> None:
        """Only the next league. Nobody can resign from one that has begun."""
        async with self._database.write(caller.guild_id) as connection:
            await store.leave(connection, caller.guild_id, [caller.member.id])

    async def moves(self, guild_id: int, member_id: int) -> Moves | None:
        """None for someone who is not in the server's latest league."""
        league = await self.league(guild_id)
        # A press in the moments of a reveal need not wait for the other divisions.
        if league and (lagging := lagging_of(league, member_id)):
            await self._duels.catch_up(league, lagging)
            league = await self.league(guild_id)
        if not (league and (player := league.player(member_id))):
            return None
        found = await self._matches.get_each(duel.match_id for duel in league.duels_of(player))
        return Moves(league, player, [saved.state for saved in found])

    async def choose(self, caller: Caller, match_id: int, round_number: int, rank: int) -> bool:
        """Returns whether the choice counts."""
        choose = partial(duels.choose, act=new_act(caller, self._clock.now()), round_number=round_number, rank=rank)
        while True:
            match = (saved := await self._matches.get(match_id)).state
            if not (isinstance(match.owner, duels.LeagueDuel) and match.reachable_by(caller) and choose(match)):
                return False
            with suppress(Conflict):
                async with self._database.write(caller.guild_id) as connection:
                    now = self._clock.now()
                    if in_time := await store.note_choice(
                        connection, caller.guild_id, caller.member, round_number, now
                    ):
                        await self._matches.apply(connection, saved, choose)
                    return in_time

    async def cancel(self, guild_id: int, league_id: int) -> None:
        """Naming the league keeps an old confirmation from cancelling the next."""
        async with self._database.write(guild_id) as connection:
            league = await readable_league(connection, guild_id)
            if not (league and league.playing and league.id == league_id):
                raise LeagueRefusal(LeagueReason.ALREADY_OVER)
            await store.cancel(connection, guild_id)
            # The deadline follows from the schedule, and ends the duels before it posts.
            if schedule := await schedules.find(connection, LeagueSchedule, guild_id):
                await self._services.schedules.save(connection, schedule.after_league(self._clock.now()))

    async def put_out(self, guild_id: int, member_id: int) -> None:
        """Their duels have ended when this returns."""
        async with self._database.write(guild_id) as connection:
            await erasure.take_out_of_leagues(connection, guild_id=guild_id, member_id=member_id)
        if league := await self.league(guild_id):
            await self._duels.catch_up(league, league.lagging)

    async def involves(self, guild_id: int, member_id: int) -> bool:
        """Whether the member plays in the server's league, or is entered for its next."""
        async with self._database.read() as connection:
            entered = (entrant.member.id for entrant in await store.entrants(connection, guild_id))
            return member_id in entered or guild_id in await store.playing_in(connection, member_id)

    async def moves_owed(self, caller: Caller) -> Moves | None:
        """None unless a duel awaits their card. It costs one query for someone who is in no league."""
        if caller.guild_id not in await self.playing_in(caller.member.id):
            return None
        moves = await self.moves(caller.guild_id, caller.member.id)
        return moves if moves and moves.awaiting else None

    async def playing_in(self, member_id: int) -> list[int]:
        async with self._database.read() as connection:
            return await store.playing_in(connection, member_id)

    async def to_ping(self, league: League) -> list[Member]:
        awaited = (each for each in league.players if league.has_move(each) and each.chose_in <= league.rounds)
        members = [player.member for player in awaited if player.member]
        async with self._database.read() as connection:
            muted = await invitations.muted(connection, [member.id for member in members])
        return [member for member in members if member.id not in muted]

    async def awards(self, league: League) -> list[tuple[Player, Award]]:
        async with self._database.read() as connection:
            return [
                (player, award)
                for player in champions(league)
                if player.member
                for hook in self._services.hooks.league_awards
                for award in await hook(connection, player.member.id, league.id)
            ]


def lagging_of(league: League, member_id: int) -> list[Duel]:
    player = league.player(member_id)
    return [duel for duel in league.lagging if player and player.number in duel.players]


async def readable_league(connection: AsyncConnection, guild_id: int) -> League | None:
    """A damaged league counts as missing, until its deadline sets it aside."""
    with suppress(Damaged):
        return await store.load(connection, guild_id)
    return None
