"""Servers and channels that come and go."""

import discord

from cogs.desk import Cog


class Presence(Cog):
    @Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        await self.services.privacy.note_presence(guild.id, present=True)

    @Cog.listener()
    async def on_guild_available(self, guild: discord.Guild) -> None:
        # The games channel may have been deleted while the bot was down.
        await self.services.servers.keep_games_channel(guild.id, {channel.id for channel in guild.channels})

    @Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await self.tables.lose("the bot was removed from its server", guild.id)
        await self.services.privacy.note_presence(guild.id, present=False)

    @Cog.listener()
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await self.tables.lose("its channel was deleted", channel.guild.id, channel.id)
        await self.on_guild_available(channel.guild)

    @Cog.listener()
    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        await self.tables.lose("its thread was deleted", event.guild_id, event.thread_id)
