"""`/war-admin daily`."""

import discord
from discord import app_commands

from bot.features.puzzles.model.daily_post import DailyPost
from bot.features.puzzles.ui.daily_post import daily_post_frame
from bot.live.schedules import is_usable
from cogs.common.call import Call
from cogs.common.cog import Cog
from cogs.common.schedules import (
    SCHEDULE_DESCRIPTIONS,
    Options,
    Time,
    Zone,
    given_changes,
    ping_problem,
    require_room,
    zone_choices,
)


class DailyPostCommand(Cog):
    for_managers = True

    @app_commands.command(description="Show or set a post of the daily puzzle")
    @app_commands.describe(
        channel="In which channel. Here, if you name none",
        time="When it is posted, such as 9:00",
        **SCHEDULE_DESCRIPTIONS,
    )
    async def daily(
        self,
        interaction: discord.Interaction,
        channel: discord.TextChannel | None = None,
        time: Time | None = None,
        zone: Zone | None = None,
        role: discord.Role | None = None,
        enabled: bool | None = None,
    ) -> None:
        call = Call.of(interaction)
        guild = call.managed_server()
        changes = await given_changes(call, self._runtime.clock, Options(channel, time, zone, role, enabled))
        setting = await self._services.schedules.configure(
            DailyPost, call.caller, changes, lambda _server, channel_id: require_room(call, channel_id)
        )
        post = setting.schedule
        can_post = is_usable(guild.get_channel(post.channel_id))
        await call.whisper(daily_post_frame(setting, call.words, can_post=can_post, ping=ping_problem(post, guild)))

    @daily.autocomplete("zone")
    async def suggest_zones(self, interaction: discord.Interaction, typed: str) -> list[app_commands.Choice[str]]:
        return await zone_choices(interaction, typed, self._runtime.clock)
