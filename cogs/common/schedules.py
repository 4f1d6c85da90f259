"""What the commands that set a schedule share."""

import asyncio
from collections.abc import Callable
from functools import partial

import discord
from discord import app_commands

from bot.live.schedules import is_usable, missing_permissions
from bot.servers.refusal import ServerReason, ServerRefusal
from bot.servers.schedule import Schedule, read_minute
from bot.servers.state import Server
from bot.service import Services
from bot.store.schedules import S
from bot.ui.frame import Frame
from bot.ui.refusals.calls import BotLacks, CallReason, CallRefusal
from bot.ui.schedules import Listed, PingProblem
from bot.ui.zones import read_zone, suggestions
from cogs.common.call import Call
from cogs.common.cog import Cog
from cogs.common.options import choices
from cogs.common.places import sees

SCHEDULE_DESCRIPTIONS = {
    "channel": "In which channel. Here, if you name none",
    "zone": "The server's time zone. Type your country, and choose from the list",
    "role": "A role to ping. The everyone role means no ping",
    "enabled": "Switch it off, or on again",
}
Time = app_commands.Range[str, 1, 20]
Zone = app_commands.Range[str, 1, 100]


class ScheduleCog(Cog):
    """Its command has the options `channel`, `time`, `zone`, `role` and `enabled`, which `configure` reads."""

    for_managers = True

    async def suggest_zones(self, interaction: discord.Interaction, typed: str) -> list[app_commands.Choice[str]]:
        # The first search in a language reads hundreds of files.
        return choices(await asyncio.to_thread(suggestions, typed, interaction.locale.value, self._runtime.clock.now()))

    async def configure(self, call: Call, kind: type[S], frame: Callable[..., Frame], **own: object) -> None:
        """`own` has the kind's other fields, with None for those that were not given."""
        guild, changes = call.managed_server(), await self._changes(call, own)
        setting = await self._services.schedules.configure(
            kind, call.caller, changes, partial(self._check_channel, call, kind)
        )
        schedule, server = setting.schedule, await self._services.servers.get(guild.id)
        ping = ping_problem(schedule, guild)
        await call.whisper(frame(setting, call.words, can_post=can_post(schedule, server, guild), ping=ping))

    async def _changes(self, call: Call, own: dict[str, object]) -> dict[str, object]:
        """What was given, by the names of the schedule's fields."""
        options, locale, now = call.interaction.namespace, call.interaction.locale.value, self._runtime.clock.now()
        given = own | {
            "channel_id": options.channel and options.channel.id,
            "minute": options.time and read_minute(options.time),
            "zone": options.zone and await asyncio.to_thread(read_zone, options.zone, locale, now),
            "enabled": options.enabled,
        }
        changes: dict[str, object] = {name: value for name, value in given.items() if value is not None}
        if role := options.role:
            if not (role.is_default() or role.mentionable or call.interaction.permissions.mention_everyone):
                raise ServerRefusal(ServerReason.MAY_NOT_PING)
            changes["role_id"] = None if role.is_default() else role.id
        return changes

    def _check_channel(self, call: Call, kind: type[Schedule], server: Server, channel_id: int) -> None:
        """A thread will not do, since it is archived within a week."""
        channel = call.interaction.client.get_channel(channel_id)
        if not isinstance(channel, discord.abc.GuildChannel) or not sees(call.interaction, channel_id):
            raise CallRefusal(CallReason.NO_WEEKLY_CHANNEL)
        if missing := missing_permissions(channel):
            raise CallRefusal(BotLacks(missing))
        if kind.NEEDS_GAMES_CHANNEL:
            server.require_games_channel(channel_id)


async def listed_schedules(services: Services, server: Server, guild: discord.Guild | None) -> list[Listed]:
    """Every kind of schedule, set or not. `guild` is None where the bot is not in the server."""
    return [
        Listed(services.hooks.schedules[kind], each, bool(each and guild and can_post(each, server, guild)))
        for kind, each in (await services.schedules.all_of(server.guild_id)).items()
    ]


def can_post(schedule: Schedule, server: Server, guild: discord.Guild) -> bool:
    allowed = server.allows(schedule.channel_id) or not schedule.NEEDS_GAMES_CHANNEL
    return allowed and is_usable(guild.get_channel(schedule.channel_id))


def ping_problem(schedule: Schedule, guild: discord.Guild) -> PingProblem | None:
    if not schedule.role_id:
        return None
    if not (role := guild.get_role(schedule.role_id)):
        return PingProblem.DELETED
    channel = guild.get_channel(schedule.channel_id)
    can_ping = role.mentionable or not channel or channel.permissions_for(guild.me).mention_everyone
    return None if can_ping else PingProblem.NOT_MENTIONABLE
