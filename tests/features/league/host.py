"""A `World` whose league posts to a fake channel, and whose process a test can kill at any write or post."""

import asyncio
from contextlib import asynccontextmanager
from dataclasses import replace
from types import SimpleNamespace
from unittest.mock import AsyncMock, MagicMock

import discord

from bot.core import Caller
from bot.features.league.live import LeaguePosts
from bot.features.league.model.schedule import LeagueSchedule
from bot.features.league.service.days import LeagueDays
from bot.live.posts import NONCE_SECONDS
from tests.harness.world import HOME, World, person

CHANNEL = 555
HOUR = 3600


def crowd(count, first=0):
    return [person(100 + number, f"Member{number:03}") for number in range(first, first + count)]


async def start_league(world, guild, members):
    """In any `World`, at once."""
    await world.services.schedules.configure(
        LeagueSchedule, Caller(members[0], guild, 1), {"minute": 0}, lambda *_: None
    )
    for member in members:
        await world.leagues.enter(Caller(member, guild, 1))
    await world.services.schedules.change(LeagueSchedule, guild, lambda each: replace(each, next_at=world.clock.time))
    await LeagueDays(world.services).advance(guild)


class Host(World):
    def __init__(self, database):
        self.posts, self.nonces, self.fuse, self.killed = [], {}, None, False
        self.channel = MagicMock(spec=discord.TextChannel)
        self.channel.guild = MagicMock()
        self.channel.permissions_for.return_value = discord.Permissions(
            view_channel=True, send_messages=True, embed_links=True
        )
        write = database.write

        @asynccontextmanager
        async def mortal_write(*key):
            async with write(*key) as connection:
                yield connection
                self.burn_fuse()
            self.burn_fuse()

        database.write = mortal_write
        super().__init__(database)

    def burn_fuse(self):
        """`fuse` counts the moments just before and after each commit and post, until the kill."""
        if self.fuse is not None:
            self.fuse -= 1
            if self.fuse < 0:
                self.fuse, self.killed = None, True
                raise asyncio.CancelledError

    async def post(self, frame, png, *, key):
        self.burn_fuse()
        if self.clock.time - self.nonces.get(key, 0) > NONCE_SECONDS:
            self.nonces[key] = self.clock.time
            self.posts.append(frame)
        self.burn_fuse()

    def restart(self):
        super().restart()
        runtime = SimpleNamespace(
            services=self.services,
            clock=self.clock,
            client=SimpleNamespace(get_guild=lambda _: object(), get_channel=lambda _: self.channel),
            routes=SimpleNamespace(by_channel=lambda _: self),
            traffic=SimpleNamespace(ambiguous_failures=0),
        )
        self.services.scheduler.add("league", LeaguePosts(runtime).on_deadline, low_priority=True)
        self.services.scheduler.add("review", AsyncMock(return_value=None), low_priority=True)
        self.killed = False

    async def wait(self, seconds=0):
        """Returns once the due deadlines are done, or the process is killed."""
        self.clock.time += seconds
        fuse, self.fuse = self.fuse, None
        await self.services.uptime.save()
        self.fuse, scheduler = fuse, self.services.scheduler
        while not self.killed and not await scheduler.act_on_due():
            await asyncio.gather(
                *(task for task in asyncio.all_tasks() if task.get_name() == "a deadline"), return_exceptions=True
            )

    async def down_for(self, seconds):
        self.clock.time += seconds
        self.restart()
        await self.wait()

    def caller(self, member):
        return Caller(member, HOME, CHANNEL)

    async def configure(self, **changes):
        await self.services.schedules.configure(LeagueSchedule, self.caller(person(0, "Ann")), changes, lambda *_: None)
        await self.wait()

    async def schedule(self):
        return await self.leagues.schedule(HOME)

    async def league(self):
        return await self.leagues.league(HOME)

    async def to_league_time(self):
        await self.wait((await self.schedule()).next_at - self.clock.time)

    async def enter(self, members):
        for member in members:
            await self.leagues.enter(self.caller(member))

    async def start(self, members, zone="UTC"):
        await self.configure(minute=18 * 60, zone=zone)
        await self.enter(members)
        await self.to_league_time()
        return await self.league()

    async def choose(self, member, pick=lambda cards: cards[-1], most=None):
        """Returns the rank that was chosen in each duel, by its id."""
        moves, chosen = await self.leagues.moves(HOME, member.id), {}
        for match in moves.awaiting[:most] if moves else ():
            rank = chosen[match.id] = pick(match.story.game.hands[moves.seat_in(match)].open).rank
            assert await self.leagues.choose(self.caller(member), match.id, moves.league.day, rank)
        return chosen

    async def play_days(self, days, members):
        for _ in range(days):
            for member in members:
                await self.choose(member)
            await self.to_league_time()
