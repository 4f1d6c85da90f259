"""`/war-admin cup-night`."""

import discord
from discord import app_commands

from bot.features.cups.model.format import MODERATORS_MINUTES
from bot.features.cups.model.night import CupNight
from bot.features.cups.ui.night import cup_night_frame
from bot.live.schedules import is_usable
from bot.servers.state import Server
from cogs.common.call import Call
from cogs.common.cog import Cog
from cogs.common.options import choices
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
from cogs.cups.options import CUP_LABELS

WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")


class CupNightCommand(Cog):
    for_managers = True

    @app_commands.command(name="cup-night", description="Show or set a cup that opens every week")
    @app_commands.describe(
        channel="In which channel. Here, if you name none",
        weekday="On which day",
        time="When its sign-up opens, such as 19:30",
        preset="Which game is played",
        minutes="How long the sign-up lasts. The default is 5",
        **SCHEDULE_DESCRIPTIONS,
    )
    @app_commands.choices(weekday=choices({day.lower(): day for day in WEEKDAYS}), preset=choices(CUP_LABELS))
    async def cup_night(
        self,
        interaction: discord.Interaction,
        channel: discord.TextChannel | None = None,
        weekday: str | None = None,
        time: Time | None = None,
        zone: Zone | None = None,
        preset: str | None = None,
        role: discord.Role | None = None,
        minutes: app_commands.Range[int, 1, MODERATORS_MINUTES] | None = None,
        enabled: bool | None = None,
    ) -> None:
        call = Call.of(interaction)
        guild, options = call.managed_server(), Options(channel, time, zone, role, enabled)
        day = weekday and WEEKDAYS.index(weekday.capitalize())

        def require_games_room(server: Server, channel_id: int) -> None:
            require_room(call, channel_id)
            server.require_games_channel(channel_id)

        changes = await given_changes(call, self._runtime.clock, options, weekday=day, preset=preset, minutes=minutes)
        setting = await self._services.schedules.configure(CupNight, call.caller, changes, require_games_room)
        night, server = setting.schedule, await self._services.servers.get(guild.id)
        can_post = is_usable(guild.get_channel(night.channel_id)) and server.allows(night.channel_id)
        await call.whisper(cup_night_frame(setting, call.words, can_post=can_post, ping=ping_problem(night, guild)))

    @cup_night.autocomplete("zone")
    async def suggest_zones(self, interaction: discord.Interaction, typed: str) -> list[app_commands.Choice[str]]:
        return await zone_choices(interaction, typed, self._runtime.clock)
