"""`/war-admin`."""

from dataclasses import replace

import discord
from discord import app_commands

from bot.locales import languages
from bot.match.lobby import require_playable
from bot.servers.state import Server
from bot.ui.admin import confirm_reset_frame, settings_frame
from bot.ui.controls import Action, Control
from cogs.common.call import Call
from cogs.common.cog import Cog, Handlers
from cogs.common.options import DESCRIPTIONS, FaceDown, Limit, choices, setup_options
from cogs.common.schedules import listed_schedules

HOSTS_LANGUAGE = "host"
LANGUAGE_LABELS = {HOSTS_LANGUAGE: "Each host's own"} | {code: words.name for code, words in languages().items()}
CLEAR_LABELS = {"rules": "The house rules", "channel": "The games channel"}


class GamesChannel(app_commands.Transformer):
    """Takes the channel as Discord sends it, since a server without the bot has none in the cache."""

    @property
    def type(self) -> discord.AppCommandOptionType:
        return discord.AppCommandOptionType.channel

    @property
    def channel_types(self) -> list[discord.ChannelType]:
        return [discord.ChannelType[name] for name in ("text", "news", "voice", "forum", "media")]

    async def transform(self, interaction: discord.Interaction, value: object, /) -> object:
        return value


class Admin(Cog):
    for_managers = True

    def handlers(self) -> Handlers:
        return {Action.RESET: self.confirmed_reset}

    @app_commands.command(description="Show or change the defaults for this server's tables")
    @app_commands.describe(
        language="The language of every table",
        channel="Matches open only in this channel and its threads",
        clear="Remove a setting",
        pictures="Show a picture of each round. Switch it off if it flickers",
    )
    @app_commands.choices(language=choices(LANGUAGE_LABELS), clear=choices(CLEAR_LABELS))
    @setup_options
    async def settings(
        self,
        interaction: discord.Interaction,
        preset: str | None = None,
        pace: str | None = None,
        jokers: bool | None = None,
        ties: str | None = None,
        winner: str | None = None,
        face_down: FaceDown | None = None,
        shuffle: bool | None = None,
        short: str | None = None,
        limit: Limit | None = None,
        language: str | None = None,
        channel: app_commands.Transform[app_commands.AppCommandChannel, GamesChannel] | None = None,
        clear: str | None = None,
        pictures: bool | None = None,
    ) -> None:
        call = Call.of(interaction)
        call.require_manager()
        chosen = {name: value for name, value in interaction.namespace if name in DESCRIPTIONS}

        def change(server: Server) -> Server:
            if clear == "rules":
                server = replace(server, defaults=replace(server.defaults, options={}))
            if channel or clear == "channel":
                server = replace(server, games_channel_id=channel.id if channel else None)
            if pictures is not None:
                server = replace(server, pictures=pictures)
            if language:
                server = replace(server, language=None if language == HOSTS_LANGUAGE else language)
            defaults = server.defaults.overridden(chosen)
            require_playable(defaults)
            return replace(server, defaults=defaults)

        server = await self._services.servers.configure(call.caller.guild_id, change)
        schedules = await listed_schedules(self._services, server, interaction.client.get_guild(server.guild_id))
        await call.whisper(settings_frame(server, schedules, call.words))

    @app_commands.command(description="Start a new season on the leaderboards")
    async def reset(self, interaction: discord.Interaction) -> None:
        call = Call.of(interaction)
        call.require_manager()
        await call.whisper(confirm_reset_frame(await self._services.servers.get(call.caller.guild_id), call.words))

    async def confirmed_reset(self, call: Call, control: Control) -> None:
        _ = call.words
        call.require_manager()
        await self._services.servers.end_season(call.caller.guild_id, control.subject)
        await call.show(_("Season {number} has begun.", number=control.subject + 1))
