"""Servers, channels and the gateway, which come and go."""

from collections.abc import Iterable

import discord
from cachetools import TTLCache

from bot.live.cups import Cups
from bot.live.tables import Tables
from bot.service.cups import CupService
from bot.service.matches import MatchService
from bot.service.privacy import DAY_SECONDS, PrivacyService
from bot.service.servers import ServerService
from cogs.common.cog import Cog
from cogs.common.installs import bot_is_in_server, is_personal

REMEMBERED_SERVERS = 10_000


class Presence(Cog):
    def __init__(
        self,
        client: discord.Client,
        matches: MatchService,
        servers: ServerService,
        privacy: PrivacyService,
        tables: Tables,
        cup_service: CupService,
        cups: Cups,
    ) -> None:
        self._in_use: TTLCache[int, bool] = TTLCache(REMEMBERED_SERVERS, DAY_SECONDS)
        self._client = client
        self._matches = matches
        self._servers = servers
        self._privacy = privacy
        self._tables = tables
        self._cup_service = cup_service
        self._cups = cups

    @Cog.listener("on_connect")
    @Cog.listener("on_resumed")
    async def gateway_connected(self) -> None:
        self._tables.note_gateway(connected=True)

    @Cog.listener()
    async def on_disconnect(self) -> None:
        self._tables.note_gateway(connected=False)

    @Cog.listener()
    async def on_interaction(self, interaction: discord.Interaction) -> None:
        """A server that has the commands without the bot is known only by its use of them."""
        guild_id = interaction.guild_id
        if guild_id and not (is_personal(interaction) or bot_is_in_server(interaction) or guild_id in self._in_use):
            await self._privacy.note_use_without_bot(guild_id)
            self._in_use[guild_id] = True

    @Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        await self._privacy.note_presence(guild.id, present=True)
        await self.check_games_channels([guild])

    @Cog.listener()
    async def on_ready(self) -> None:
        await self.check_games_channels(self._client.guilds)

    @Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await self.lose_tables("the bot was removed from its server", guild.id)
        await self._privacy.note_presence(guild.id, present=False)

    @Cog.listener()
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await self.lose_tables("its channel was deleted", channel.guild.id, channel.id)
        await self.check_games_channels([channel.guild])

    @Cog.listener()
    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        await self.lose_tables("its thread was deleted", event.guild_id, event.thread_id)

    async def lose_tables(self, why: str, guild_id: int, channel_id: int | None = None) -> None:
        for saved in await self._cup_service.open_in(guild_id, channel_id):
            self._cups.lose(saved.cup, why)
        for match in await self._matches.open_in(guild_id, channel_id):
            self._tables.lose(match, why)

    async def check_games_channels(self, guilds: Iterable[discord.Guild]) -> None:
        # A server that is unavailable for now lists no channels.
        channels = {guild.id: {channel.id for channel in guild.channels} for guild in guilds if guild.channels}
        await self._servers.clear_lost_games_channels(channels)
