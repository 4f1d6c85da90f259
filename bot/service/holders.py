"""Who holds a channel. A channel has one table or one cup at a time."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any, TypeVar

from sqlalchemy.ext.asyncio import AsyncConnection

from bot.features.cups.model.state import Cup
from bot.core.place import Place
from bot.core.saved import Saved
from bot.match.state import Match
from bot.refusal import Refusal
from bot.service.repository import Repository
from bot.store import holders
from bot.store.database import Database

T = TypeVar("T")


class Holders:
    def __init__(self, database: Database) -> None:
        self.repositories: dict[str, Repository[Any]] = {}
        self._database = database

    async def find(self, channel_id: int) -> Saved[Match | Cup] | None:
        async with self._database.read() as connection:
            if not (holder := await holders.find(connection, channel_id)):
                return None
        if repository := self.repositories.get(holder.kind):
            with suppress(Refusal):
                saved = await repository.get(holder.id)
                if saved.state.holds_channel and saved.state.place.channel_id == channel_id:
                    return saved
        # It has just ended, or a row is damaged. No channel may be stuck on that.
        async with self._database.write() as connection:
            await holders.free(connection, channel_id, holder)
        return None

    async def open(
        self,
        place: Place,
        add: Callable[[AsyncConnection], Awaitable[T]],
        refusal: Callable[[Saved[Match | Cup]], Exception],
    ) -> T:
        """Run `add` in a transaction, or raise the refusal for whatever holds the channel."""
        while True:
            with suppress(holders.Held):
                async with self._database.write(place.guild_id or place.channel_id) as connection:
                    return await add(connection)
            if holder := await self.find(place.channel_id):
                raise refusal(holder)
