"""Reading leaderboards and profiles, and keeping the names on them fresh."""

import asyncio
from collections.abc import Iterator

from bot.boards.pages import HallPage, Holders, Page, Profile, Ranked
from bot.boards.ranking import BOARDS, Period
from bot.boards.removal import ExcludedPage, MemberResults
from bot.clock import Clock
from bot.core import Member
from bot.servers.state import Server
from bot.store import boards, hall, removal, servers
from bot.store.database import CONNECTIONS, Database


class BoardService:
    def __init__(self, database: Database, clock: Clock) -> None:
        self._database = database
        self._clock = clock
        # However slow the boards are, they leave connections for the tables.
        self._readers = asyncio.Semaphore(CONNECTIONS // 2)

    async def page(self, guild_id: int, board: str | None, period: Period, number: int, readers: list[Member]) -> Page:
        """With no board, one that has an entry."""
        async with self._readers, self._database.read() as connection:
            server, now = await servers.load(connection, guild_id), self._clock.now()
            board = board or await boards.first_with_entries(connection, server, period, now)
            return await boards.page(connection, server, board, period, number=number, readers=readers, at=now)

    async def whole(self, server: Server, board: str) -> dict[Period, Iterator[Ranked]]:
        async with self._readers, self._database.read() as connection:
            now = self._clock.now()
            return {each: await boards.whole(connection, server, board, each, now) for each in BOARDS[board].periods}

    async def hall(self, guild_id: int, number: int) -> HallPage:
        async with self._readers, self._database.read() as connection:
            return await hall.page(connection, guild_id, number)

    async def whole_hall(self, guild_id: int) -> tuple[Holders, ...]:
        async with self._readers, self._database.read() as connection:
            return await hall.whole(connection, guild_id)

    async def profile(self, guild_id: int, member: Member, reader: Member) -> Profile:
        async with self._readers, self._database.read() as connection:
            server = await servers.load(connection, guild_id)
            return await boards.profile(connection, server, member, reader)

    async def player(self, guild_id: int, member_id: int) -> Member | None:
        """The member, if they have played in that server. This is quick, so it does not queue behind the boards."""
        async with self._database.read() as connection:
            return await boards.player(connection, guild_id, member_id)

    async def member_results(self, guild_id: int, member: Member) -> MemberResults:
        async with self._readers, self._database.read() as connection:
            return await removal.member_results(connection, guild_id, member)

    async def excluded_page(self, guild_id: int, number: int) -> ExcludedPage:
        async with self._readers, self._database.read() as connection:
            return await removal.excluded_page(connection, guild_id, number)

    async def refresh_name(self, guild_id: int, member: Member) -> None:
        async with self._readers, self._database.read() as connection:
            outdated = await boards.has_outdated_name(connection, guild_id, member)
        if outdated:
            async with self._database.write(guild_id) as connection:
                await boards.refresh_name(connection, guild_id, member)
