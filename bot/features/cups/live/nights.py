"""What a weekly cup does at its deadlines."""

import logging

import discord

from bot.core import Refusal
from bot.features.cups.live.runner import CupRunner
from bot.features.cups.model.night import CupNight
from bot.features.cups.service.nights import CupNightService
from bot.features.cups.ui.night import cup_night_paused
from bot.live.runtime import Runtime
from bot.live.schedules import ScheduledAction
from bot.service.scheduler import Due
from bot.ui.frame import Frame

log = logging.getLogger(__name__)


class CupNights(ScheduledAction[CupNight]):
    def __init__(self, runtime: Runtime) -> None:
        super().__init__(CupNight, runtime)
        self._nights = CupNightService(runtime.services)

    async def _attempt(self, night: CupNight, channel: discord.abc.GuildChannel) -> bool:
        may_attach = channel.permissions_for(channel.guild.me).attach_files
        role = channel.guild.get_role(night.role_id or 0)
        try:
            saved = await self._nights.open(night, may_attach=may_attach, pings=role is not None)
        except Refusal:
            return False
        if saved:
            self._runtime.ensure(CupRunner, saved)
        return saved is not None

    async def count(self, due: Due) -> None:
        if (night := await self._nights.count(due.subject)) and night.paused:
            log.info("server %d: its cup night is paused", night.guild_id)
            frame = Frame(content=cup_night_paused(await self._words(night)))
            self._runtime.routes.post_in_background(night.channel_id, frame, key=f"{night.next_cup_id}:paused")
