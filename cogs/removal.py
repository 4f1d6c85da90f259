"""`/war-admin remove` and `/war-admin excluded`: deleting a member's results, excluding them, and undoing that."""

import discord
from discord import app_commands

from bot.boards.refusal import BoardReason, BoardRefusal
from bot.ui.controls import Action, Control
from bot.ui.frame import Frame
from bot.ui.removal import deleted_frame, excluded_frame, excluded_list_frame, readmitted, removal_frame
from cogs.common.call import Call, as_member
from cogs.common.cog import Cog, Handlers


class Removal(Cog):
    for_managers = True

    def handlers(self) -> Handlers:
        return {
            Action.REMOVE: self.delete_results,
            Action.EXCLUDE: self.exclude,
            Action.READMIT: self.readmit,
            Action.READMIT_LISTED: self.readmit_listed,
            Action.EXCLUDED_PAGE: self.turn_page,
        }

    @app_commands.command(description="Take a member off this server's leaderboards")
    @app_commands.describe(member="Whose results to remove")
    async def remove(self, interaction: discord.Interaction, member: discord.User) -> None:
        call = Call.of(interaction)
        call.require_manager()
        if member.bot:
            raise BoardRefusal(BoardReason.BOTS_HAVE_NO_STATS)
        boards, guild_id, named = self._services.boards, call.caller.guild_id, as_member(member)
        profile = await boards.profile(guild_id, named, call.caller.member)
        fields = [field for cog in self.all_cogs if (field := await cog.removal_field(call, profile))]
        warnings = [text for cog in self.all_cogs if (text := await cog.removal_warning(call, named))]
        await call.whisper(removal_frame(await boards.member_results(guild_id, named), fields, warnings, call.words))

    async def delete_results(self, call: Call, control: Control) -> None:
        call.require_manager()
        servers, guild_id, member_id = self._services.servers, call.caller.guild_id, control.subject
        await self._end_entries(member_id, guild_id)
        await servers.take_off_boards(guild_id, member_id)
        await call.show(deleted_frame(call.words, excluded=await servers.is_excluded(guild_id, member_id)))
        await self._take_back_rewards(member_id, guild_id)

    async def exclude(self, call: Call, control: Control) -> None:
        call.require_manager()
        guild_id, member_id = call.caller.guild_id, control.subject
        # Before, so that a crash leaves no excluded member in a competition. Again after, in case they just entered.
        await self._end_entries(member_id, guild_id)
        await self._services.servers.exclude(guild_id, member_id)
        await self._end_entries(member_id, guild_id)
        await call.show(excluded_frame(member_id, call.words))
        await self._take_back_rewards(member_id, guild_id)

    async def readmit(self, call: Call, control: Control) -> None:
        await self._lift_exclusion(call, control.subject)
        await call.show(readmitted(control.subject, call.words))

    @app_commands.command(description="List the members who are excluded from this server's leaderboards")
    async def excluded(self, interaction: discord.Interaction) -> None:
        call = Call.of(interaction)
        await call.whisper(await self._list(call, 1))

    async def turn_page(self, call: Call, control: Control) -> None:
        await call.show(await self._list(call, control.subject))

    async def readmit_listed(self, call: Call, control: Control) -> None:
        await self._lift_exclusion(call, member_id := call.chosen_id())
        await call.show(await self._list(call, control.subject, news=readmitted(member_id, call.words)))

    async def _list(self, call: Call, number: int, *, news: str | None = None) -> Frame:
        call.require_manager()
        page = await self._services.boards.excluded_page(call.caller.guild_id, number)
        return excluded_list_frame(page, call.words, news=news)

    async def _lift_exclusion(self, call: Call, member_id: int) -> None:
        call.require_manager()
        await self._services.servers.lift_exclusion(call.caller.guild_id, member_id)

    async def _end_entries(self, member_id: int, guild_id: int) -> None:
        for cog in self.all_cogs:
            await cog.before_removal(member_id, guild_id)

    async def _take_back_rewards(self, member_id: int, guild_id: int) -> None:
        for cog in self.all_cogs:
            await cog.take_back_rewards(member_id, guild_id)
