"""Servers and channels that come and go."""

from collections.abc import Iterable

import discord

from cogs.desk import Cog


class Presence(Cog):
    @Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        await self.services.privacy.note_presence(guild.id, present=True)
        await self.check_games_channels([guild])

    @Cog.listener()
    async def on_ready(self) -> None:
        await self.check_games_channels(self.desk.line.client.guilds)

    @Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await self.tables.lose("the bot was removed from its server", guild.id)
        await self.services.privacy.note_presence(guild.id, present=False)

    @Cog.listener()
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await self.tables.lose("its channel was deleted", channel.guild.id, channel.id)
        await self.check_games_channels([channel.guild])

    @Cog.listener()
    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        await self.tables.lose("its thread was deleted", event.guild_id, event.thread_id)

    async def check_games_channels(self, guilds: Iterable[discord.Guild]) -> None:
        # A server that is unavailable for now lists no channels.
        channels = {guild.id: {channel.id for channel in guild.channels} for guild in guilds if guild.channels}
        await self.services.servers.clear_lost_games_channels(channels)
