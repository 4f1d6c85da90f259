"""SimCord, made to keep the bot's time and to treat menus and refusals as Discord does."""

import asyncio
from itertools import count
from typing import Any

import discord
import simcord
from discord.app_commands import AppCommandError
from simcord.backend import Backend
from simcord.backend.models import Message

from bot.clock import Clock
from bot.core import Refusal
from cogs.common.dispatch import cause_of


def reset_menus_at_each_edit(backend: Backend) -> None:
    """As Discord's clients do. SimCord's page keeps a menu's choice for as long as the menu keeps its id."""
    edit, ids = backend.edit_message, count(1)

    def edit_message(channel_id: int, message_id: int, fields: dict[str, Any]) -> Message:
        message = edit(channel_id, message_id, fields)
        for row in message.components:
            for menu in (each for each in row["components"] if "options" in each):
                menu["id"] = next(ids)
        return message

    backend.edit_message = edit_message  # type: ignore[method-assign]


class LiveEnv(simcord.Env):
    def __init__(self, bot: discord.Client, clock: Clock, *, settle_timeout: float) -> None:
        super().__init__(bot, settle_timeout=settle_timeout)
        self.lock = asyncio.Lock()
        """SimCord refuses an operation while another runs. With this lock the second waits instead."""
        self._bots_clock = clock

    async def start(self) -> None:
        reset_menus_at_each_edit(self.backend)
        await super().start()

    def keep_time(self) -> None:
        """Bring SimCord's clock, which stands still on 1 January 2026, up to the bot's."""
        self.backend.advance_clock(max(0, self._bots_clock.now() - self.now().timestamp()))

    def _record_error(self, error: BaseException) -> None:
        # A command refuses by raising, which SimCord would report as a failure of the bot.
        if not (isinstance(error, AppCommandError) and isinstance(cause_of(error), Refusal)):
            super()._record_error(error)
