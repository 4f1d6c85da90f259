"""`/war-admin cup-night`."""

import discord
from discord import app_commands

from bot.features.cups.model.format import MODERATORS_MINUTES
from bot.features.cups.model.night import CupNight
from bot.features.cups.ui.night import cup_night_frame
from cogs.common.call import Call
from cogs.common.options import choices
from cogs.common.schedules import SCHEDULE_DESCRIPTIONS, ScheduleCog, Time, Zone
from cogs.cups.options import CUP_LABELS

WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")


class CupNightCommand(ScheduleCog):
    @app_commands.command(name="cup-night", description="Show or set a cup that opens every week")
    @app_commands.describe(
        weekday="On which day",
        time="When its sign-up opens, such as 19:30",
        preset="Which game is played",
        minutes="How long the sign-up lasts. The default is 5",
        **SCHEDULE_DESCRIPTIONS,
    )
    @app_commands.choices(weekday=choices({day.lower(): day for day in WEEKDAYS}), preset=choices(CUP_LABELS))
    @app_commands.autocomplete(zone=ScheduleCog.suggest_zones)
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
        day = weekday and WEEKDAYS.index(weekday.capitalize())
        call = Call.of(interaction)
        await self.configure(call, CupNight, cup_night_frame, weekday=day, preset=preset, minutes=minutes)
