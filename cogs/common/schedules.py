"""What the commands that set a schedule share."""

import asyncio
from typing import NamedTuple

import discord
from discord import app_commands

from bot.clock import Clock
from bot.live.schedules import missing_permissions
from bot.servers.refusal import ServerReason, ServerRefusal
from bot.servers.schedule import Schedule, read_minute
from bot.ui.refusals.calls import BotLacks, CallReason, CallRefusal
from bot.ui.schedules import PingProblem
from bot.ui.zones import read_zone, suggestions
from cogs.common.call import Call
from cogs.common.options import choices
from cogs.common.visibility import sees

SCHEDULE_DESCRIPTIONS = {
    "zone": "The server's time zone. Type your country, and choose from the list",
    "role": "A role to ping. The everyone role means no ping",
    "enabled": "Switch it off, or on again",
}
Time = app_commands.Range[str, 1, 20]
Zone = app_commands.Range[str, 1, 100]


class Options(NamedTuple):
    """The options that every schedule's command has."""

    channel: discord.TextChannel | None
    time: str | None
    zone: str | None
    role: discord.Role | None
    enabled: bool | None


async def zone_choices(interaction: discord.Interaction, typed: str, clock: Clock) -> list[app_commands.Choice[str]]:
    # The first search in a language reads hundreds of files.
    return choices(await asyncio.to_thread(suggestions, typed, interaction.locale.value, clock.now()))


async def given_changes(call: Call, clock: Clock, options: Options, **own: object) -> dict[str, object]:
    """What was given, by the names of the schedule's fields."""
    interaction, (channel, time, zone, role, enabled) = call.interaction, options
    given = own | {
        "channel_id": channel and channel.id,
        "minute": time and read_minute(time),
        "zone": zone and await asyncio.to_thread(read_zone, zone, interaction.locale.value, clock.now()),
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
    if missing := missing_permissions(channel):
        raise CallRefusal(BotLacks(missing))
