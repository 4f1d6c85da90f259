"""Who holds a channel. A channel has one holder at a time: a table, or a feature's own state."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import TypeVar

from sqlalchemy.ext.asyncio import AsyncConnection

from bot.core import Place, Saved, Storable
from bot.refusal import Refusal
from bot.service.hooks import Hooks
from bot.store import holders
from bot.store.database import Database

T = TypeVar("T")


class Holders:
    def __init__(self, database: Database, hooks: Hooks) -> None:
        self._repositories = hooks.repositories
        self._database = database

    async def find(self, channel_id: int) -> Saved[Storable] | None:
        async with self._database.read() as connection:
            if not (holder := await holders.find(connection, channel_id)):
                return None
        if repository := self._repositories.get(holder.kind):
            with suppress(Refusal):
                saved = await repository.get(holder.id)
                if saved.state.holds_channel and saved.state.place.channel_id == channel_id:
                    return saved
        # The holder has just ended, or its row is damaged. Free the channel, so that it is not stuck.
        async with self._database.write() as connection:
            await holders.free(connection, channel_id, holder)
        return None

    async def open(
        self,
        place: Place,
        add: Callable[[AsyncConnection], Awaitable[T]],
        refusal: Callable[[Saved[Storable]], Exception],
    ) -> T:
        """Run `add` in a transaction, or raise the refusal for whatever holds the channel."""
        while True:
            with suppress(holders.Held):
                async with self._database.write(place.guild_id or place.channel_id) as connection:
                    return await add(connection)
            if holder := await self.find(place.channel_id):
                raise refusal(holder)
