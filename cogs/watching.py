"""For spectators: `/war watch`, mirrors and predictions."""

from functools import partial

import discord
from discord import app_commands

from bot.live.mirrors import Mirrors
from bot.live.tables import Tables
from bot.match import play, predictions
from bot.match.state import Match, Playing
from bot.match.view import play_view
from bot.mirrors.refusal import HiddenChannel, MirrorRefusal, NothingToWatch
from bot.rules.options import MAX_SEATS
from bot.service.cups import CupService
from bot.service.matches import MatchService
from bot.service.mirrors import MirrorService
from bot.ui.controls import Action, Control
from bot.ui.frame import Frame
from bot.ui.live_list import live_frame
from bot.ui.spectating import offer_frame, picked_frame
from cogs.common.call import Call
from cogs.common.cog import Cog, Handler
from cogs.common.presses import pressed_match, refuse_copy
from cogs.common.visibility import is_private_thread, sees

Channel = discord.TextChannel | discord.VoiceChannel | discord.StageChannel | discord.Thread


class Watching(Cog):
    def __init__(
        self, matches: MatchService, mirror_service: MirrorService, cups: CupService, tables: Tables, mirrors: Mirrors
    ) -> None:
        self._matches = matches
        self._mirror_service = mirror_service
        self._cups = cups
        self._tables = tables
        self._mirrors = mirrors

    def handlers(self) -> dict[Action, Handler]:
        return {
            Action.WATCH_PAGE: self.turn_page,
            Action.PREDICT: self.predict,
            Action.MIRROR_PREDICT: self.predict_on_mirror,
            Action.PICK: self.pick,
            Action.MIRROR_CLOSE: self.close_mirror,
        }

    @app_commands.command(description="List the live matches, or mirror one here")
    @app_commands.describe(channel="Mirror the match in this channel")
    async def watch(self, interaction: discord.Interaction, channel: Channel | None = None) -> None:
        call = Call.of(interaction)
        if channel:
            await self.mirror(call, channel)
        else:
            await call.whisper(await self.live_page(call, 1))

    async def turn_page(self, call: Call, control: Control) -> None:
        await call.show(await self.live_page(call, control.subject))

    async def live_page(self, call: Call, number: int) -> Frame:
        call.require_server()
        guild_id, visible = call.caller.guild_id, partial(sees, call.interaction)
        live = [match for match in await self._matches.open_in(guild_id) if visible(match.place.channel_id)]
        heats = {match.heat.cup_id: await self._matches.address(match) for match in live if match.heat}
        cups = [
            (saved.cup, heats.get(saved.cup.id, saved.address))
            for saved in await self._cups.open_in(guild_id)
            if visible(saved.cup.place.channel_id)
        ]
        matches = [
            (play_view(match) if isinstance(match, Playing) else match, await self._matches.address(match))
            for match in live
            if not match.heat
        ]
        return live_frame(cups, matches, number, call.words)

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
        mirror = await self._mirror_service.open(interaction.id, call.caller, source.id)
        if not self._mirrors.open(mirror, await call.unanswered()):
            await call.whisper(_("The mirror is open."))

    async def predict(self, call: Call, control: Control) -> None:
        await offer(call, await pressed_match(call, control, self._matches, self._tables))

    async def predict_on_mirror(self, call: Call, control: Control) -> None:
        match = await self._matches.get(self._mirrors.match_id(control.subject, call.caller.guild_id), call.caller)
        if call.interaction.message and self._mirrors.is_copy(control.subject, call.interaction.message.id):
            await refuse_copy(call, await self._matches.address(match))
        await offer(call, match)

    async def pick(self, call: Call, control: Control) -> None:
        transition = partial(predictions.pick, seat=call.chosen(range(MAX_SEATS)))
        match = play.require_play(await self._matches.act(control.subject, call.caller, transition, call.defer))
        await call.show(picked_frame(play_view(match), match.picks[-1], call.words))

    async def close_mirror(self, call: Call, control: Control) -> None:
        await self._mirror_service.close(control.subject, call.caller)
        await call.defer()
        self._mirrors.closed(control.subject, call.interaction)


async def offer(call: Call, match: Match) -> None:
    match = play.require_play(match)
    await call.whisper(offer_frame(play_view(match), predictions.offer(match, call.caller.member), call.words))
