"""`/war watch`: the list of what is live, and mirrors."""

from typing import ClassVar

import discord
from discord import app_commands

from bot.features.mirrors.live import MirrorWorker
from bot.features.mirrors.model import HiddenChannel, MirrorReason, MirrorRefusal, NothingToWatch
from bot.features.mirrors.service import MirrorService
from bot.features.mirrors.ui import MirrorButton, explain
from bot.live.runtime import Runtime
from bot.ui.controls import Action, Control, watch_button
from bot.ui.frame import Frame
from bot.ui.home import Offer
from bot.ui.live_list import live_frame
from bot.ui.refusals import Explainers
from cogs.common.call import Call
from cogs.common.cog import Cog, Handlers
from cogs.common.places import IN_SERVERS, is_private_thread, sees
from cogs.common.presses import pick_offer, refuse_copy

Channel = discord.TextChannel | discord.VoiceChannel | discord.StageChannel | discord.Thread


class Mirrors(Cog):
    explainers: ClassVar[Explainers] = {MirrorRefusal: explain}

    def __init__(self, runtime: Runtime) -> None:
        super().__init__(runtime)
        self._mirrors = MirrorService(runtime.services)

    def handlers(self) -> Handlers:
        return {
            Action.WATCH: self.open_list,
            Action.WATCH_PAGE: self.turn_page,
            MirrorButton.PREDICT: self.predict,
            MirrorButton.CLOSE: self.close,
        }

    async def offers(self, call: Call) -> list[Offer]:
        return [] if call.caller.place.personal else [Offer(watch_button(call.words))]

    @app_commands.command(description="List the live matches, or mirror one here", extras=IN_SERVERS)
    @app_commands.describe(channel="Mirror the match in this channel")
    async def watch(self, interaction: discord.Interaction, channel: Channel | None = None) -> None:
        call = Call.of(interaction)
        if channel:
            await self.mirror(call, channel)
        else:
            await call.whisper(await self.live_page(call, 1))

    async def open_list(self, call: Call, control: Control) -> None:
        call.expect_whisper()
        await call.whisper(await self.live_page(call, 1))

    async def turn_page(self, call: Call, control: Control) -> None:
        await call.show(await self.live_page(call, control.subject))

    async def live_page(self, call: Call, number: int) -> Frame:
        call.require_server()
        repository = self._services.match_repository
        live = [
            one
            for one in await repository.open_in(call.caller.guild_id)
            if sees(call.interaction, one.state.place.channel_id)
        ]
        groups = [group for cog in self.all_cogs if (group := await cog.live_group(call, live))]
        matches = [(await repository.view(one.state), one.address) for one in live if one.state.holds_channel]
        return live_frame(groups, matches, number, call.words)

    async def mirror(self, call: Call, source: Channel) -> None:
        _, interaction = call.words, call.interaction
        call.require_bot()
        # The same words as for an empty channel, which tell an outsider nothing.
        if not isinstance(interaction.user, discord.Member) or not sees(interaction, source.id):
            raise MirrorRefusal(NothingToWatch(source.id))
        hidden = is_private_thread(source) or not source.permissions_for(source.guild.default_role).view_channel
        if (
            hidden
            and source.id != interaction.channel_id
            and not source.permissions_for(interaction.user).manage_channels
        ):
            raise MirrorRefusal(HiddenChannel(source.id))
        call.require_room_for_table()
        mirror = await self._mirrors.open(interaction.id, call.caller, source.id)
        if not self._runtime.start(MirrorWorker(self._runtime, mirror), await call.unanswered()):
            await call.whisper(_("The mirror is open."))

    async def predict(self, call: Call, control: Control) -> None:
        worker = self._runtime.running(MirrorWorker).get(control.subject)
        if not worker or worker.mirror.closed or worker.mirror.guild_id != call.caller.guild_id:
            raise MirrorRefusal(MirrorReason.CLOSED)
        match = await self._services.matches.get(worker.mirror.match_id, call.caller)
        if call.interaction.message and worker.is_old_copy(call.interaction.message.id):
            await refuse_copy(call, await self._services.matches.address(match))
        await call.whisper(pick_offer(call, match))

    async def close(self, call: Call, control: Control) -> None:
        await self._mirrors.close(control.subject, call.caller)
        await call.defer()
        if worker := self._runtime.running(MirrorWorker).get(control.subject):
            worker.use_token(call.interaction)
            worker.close()
