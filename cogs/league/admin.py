"""`/war-admin league`, and what a manager can end."""

from functools import partial

import discord
from discord import app_commands

from bot.core import Member
from bot.features.league.model.schedule import LeagueSchedule
from bot.features.league.service.leagues import LeagueService
from bot.features.league.ui.admin import confirm_cancel_frame, settings_frame
from bot.features.league.ui.buttons import LeagueButton
from bot.live.runtime import Runtime
from bot.ui.controls import Control
from cogs.common.call import Call
from cogs.common.cog import Handlers
from cogs.common.schedules import SCHEDULE_DESCRIPTIONS, ScheduleCog, Time, Zone


class LeagueCommand(ScheduleCog):
    def __init__(self, runtime: Runtime) -> None:
        super().__init__(runtime)
        self._leagues = LeagueService(runtime.services)

    def handlers(self) -> Handlers:
        return {LeagueButton.ASK_CANCEL: self.ask_to_cancel, LeagueButton.CANCEL: self.cancel}

    async def removal_warning(self, call: Call, member: Member) -> str | None:
        _, guild_id = call.words, call.caller.guild_id
        involved = await self._leagues.involves(guild_id, member.id)
        return _("This also takes them out of the league.") if involved else None

    async def before_removal(self, member_id: int, guild_id: int) -> None:
        await self._leagues.put_out(guild_id, member_id)

    @app_commands.command(description="Show or set a league: one card a day, for 15 days")
    @app_commands.describe(time="When each day's round is revealed, such as 18:00", **SCHEDULE_DESCRIPTIONS)
    @app_commands.autocomplete(zone=ScheduleCog.suggest_zones)
    async def league(
        self,
        interaction: discord.Interaction,
        channel: discord.TextChannel | None = None,
        time: Time | None = None,
        zone: Zone | None = None,
        role: discord.Role | None = None,
        enabled: bool | None = None,
    ) -> None:
        call = Call.of(interaction)
        league = await self._leagues.league(call.caller.guild_id)
        await self.configure(call, LeagueSchedule, partial(settings_frame, league))

    async def ask_to_cancel(self, call: Call, control: Control) -> None:
        call.require_manager()
        await call.show(confirm_cancel_frame(control.subject, call.words))

    async def cancel(self, call: Call, control: Control) -> None:
        _ = call.words
        call.require_manager()
        await self._leagues.cancel(call.caller.guild_id, control.subject)
        await call.show(_("This league is cancelled. The duels that were still going have no result."))
