"""The services on a real database, with no Discord, on a clock that a test sets.

A feature is imported only when a test uses it, so that the other tests run without that feature.
"""

from datetime import UTC, datetime
from functools import partial
from itertools import count
from pkgutil import resolve_name
from unittest.mock import AsyncMock

import pytest
from sqlalchemy import MetaData, select

from bot.app import CLEAN_UP, build_services
from bot.clock import Clock
from bot.core import Caller, Member, Posting, Refusal, Shown
from bot.match import lobby, predictions

HOME, AWAY = 7_000_001, 7_000_002
DAY = 24 * 60 * 60


def person(number, name):
    return Member(900_000_000_000_000_000 + number, name, f"{name.lower()}.user")


ANN, BOB, CAT, DAN = (person(number, name) for number, name in enumerate(("Ann", "Bob", "Cat", "Dan")))


def utc(*fields):
    return datetime(*fields, tzinfo=UTC).timestamp()


def refused(reason):
    return pytest.raises(Refusal, check=lambda refusal: refusal.reason is reason)


def feature(name):
    return resolve_name(f"bot.features.{name}")


class SetClock(Clock):
    time = utc(2030, 6, 12, 12)

    def now(self):
        return self.time


class World:
    def __init__(self, database):
        self.database = database
        self.clock = SetClock()
        self.ids = count(1000)
        self.restart()

    def restart(self):
        self.services, self._made = build_services(self.database, self.clock), {}
        # The other deadlines need Discord.
        for kind in (CLEAN_UP, "cup_night", "cup_night_count", "champion_role", "daily_post", "league"):
            self.services.scheduler.add(kind, AsyncMock(return_value=None), low_priority=kind == "daily_post")
        self.services.uptime.note(1, 0, connected=True)

    def _service(self, name):
        if name not in self._made:
            self._made[name] = feature(name)(self.services)
        return self._made[name]

    @property
    def cups(self):
        return self.services.repository(feature("cups.service.cups:CupRepository"))

    @property
    def duels(self):
        return self._service("duels.service:DuelService")

    @property
    def mirrors(self):
        return self._service("mirrors.service:MirrorService")

    @property
    def puzzles(self):
        return self._service("puzzles.service.puzzles:PuzzleService")

    @property
    def solo(self):
        return self._service("solo.service:SoloService")

    @property
    def excuses(self):
        return self._service("puzzles.service.excuses:ExcuseService")

    @property
    def leagues(self):
        return self._service("league.service.leagues:LeagueService")

    async def wait(self, seconds):
        """Let time pass with the bot up, and act on the deadlines that are then due."""
        self.clock.time += seconds
        while not await self.services.scheduler.act_on_due():
            pass

    async def open(self, host, opening=None, *, guild=HOME, channel=None, **options):
        """A lobby, by default in a channel of its own."""
        match_id = next(self.ids)
        return await self.services.matches.open(match_id, Caller(host, guild, channel or match_id), options, opening)

    async def act(self, match, member, transition, **arguments):
        caller = Caller(member, match.place.guild_id, match.place.channel_id)
        return await self.services.matches.act(match.id, caller, partial(transition, **arguments))

    async def dealt(self, host, *others, bots=0, **options):
        match = await self.open(host, **options)
        for member in others:
            await self.act(match, member, lobby.join)
        for _ in range(bots):
            await self.act(match, host, lobby.add_bot)
        return await self.act(match, host, lobby.deal)

    async def pick(self, match, member, seat):
        return await self.act(match, member, predictions.pick, seat=seat, shown_stake=100)

    async def shown(self, match):
        await self.services.match_repository.note_shown(
            match, Shown(Posting(match.id, self.clock.now()), match.version)
        )
        return match

    async def saved(self, match):
        return await self.services.match_repository.get(match.id)

    async def finished(self, match):
        return await self.shown(await self.services.match_repository.finish(match, None))

    async def played(self, *members, **options):
        return await self.finished(await self.dealt(*members, **options))

    async def sign_up(self, host, *entrants, guild=HOME, channel=None, preset="party", official=False):
        """A cup, by default in a channel of its own."""
        cup_id = next(self.ids)
        caller = Caller(host, guild, channel or cup_id)
        cup = (await self.cups.host(cup_id, caller, preset, 5, official=official)).state
        for member in entrants:
            cup = await self.in_cup(cup, member, feature("cups.model.signup:enter"))
        return cup

    async def in_cup(self, cup, member, transition, *, moderates=False):
        caller = Caller(member, cup.place.guild_id, cup.place.channel_id, moderates=moderates)
        return await self.cups.act(cup.id, caller, transition)

    async def drawn(self, host, *entrants, **options):
        cup = await self.sign_up(host, *entrants, **options)
        return await self.in_cup(cup, host, feature("cups.model.signup:start"))

    async def latest(self, cup):
        return (await self.cups.get(cup.id)).state

    async def next_match(self, cup):
        return (await self.cups.deal(await self.latest(cup))).state

    async def won(self, cup):
        while isinstance(cup := await self.latest(cup), feature("cups.model.state:Underway")):
            live = (await self.services.match_repository.get(cup.live.match_id)).state if cup.live else None
            await self.finished(live or await self.next_match(cup))
        return cup

    async def page(self, board="wins", period="all", guild=HOME):
        return await self.services.boards.page(guild, board, period, 1, [])

    async def played_counts(self):
        return {row.standing.name: row.standing.matches for row in (await self.page("wins", "all", HOME)).rows}


async def contents(database):
    """Every row of every table that the database really has, as dictionaries in a fixed order."""
    async with database.read() as connection:
        if database.url not in REFLECTED:
            REFLECTED[database.url] = MetaData()
            await connection.run_sync(REFLECTED[database.url].reflect)
        return {
            name: [row._asdict() for row in await connection.execute(select(table).order_by(*table.primary_key))]
            for name, table in REFLECTED[database.url].tables.items()
        }


REFLECTED = {}


def columns_naming(stored, member):
    """Each `table.column` that holds the member's id or one of their names, in whole or in part."""
    traces = (str(member.id), member.name, member.username)
    return {
        f"{table}.{column}"
        for table, rows in stored.items()
        for row in rows
        for column, value in row.items()
        if any(trace in str(value) for trace in traces)
    }


def rows_of_server(stored, guild_id):
    found = {table: [row for row in rows if row.get("guild_id") == guild_id] for table, rows in stored.items()}
    return {table: rows for table, rows in found.items() if rows}


def as_member(player):
    return player if isinstance(player, Member) else Member(player.id, player.name, player.name)
