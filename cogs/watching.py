"""For spectators: `/war watch`, mirrors and predictions."""

from functools import partial

import discord
from discord import app_commands

from bot.match import predictions
from bot.match.refusal import Reason, Refusal
from bot.match.state import Match
from bot.rules.options import MAX_SEATS
from bot.ui.controls import Action, Control
from bot.ui.spectating import live_frame, offer_frame, picked_frame
from cogs.call import Call
from cogs.desk import Cog, Handler

Channel = discord.TextChannel | discord.VoiceChannel | discord.StageChannel | discord.Thread


class Watching(Cog):
    def handlers(self) -> dict[Action, Handler]:
        return {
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
            return
        live = await self.services.matches.open_in(call.caller.guild_id)
        visible = [match for match in live if sees(interaction, match.place.channel_id)]
        await call.whisper(live_frame(visible, call.words))

    async def mirror(self, call: Call, source: Channel) -> None:
        _, interaction = call.words, call.interaction
        # The same words as for an empty channel, which tell an outsider nothing.
        if not isinstance(interaction.user, discord.Member) or not sees(interaction, source.id):
            raise Refusal(Reason.NOTHING_TO_WATCH, channel_id=source.id)
        hidden = is_private_thread(source) or not source.permissions_for(source.guild.default_role).view_channel
        if (
            hidden
            and source.id != interaction.channel_id
            and not source.permissions_for(interaction.user).manage_channels
        ):
            raise Refusal(Reason.HIDDEN_CHANNEL, channel_id=source.id)
        call.require_room_for_table()
        mirror = await self.services.mirrors.open(interaction.id, call.caller, source.id)
        if not self.tables.open_mirror(mirror, await call.unanswered()):
            await call.whisper(_("The mirror is open."))

    async def predict(self, call: Call, control: Control) -> None:
        await offer(call, await self.pressed_table(call, control))

    async def predict_on_mirror(self, call: Call, control: Control) -> None:
        await call.defer()
        runner = self.tables.mirrors.get(control.subject)
        if not runner or runner.mirror.closed or runner.mirror.guild_id != call.caller.guild_id:
            raise Refusal(Reason.MIRROR_CLOSED)
        match = await self.services.matches.get(runner.mirror.match_id, call.caller)
        await call.lend_to(runner.publisher, Refusal(Reason.OLD_COPY, match))
        await offer(call, match)

    async def pick(self, call: Call, control: Control) -> None:
        await call.defer()
        transition = partial(predictions.pick, seat=call.chosen(range(MAX_SEATS)))
        match = await self.services.matches.act(control.subject, call.caller, transition)
        self.tables.wake(match.id)
        await call.show(picked_frame(match, match.picks[-1], call.words))

    async def close_mirror(self, call: Call, control: Control) -> None:
        await call.defer()
        await self.services.mirrors.close(control.subject, call.caller)
        if runner := self.tables.mirrors.get(control.subject):
            runner.publisher.lend(call.interaction)
            runner.close()


async def offer(call: Call, match: Match) -> None:
    await call.whisper(offer_frame(match, predictions.offer(match, call.caller.member), call.words))


def sees(interaction: discord.Interaction, channel_id: int) -> bool:
    if channel_id == interaction.channel_id:
        return True
    channel = interaction.guild.get_channel_or_thread(channel_id) if interaction.guild else None
    if not channel or not isinstance(interaction.user, discord.Member):
        return False
    permissions = channel.permissions_for(interaction.user)
    # The bot is not told who is in a private thread. Manage Threads sees them all.
    return permissions.view_channel and (permissions.manage_threads or not is_private_thread(channel))


def is_private_thread(channel: object) -> bool:
    return isinstance(channel, discord.Thread) and channel.is_private()
