"""What a weekly cup does at its deadlines."""

import logging

import discord

from bot.live.runtime import Runtime
from bot.live.schedules import ScheduledAction
from bot.refusal import Refusal
from bot.features.cups.model.night import CupNight
from bot.service.scheduler import Due
from bot.store.deadlines import DeadlineKind
from bot.ui.frame import Frame
from bot.ui.schedules import cup_night_paused

log = logging.getLogger(__name__)


class CupNights(ScheduledAction[CupNight]):
    def __init__(self, client: discord.Client, runtime: Runtime) -> None:
        super().__init__(CupNight, client, runtime)
        self._services.scheduler.actions[DeadlineKind.CUP_NIGHT_COUNT] = self._count

    async def _attempt(self, night: CupNight, channel: discord.abc.GuildChannel) -> bool:
        may_attach = channel.permissions_for(channel.guild.me).attach_files
        role = channel.guild.get_role(night.role_id or 0)
        try:
            saved = await self._services.cup_nights.open(night, may_attach=may_attach, pings=role is not None)
        except Refusal:
            return False
        if saved:
            self._runtime.ensure_cup_runner(saved)
        return saved is not None

    async def _count(self, due: Due) -> None:
        if (night := await self._services.cup_nights.count(due.subject)) and night.paused:
            log.info("server %d: its cup night is paused", night.guild_id)
            frame = Frame(content=cup_night_paused(await self._words(night)))
            self._runtime.routes.tell(night.channel_id, frame, key=f"{night.next_cup_id}:paused")
