"""Servers, channels, the gateway and the database, which come and go."""

from collections.abc import Iterable

import discord
from cachetools import TTLCache

from bot.live.runtime import Runtime
from bot.core.place import DAY_SECONDS
from cogs.common.cog import Cog
from cogs.common.installs import bot_is_in_server, is_personal

REMEMBERED_SERVERS = 10_000


class Presence(Cog):
    def __init__(self, client: discord.AutoShardedClient, runtime: Runtime) -> None:
        self._in_use: TTLCache[int, bool] = TTLCache(REMEMBERED_SERVERS, DAY_SECONDS)
        self._client = client
        self._runtime = runtime
        self._servers = runtime.services.servers
        self._privacy = runtime.services.privacy
        self._uptime = runtime.services.uptime

    @Cog.listener("on_shard_ready")
    @Cog.listener("on_shard_resumed")
    async def shard_connected(self, shard_id: int) -> None:
        # A shard that was lost while its servers came in is still announced as ready.
        if (shard := self._client.get_shard(shard_id)) and not shard.is_closed():
            self._uptime.note(shard.shard_count or 1, shard_id, connected=True)

    @Cog.listener()
    async def on_shard_disconnect(self, shard_id: int) -> None:
        self._uptime.note(self._client.shard_count or 1, shard_id, connected=False)

    @Cog.listener()
    async def on_failed_save(self) -> None:
        """The dispatcher sends this when it turns a member away for want of the database."""
        self._uptime.note_failed_save()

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
        await self._runtime.lose("the bot was removed from its server", guild.id)
        await self._privacy.note_presence(guild.id, present=False)

    @Cog.listener()
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await self._runtime.lose("its channel was deleted", channel.guild.id, channel.id)
        await self.check_games_channels([channel.guild])

    @Cog.listener()
    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        await self._runtime.lose("its thread was deleted", event.guild_id, event.thread_id)

    async def check_games_channels(self, guilds: Iterable[discord.Guild]) -> None:
        # A server that is unavailable for now lists no channels.
        channels = {guild.id: {channel.id for channel in guild.channels} for guild in guilds if guild.channels}
        await self._servers.clear_lost_games_channels(channels)
