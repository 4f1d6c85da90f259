"""What every cog works with."""

from collections.abc import Awaitable, Callable

import discord
from discord.ext import commands

from bot.live.publisher import Line
from bot.live.tables import Tables
from bot.match.refusal import Reason, Refusal
from bot.match.state import Match
from bot.service import Services
from bot.settings import Settings
from bot.ui.controls import Action, Control
from cogs.call import Call
from cogs.cooldown import Cooldown

Handler = Callable[[Call, Control], Awaitable[None]]


class Desk:
    def __init__(self, settings: Settings, services: Services, tables: Tables, line: Line) -> None:
        self.settings = settings
        self.services = services
        self.tables = tables
        self.line = line
        self._commands = Cooldown(line.clock, uses=15, seconds=10)
        self._presses = Cooldown(line.clock, uses=25, seconds=10)
        self.intrusions = Cooldown(line.clock, uses=3, seconds=60)
        """For what others cannot ignore: a challenge's ping, a new thread, a table posted anew."""

    def receive(self, interaction: discord.Interaction) -> Call:
        """Begin on an interaction. Direct messages and floods are refused here."""
        call = interaction.extras[Call] = Call(interaction, self.line.clock)
        pressed = interaction.type is discord.InteractionType.component
        (self._presses if pressed else self._commands).use(call.caller)
        return call


class Cog(commands.Cog):
    def __init__(self, desk: Desk) -> None:
        self.desk = desk
        self.services = desk.services
        self.tables = desk.tables

    def handlers(self) -> dict[Action, Handler]:
        """The buttons and menus that this cog serves."""
        return {}

    async def pressed_table(self, call: Call, control: Control) -> Match:
        """Acknowledge a press on a table and lend it the token. A press on an old copy goes no further."""
        await call.defer()
        match = await self.services.matches.get(control.subject, call.caller)
        if (table := self.tables.tables.get(match.id)) and match.open:
            await call.lend_to(table.publisher, Refusal(Reason.OLD_COPY, match))
        return match
