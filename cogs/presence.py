"""Servers, channels, the gateway and the database, which come and go."""

from collections.abc import Iterable
from typing import cast

import discord
from cachetools import TTLCache

from bot.core import DAY_SECONDS
from bot.live.runtime import Runtime
from cogs.common.cog import Cog
from cogs.common.places import bot_is_in_server, is_personal

CACHED_SERVERS = 10_000


class Presence(Cog):
    def __init__(self, runtime: Runtime) -> None:
        super().__init__(runtime)
        self._in_use: TTLCache[int, bool] = TTLCache(CACHED_SERVERS, DAY_SECONDS)
        self._client = cast(discord.AutoShardedClient, runtime.client)

    @Cog.listener("on_shard_ready")
    @Cog.listener("on_shard_resumed")
    async def shard_connected(self, shard_id: int) -> None:
        # A shard that was lost while its servers came in is still announced as ready.
        if (shard := self._client.get_shard(shard_id)) and not shard.is_closed():
            self._services.uptime.note(shard.shard_count or 1, shard_id, connected=True)

    @Cog.listener()
    async def on_shard_disconnect(self, shard_id: int) -> None:
        self._services.uptime.note(self._client.shard_count or 1, shard_id, connected=False)

    @Cog.listener()
    async def on_failed_save(self) -> None:
        """The dispatcher sends this when it refuses a member because the database is unavailable."""
        self._services.uptime.note_failed_save()

    @Cog.listener()
    async def on_interaction(self, interaction: discord.Interaction) -> None:
        """A server that has the commands without the bot is known only by its use of them."""
        guild_id = interaction.guild_id
        if guild_id and not (is_personal(interaction) or bot_is_in_server(interaction) or guild_id in self._in_use):
            await self._services.privacy.note_use_without_bot(guild_id)
            self._in_use[guild_id] = True

    @Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        await self._services.privacy.note_presence(guild.id, present=True)
        await self.check_games_channels([guild])

    @Cog.listener()
    async def on_ready(self) -> None:
        await self.check_games_channels(self._client.guilds)

    @Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await self._runtime.end_all_in(guild.id, why="the bot was removed from its server")
        await self._services.privacy.note_presence(guild.id, present=False)

    @Cog.listener()
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await self._runtime.end_all_in(channel.guild.id, channel.id, why="its channel was deleted")
        await self.check_games_channels([channel.guild])

    @Cog.listener()
    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        await self._runtime.end_all_in(event.guild_id, event.thread_id, why="its thread was deleted")

    async def check_games_channels(self, guilds: Iterable[discord.Guild]) -> None:
        # A server that is unavailable for now lists no channels.
        channels = {guild.id: {channel.id for channel in guild.channels} for guild in guilds if guild.channels}
        await self._services.servers.clear_lost_games_channels(channels)
