"""What the passing of time does to a server's league: its start, each round and its end."""

import asyncio
import logging
from dataclasses import replace

from sqlalchemy.ext.asyncio import AsyncConnection

from bot.boards.titles import Title, TitleKind
from bot.core import DAY_SECONDS, Place
from bot.features.league import store
from bot.features.league.model import duels, rounds
from bot.features.league.model.news import just_out
from bot.features.league.model.schedule import IDLE_DAYS, SHORTEST_ROUND_SECONDS, LeagueSchedule
from bot.features.league.model.state import DAYS, FEWEST_PLAYERS, League, Stage
from bot.features.league.model.table import champions
from bot.features.league.service.duels import LeagueDuels
from bot.servers.schedule import own_id
from bot.service import Services, match_repository
from bot.service.matches import new_secret
from bot.store import schedules, servers, titles
from bot.store.columns import Damaged

log = logging.getLogger(__name__)


class LeagueDays:
    """Each step is one transaction that leaves the deadline due, so after a crash the rest follows by itself."""

    def __init__(self, services: Services) -> None:
        self._services = services
        self._database = services.database
        self._clock = services.clock
        self._duels = LeagueDuels(services)
        # However many leagues are due, only one of them queues for the database.
        self._lock = asyncio.Lock()

    async def advance(self, guild_id: int, *, may_start: bool = True) -> LeagueSchedule | None:
        """Do all that is due but the post. Returns the schedule, which names any post that is owed."""
        while True:
            # Read first, so that a cancellation either shows in the league or fails the comparison below.
            seen = await self._services.schedules.get(LeagueSchedule, guild_id)
            try:
                async with self._database.read() as connection:
                    league = await store.load(connection, guild_id)
            except Damaged as damage:
                await self._set_aside(guild_id, damage)
                continue
            if league:
                await self._duels.catch_up(league, league.lagging)
            if not seen:
                return None
            up_seconds = await self._up_in_round(seen)
            async with self._lock, self._database.write(guild_id) as connection:
                # Otherwise a manager has changed it meanwhile.
                if await schedules.find(connection, LeagueSchedule, guild_id) == seen:
                    if not (after := await self._step(connection, seen, up_seconds, may_start=may_start)):
                        return seen
                    await self._services.schedules.save(connection, after)

    async def _step(
        self, connection: AsyncConnection, schedule: LeagueSchedule, up_seconds: float, *, may_start: bool
    ) -> LeagueSchedule | None:
        """Returns None if nothing is due."""
        league, now = await store.load(connection, schedule.guild_id, lock=True), self._clock.now()
        if league and league.playing:
            return await self._play_on(connection, schedule, league, up_seconds)
        if schedule.playing:
            return schedule.after_league(now)
        if schedule.owes_sign_up:
            # A sign-up that only moves to another channel keeps its entries.
            if schedule.announced_in is None:
                await store.drop_entries(connection, schedule.guild_id, idle_since=now - IDLE_DAYS * DAY_SECONDS)
            return schedule.announcing(now)
        if not schedule.running or schedule.next_at > now:
            return None
        started = may_start and await self._start(connection, schedule, league)
        return schedule.with_round(now) if started else schedule.with_idle_day(now)

    async def _play_on(
        self, connection: AsyncConnection, schedule: LeagueSchedule, league: League, up_seconds: float
    ) -> LeagueSchedule | None:
        now = self._clock.now()
        if league.rounds == DAYS or not any(duel.open for duel in league.duels):
            await self._finish(connection, replace(league, stage=Stage.FINISHED))
            return schedule.after_league(now)
        if not schedule.playing:
            # A manager has set a damaged schedule anew.
            return schedule.with_round(now)
        if schedule.next_at > now:
            return None
        if up_seconds < SHORTEST_ROUND_SECONDS:
            await store.save(connection, replace(league, delayed=True))
            log.info("server %d: its league waits a day, since the bot was down", league.guild_id)
            return schedule.with_delay(now)
        await store.save(connection, closed := rounds.close_round(league))
        await store.leave(connection, league.guild_id, [out.member.id for out in just_out(closed) if out.member])
        return schedule.with_round(now)

    async def _start(self, connection: AsyncConnection, schedule: LeagueSchedule, previous: League | None) -> bool:
        guild_id, now = schedule.guild_id, self._clock.now()
        if len(entrants := await store.entrants(connection, guild_id, lock=True)) < FEWEST_PLAYERS:
            return False
        league = rounds.draw(own_id(guild_id, now), guild_id, entrants, previous, match_repository.luck)
        await store.replace(connection, league)
        place = (await servers.load(connection, guild_id)).place(
            Place(guild_id, schedule.channel_id, schedule.language, True)
        )
        for duel in league.duels:
            await self._services.match_repository.add(connection, duels.deal(league, duel, place, new_secret(), now))
        log.info("server %d: league %d starts with %d players", guild_id, league.id, len(league.players))
        return True

    async def _finish(self, connection: AsyncConnection, league: League) -> None:
        await store.save(connection, league)
        title = Title(TitleKind.LEAGUE, league.id, self._clock.now())
        for member in (player.member for player in champions(league) if player.member):
            await titles.add(connection, league.guild_id, title, member)
            for hook in self._services.hooks.on_league_won:
                await hook(connection, member.id, league.id)
        log.info("server %d: league %d ends after %d rounds", league.guild_id, league.id, league.rounds)

    async def _up_in_round(self, schedule: LeagueSchedule) -> float:
        if schedule.round_began_at is None:
            return 0
        passed = self._clock.now() - schedule.round_began_at
        return passed - await self._services.uptime.downtime(schedule.guild_id, schedule.round_began_at)

    async def _set_aside(self, guild_id: int, damage: Damaged) -> None:
        log.error("the league of server %d is set aside, and its duels have no result: %s", guild_id, damage)
        await self._duels.void_all(guild_id)
        async with self._database.write(guild_id) as connection:
            await store.drop(connection, guild_id)
