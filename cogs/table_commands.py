"""The commands that act on whatever holds their channel, which is usually a table."""

import discord
from discord import app_commands

from bot.match.refusal import MatchReason, MatchRefusal
from cogs.common.call import Call
from cogs.common.cog import ChannelHolder, Cog
from cogs.common.holders import holder_for


class TableCommands(Cog):
    @app_commands.command(description="Take a seat at this channel's table")
    async def join(self, interaction: discord.Interaction) -> None:
        await (await self.holder(call := Call.of(interaction))).join(call)

    @app_commands.command(description="Leave the lobby, or let your cards play on without you")
    async def leave(self, interaction: discord.Interaction) -> None:
        await (await self.holder(call := Call.of(interaction))).leave(call)

    @app_commands.command(description="Deal the cards and begin")
    async def deal(self, interaction: discord.Interaction) -> None:
        await (await self.holder(call := Call.of(interaction))).start(call)

    @app_commands.command(description="Cancel the lobby, or ask to skip to the end of the match")
    async def stop(self, interaction: discord.Interaction) -> None:
        await (await self.holder(call := Call.of(interaction))).stop(call)

    @app_commands.command(description="Bring the table to the bottom of the channel")
    async def table(self, interaction: discord.Interaction) -> None:
        holder = await self.holder(call := Call.of(interaction))
        call.require_room_for_table()
        call.disruptions.use(call.caller)
        await holder.move(call)

    async def holder(self, call: Call) -> ChannelHolder:
        if not (holder := await holder_for(call, self._runtime, self.all_cogs)):
            raise MatchRefusal(MatchReason.NO_TABLE)
        return holder
