"""`/war-admin cup-night` and `daily`."""

import asyncio
from typing import NamedTuple

import discord
from discord import app_commands

from bot.clock import Clock
from bot.features.cups.model.format import MODERATORS_MINUTES
from bot.live.schedules import is_usable, lacking
from bot.features.cups.model.night import CupNight
from bot.features.puzzles.model.daily_post import DailyPost
from bot.servers.refusal import ServerReason, ServerRefusal
from bot.servers.schedule import Schedule, read_minute
from bot.servers.state import Server
from bot.service.schedules import ScheduleService
from bot.service.servers import ServerService
from bot.ui.refusals.calls import BotLacks, CallReason, CallRefusal
from bot.ui.schedules import PingProblem, cup_night_frame, daily_post_frame
from bot.ui.zones import read_zone, suggestions
from cogs.common.call import Call
from cogs.common.cog import Cog
from cogs.common.options import CUP_LABELS, choices
from cogs.common.visibility import sees

WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
DESCRIPTIONS = {
    "zone": "The server's time zone. Type your country, and choose from the list",
    "role": "A role to ping. The everyone role means no ping",
    "enabled": "Switch it off, or on again",
}
Time = app_commands.Range[str, 1, 20]
Zone = app_commands.Range[str, 1, 100]


class Options(NamedTuple):
    """Those that both commands have."""

    channel: discord.TextChannel | None
    time: str | None
    zone: str | None
    role: discord.Role | None
    enabled: bool | None


class Schedules(Cog):
    for_managers = True

    def __init__(self, schedules: ScheduleService, servers: ServerService, clock: Clock) -> None:
        self._schedules = schedules
        self._servers = servers
        self._clock = clock

    @app_commands.command(name="cup-night", description="Show or set a cup that opens every week")
    @app_commands.describe(
        channel="In which channel. Here, if you name none",
        weekday="On which day",
        time="When its sign-up opens, such as 19:30",
        preset="Which game is played",
        minutes="How long the sign-up lasts. The default is 5",
        **DESCRIPTIONS,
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

        changes = await self._changes(call, options, weekday=day, preset=preset, minutes=minutes)
        setting = await self._schedules.configure(CupNight, call.caller, changes, require_games_room)
        night, server = setting.schedule, await self._servers.get(guild.id)
        can_post = is_usable(guild.get_channel(night.channel_id)) and server.allows(night.channel_id)
        await call.whisper(cup_night_frame(setting, call.words, can_post=can_post, ping=ping_problem(night, guild)))

    @app_commands.command(description="Show or set a post of the daily puzzle")
    @app_commands.describe(
        channel="In which channel. Here, if you name none", time="When it is posted, such as 9:00", **DESCRIPTIONS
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
        changes = await self._changes(call, Options(channel, time, zone, role, enabled))
        setting = await self._schedules.configure(
            DailyPost, call.caller, changes, lambda _server, channel_id: require_room(call, channel_id)
        )
        post = setting.schedule
        can_post = is_usable(guild.get_channel(post.channel_id))
        await call.whisper(daily_post_frame(setting, call.words, can_post=can_post, ping=ping_problem(post, guild)))

    @cup_night.autocomplete("zone")
    @daily.autocomplete("zone")
    async def suggest_zones(self, interaction: discord.Interaction, typed: str) -> list[app_commands.Choice[str]]:
        # The first search in a language reads hundreds of files.
        return choices(await asyncio.to_thread(suggestions, typed, interaction.locale.value, self._clock.now()))

    async def _changes(self, call: Call, options: Options, **own: object) -> dict[str, object]:
        """What was given, by the names of the schedule's fields."""
        interaction, (channel, time, zone, role, enabled) = call.interaction, options
        given = own | {
            "channel_id": channel and channel.id,
            "minute": time and read_minute(time),
            "zone": zone and await asyncio.to_thread(read_zone, zone, interaction.locale.value, self._clock.now()),
            "enabled": enabled,
        }
        changes: dict[str, object] = {name: value for name, value in given.items() if value is not None}
        if role:
            if not (role.is_default() or role.mentionable or interaction.permissions.mention_everyone):
                raise ServerRefusal(ServerReason.MAY_NOT_PING)
            changes["role_id"] = None if role.is_default() else role.id
        return changes


def ping_problem(schedule: Schedule, guild: discord.Guild) -> PingProblem | None:
    if not schedule.role_id:
        return None
    if not (role := guild.get_role(schedule.role_id)):
        return PingProblem.DELETED
    channel = guild.get_channel(schedule.channel_id)
    can_ping = role.mentionable or not channel or channel.permissions_for(guild.me).mention_everyone
    return None if can_ping else PingProblem.NOT_MENTIONABLE


def require_room(call: Call, channel_id: int) -> None:
    """A thread will not do, since it is archived within a week."""
    channel = call.interaction.client.get_channel(channel_id)
    if not isinstance(channel, discord.abc.GuildChannel) or not sees(call.interaction, channel_id):
        raise CallRefusal(CallReason.NO_WEEKLY_CHANNEL)
    if missing := lacking(channel):
        raise CallRefusal(BotLacks(missing))
