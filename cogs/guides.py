"""`/war rules` and `/war help`."""

import discord
from discord import app_commands

from bot.ui.controls import Action
from bot.ui.guides import help_frame, rules_frame
from cogs.common.call import Call
from cogs.common.cog import Cog, Handlers
from cogs.common.holders import holder_for
from cogs.common.places import offers_user_install


class Guides(Cog):
    def handlers(self) -> Handlers:
        return {Action.HOME: lambda call, _control: self.show_home(call)}

    @app_commands.command(description="How to play, with this table's options")
    async def rules(self, interaction: discord.Interaction) -> None:
        call = Call.of(interaction)
        if holder := await holder_for(call, self._runtime, self.all_cogs):
            setup = holder.setup
        else:
            setup = (await self._services.servers.get(call.caller.place.server_id)).defaults
        await call.whisper(rules_frame(setup, call.words, of_table=holder is not None))

    @app_commands.command(description="What Karas can do")
    async def help(self, interaction: discord.Interaction) -> None:
        await self.show_home(Call.of(interaction))

    async def show_home(self, call: Call) -> None:
        interaction = call.interaction
        settings, user_install = self._runtime.settings, offers_user_install(interaction.client)
        await call.whisper(help_frame(settings, interaction.application_id, call.words, user_install=user_install))
