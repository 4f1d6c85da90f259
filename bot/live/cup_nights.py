"""Opening the weekly cups that are due."""

import logging
from dataclasses import replace

import discord

from bot.bugs import report_bug
from bot.clock import Clock
from bot.delivery.routes import Routes
from bot.live.cups import Cups
from bot.locales import words
from bot.refusal import Refusal
from bot.servers.cup_night import WAIT_SECONDS, CupNight
from bot.service.cup_nights import CupNightService
from bot.service.servers import ServerService
from bot.settings import Shards
from bot.store.database import Unavailable
from bot.ui.cup.settings import paused
from bot.ui.frame import Frame

log = logging.getLogger(__name__)

TABLE_PERMISSIONS = ("view_channel", "send_messages", "embed_links")


class CupNights:
    def __init__(
        self,
        client: discord.Client,
        service: CupNightService,
        servers: ServerService,
        cups: Cups,
        routes: Routes,
        clock: Clock,
    ) -> None:
        self._client = client
        self._service = service
        self._servers = servers
        self._cups = cups
        self._routes = routes
        self._clock = clock

    async def tend(self, shards: Shards) -> None:
        for night in await self._service.pending(shards):
            try:
                await (self._count(night, night.last_cup_id) if night.last_cup_id else self._open(night))
            except Unavailable:
                raise
            except Exception as error:
                report_bug(f"the cup night of server {night.guild_id}", error)

    async def _open(self, night: CupNight) -> None:
        """Whatever is in the way, this comes round again each minute until the wait is over."""
        if self._clock.now() > night.next_at + WAIT_SECONDS:
            log.warning("server %d: this week's cup could not open in channel %d", night.guild_id, night.channel_id)
            await self._service.move_on(night)
            return
        channel = self._client.get_channel(night.channel_id)
        if not isinstance(channel, discord.abc.GuildChannel) or lacking(channel):
            return
        inviting = night if channel.guild.get_role(night.role_id or 0) else replace(night, role_id=None)
        may_attach = channel.permissions_for(channel.guild.me).attach_files
        try:
            saved = await self._service.open(inviting, may_attach=may_attach)
        except Refusal:
            return
        self._cups.open(saved)
        await self._service.move_on(night)

    async def _count(self, night: CupNight, cup_id: int) -> None:
        if (after := await self._service.count(night, cup_id)) and after.paused:
            log.info("server %d: its cup night is paused", night.guild_id)
            _ = words((await self._servers.get(night.guild_id)).table_language(night.language))
            self._routes.tell(night.channel_id, Frame(content=paused(_)), key=f"{cup_id}:paused")


def lacking(channel: discord.abc.GuildChannel) -> list[str]:
    """The permissions that keep the bot from opening a cup there."""
    permissions = channel.permissions_for(channel.guild.me)
    return [name for name in TABLE_PERMISSIONS if not getattr(permissions, name)]
