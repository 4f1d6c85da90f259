"""A private line under a table, for one member. It is edited in place, as Discord rations follow-ups by channel."""

import asyncio
from contextlib import suppress
from typing import NamedTuple

import discord

from bot.delivery.errors import REQUEST_ERRORS, is_transient
from bot.delivery.payload import as_new
from bot.delivery.routes import Routes, TokenRoute
from bot.ui.frame import Frame


class Sent(NamedTuple):
    message: discord.WebhookMessage
    token: TokenRoute
    """The token of the press that the note followed up. No other token can edit the note."""


class PrivateNote:
    def __init__(self, routes: Routes) -> None:
        self._routes = routes
        self._sent: Sent | None = None
        self._lock = asyncio.Lock()

    async def show(self, frame: Frame, press: discord.Interaction) -> None:
        """`press` must have been answered. If Discord does not take the note, the next press tries again."""
        async with self._lock:
            with suppress(*REQUEST_ERRORS):
                if not await self._edit(frame, press):
                    await self.delete()
                    message = await press.followup.send(**as_new(frame), ephemeral=True, wait=True)
                    self._sent = Sent(message, self._routes.by_token(press))

    async def delete(self) -> None:
        sent, self._sent = self._sent, None
        if sent and not sent.token.expired:
            with suppress(*REQUEST_ERRORS):
                await sent.message.delete()

    async def _edit(self, frame: Frame, press: discord.Interaction) -> bool:
        """Returns False if a new note is needed, as when the table has been reposted below the old note."""
        if not (sent := self._sent) or sent.token.expired or sent.token.interaction.message != press.message:
            return False
        try:
            await sent.token.edit(frame, None, followup=sent.message.id)
        except discord.HTTPException as error:
            if is_transient(error):
                raise
            return False
        return True
