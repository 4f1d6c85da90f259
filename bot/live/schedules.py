"""The deadline of a server's schedule: whether it is still wanted, and how long it is retried."""

import logging
from abc import ABC, abstractmethod
from typing import Generic, TypeGuard

import discord

from bot.live.runtime import Runtime
from bot.locales import Words, words
from bot.servers.schedule import WAIT_SECONDS
from bot.service.scheduler import Due
from bot.store.schedules import S

log = logging.getLogger(__name__)

POSTING_PERMISSIONS = ("view_channel", "send_messages", "embed_links")
RETRY_SECONDS = 60


class ScheduledAction(ABC, Generic[S]):
    def __init__(self, kind: type[S], runtime: Runtime) -> None:
        self._kind = kind
        self._runtime = runtime
        self._services = runtime.services

    @abstractmethod
    async def _attempt(self, schedule: S, channel: discord.abc.GuildChannel) -> bool:
        """Run the action and move the schedule on. Returns False to ask for a retry."""

    async def on_deadline(self, due: Due) -> float | None:
        """Whatever is in the way, retry each minute for up to `WAIT_SECONDS`."""
        schedule, now = await self._services.schedules.get(self._kind, due.subject), self._runtime.clock.now()
        if not schedule or not schedule.running or schedule.next_at > now:
            return schedule.due_at if schedule else None
        in_time = schedule.next_at > schedule.missed_until(now)
        channel = self._runtime.client.get_channel(schedule.channel_id)
        if in_time and is_usable(channel) and await self._attempt(schedule, channel):
            return None
        if in_time and min(due.up_seconds, due.late_seconds) < WAIT_SECONDS:
            return now + RETRY_SECONDS
        was_down = not in_time and due.up_seconds < due.late_seconds
        await self._skip(schedule, "the bot was down" if was_down else f"channel {schedule.channel_id} was not free")
        return None

    async def _skip(self, schedule: S, why: str) -> None:
        log.warning("server %d: its %s is skipped this time: %s", schedule.guild_id, schedule.NAME, why)
        await self._services.schedules.skip(schedule)

    async def _words(self, schedule: S) -> Words:
        return words((await self._services.servers.get(schedule.guild_id)).table_language(schedule.language))


def missing_permissions(channel: discord.abc.GuildChannel) -> list[str]:
    """The permissions that keep the bot from posting there."""
    permissions = channel.permissions_for(channel.guild.me)
    return [name for name in POSTING_PERMISSIONS if not getattr(permissions, name)]


def is_usable(channel: object) -> TypeGuard[discord.abc.GuildChannel]:
    return isinstance(channel, discord.abc.GuildChannel) and not missing_permissions(channel)
