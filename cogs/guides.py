"""`/war rules` and `/war help`."""

import discord
from discord import app_commands

from bot.ui.guides import help_frame, rules_frame
from cogs.call import Call
from cogs.desk import Cog


class Guides(Cog):
    @app_commands.command(description="How to play, with this table's options")
    async def rules(self, interaction: discord.Interaction) -> None:
        call = Call.of(interaction)
        here = await self.services.matches.open_in(call.caller.guild_id, call.caller.channel_id)
        setup = here[0].setup if here else (await self.services.servers.get(call.caller.guild_id)).defaults
        await call.whisper(rules_frame(setup, call.words, of_table=bool(here)))

    @app_commands.command(description="What Karas can do")
    async def help(self, interaction: discord.Interaction) -> None:
        call = Call.of(interaction)
        await call.whisper(help_frame(self.desk.settings, call.words))
