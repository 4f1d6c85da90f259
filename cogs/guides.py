"""`/war rules` and `/war help`."""

import discord
from discord import app_commands

from bot.cup.format import match_setup
from bot.service.cups import CupService
from bot.service.matches import MatchService
from bot.service.servers import ServerService
from bot.settings import Settings
from bot.ui.guides import help_frame, rules_frame
from cogs.common.call import Call
from cogs.common.cog import Cog
from cogs.common.installs import offers_user_install


class Guides(Cog):
    def __init__(self, matches: MatchService, cups: CupService, servers: ServerService, settings: Settings) -> None:
        self._matches = matches
        self._cups = cups
        self._servers = servers
        self._settings = settings

    @app_commands.command(description="How to play, with this table's options")
    async def rules(self, interaction: discord.Interaction) -> None:
        call = Call.of(interaction)
        here = await self._matches.open_in(call.caller.guild_id, call.caller.channel_id)
        setup = here[0].setup if here else (await self._servers.get(call.caller.server_id)).defaults
        if (cup := await self._cups.here(call.caller)) and not here:
            setup = match_setup(cup.setup, final=False)
        await call.whisper(rules_frame(setup, call.words, of_table=bool(here or cup)))

    @app_commands.command(description="What Karas can do")
    async def help(self, interaction: discord.Interaction) -> None:
        call = Call.of(interaction)
        user_install = offers_user_install(interaction.client)
        await call.whisper(
            help_frame(self._settings, interaction.application_id, call.words, user_install=user_install)
        )
