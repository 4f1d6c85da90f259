"""`/war-admin daily`."""

import discord
from discord import app_commands

from bot.features.puzzles.model.daily_post import DailyPost
from bot.features.puzzles.ui.daily_post import daily_post_frame
from cogs.common.call import Call
from cogs.common.schedules import SCHEDULE_DESCRIPTIONS, ScheduleCog, Time, Zone


class DailyPostCommand(ScheduleCog):
    @app_commands.command(description="Show or set a post of the daily puzzle")
    @app_commands.describe(time="When it is posted, such as 9:00", **SCHEDULE_DESCRIPTIONS)
    @app_commands.autocomplete(zone=ScheduleCog.suggest_zones)
    async def daily(
        self,
        interaction: discord.Interaction,
        channel: discord.TextChannel | None = None,
        time: Time | None = None,
        zone: Zone | None = None,
        role: discord.Role | None = None,
        enabled: bool | None = None,
    ) -> None:
        await self.configure(Call.of(interaction), DailyPost, daily_post_frame)
