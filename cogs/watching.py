"""For spectators: `/war watch`, mirrors and predictions."""

from functools import partial

import discord
from discord import app_commands

from bot.features.mirrors.live import MirrorWorker
from bot.live.runtime import Runtime
from bot.match import play, predictions
from bot.core.place import Heat
from bot.match.refusal import MatchReason, MatchRefusal
from bot.match.state import Finished, Match
from bot.match.view import play_view
from bot.features.mirrors.model.refusal import HiddenChannel
from bot.features.mirrors.model.refusal import MirrorReason
from bot.features.mirrors.model.refusal import MirrorRefusal
from bot.features.mirrors.model.refusal import NothingToWatch
from bot.rules.options import MAX_SEATS
from bot.ui.controls import Action, Control
from bot.ui.frame import Frame
from bot.ui.live_list import live_frame
from bot.ui.refusals.matches import explain
from bot.ui.spectating import confirm_frame, offer_frame, picked_frame, scored_frame, shown_stake
from cogs.common.call import Call
from cogs.common.cog import Cog, Handler
from cogs.common.details import COUNT, details
from cogs.common.presses import pressed_match, refuse_copy
from cogs.common.visibility import is_private_thread, sees

Channel = discord.TextChannel | discord.VoiceChannel | discord.StageChannel | discord.Thread


class Watching(Cog):
    def __init__(self, runtime: Runtime) -> None:
        self._matches = runtime.services.matches
        self._mirror_service = runtime.services.mirrors
        self._runtime = runtime

    def handlers(self) -> dict[Action, Handler]:
        return {
            Action.WATCH_PAGE: self.turn_page,
            Action.PREDICT: self.predict,
            Action.MIRROR_PREDICT: self.predict_on_mirror,
            Action.PICK: self.pick,
            Action.CONFIRM_PICK: self.confirm_pick,
            Action.MY_PICK: self.my_pick,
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
        services = self._runtime.services
        live = [one for one in await services.running.open_in(guild_id) if visible(one.state.place.channel_id)]
        heats = {heat.cup_id: one.address for one in live if isinstance(heat := one.state.occasion, Heat)}
        cups = [
            (one.state, heats.get(one.state.id, one.address))
            for one in await services.cups.open_in(guild_id)
            if visible(one.state.place.channel_id)
        ]
        matches = [(await services.running.view(one.state), one.address) for one in live if one.state.holds_channel]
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
        if not self._runtime.start(MirrorWorker(self._runtime, mirror), await call.unanswered()):
            await call.whisper(_("The mirror is open."))

    async def predict(self, call: Call, control: Control) -> None:
        await call.whisper(offer(call, await pressed_match(call, control, self._runtime)))

    async def predict_on_mirror(self, call: Call, control: Control) -> None:
        worker = self._runtime.running(MirrorWorker).get(control.subject)
        if not worker or worker.mirror.closed or worker.mirror.guild_id != call.caller.guild_id:
            raise MirrorRefusal(MirrorReason.CLOSED)
        match = await self._matches.get(worker.mirror.match_id, call.caller)
        if call.interaction.message and worker.message.is_copy(call.interaction.message.id):
            await refuse_copy(call, await self._matches.address(match))
        await call.whisper(offer(call, match))

    async def pick(self, call: Call, control: Control) -> None:
        seat = call.chosen(range(MAX_SEATS))
        await self.lock_pick(call, control.subject, seat, shown_stake(control, seat))

    async def confirm_pick(self, call: Call, control: Control) -> None:
        seat, stake = map(int, details(control, f"{COUNT}:{COUNT}"))
        await self.lock_pick(call, control.subject, seat, stake)

    async def lock_pick(self, call: Call, match_id: int, seat: int, stake: int | None) -> None:
        transition = partial(predictions.pick, seat=seat, shown_stake=stake)
        try:
            match = play.require_play(await self._matches.act(match_id, call.caller, transition, call.defer))
        except MatchRefusal as refusal:
            if refusal.reason not in (MatchReason.PRICE_MOVED, MatchReason.PICKED_SEAT_IS_OUT):
                raise
            await call.show(second_offer(call, await self._matches.get(match_id, call.caller), seat))
        else:
            await call.show(picked_frame(play_view(match), match.picks[-1], call.words))

    async def my_pick(self, call: Call, control: Control) -> None:
        if not isinstance(match := await self._matches.get(control.subject, call.caller), Finished):
            raise MatchRefusal(MatchReason.STILL_PLAYING)
        await call.whisper(scored_frame(match, call.caller.member, call.words))

    async def close_mirror(self, call: Call, control: Control) -> None:
        await self._mirror_service.close(control.subject, call.caller)
        await call.defer()
        if worker := self._runtime.running(MirrorWorker).get(control.subject):
            worker.message.use_token(call.interaction)
            worker.close()


def offer(call: Call, match: Match) -> Frame:
    match = play.require_play(match)
    return offer_frame(play_view(match), predictions.offer(match, call.caller.member), call.words)


def second_offer(call: Call, match: Match, seat: int) -> Frame:
    """After a pick of a seat whose price has become worse, or which is out."""
    match, _ = play.require_play(match), call.words
    view, stakes = play_view(match), predictions.offer(match, call.caller.member)
    if seat in stakes:
        return confirm_frame(view, stakes, seat, _)
    return offer_frame(view, stakes, _, why_again=explain(MatchRefusal(MatchReason.PICKED_SEAT_IS_OUT), _))
