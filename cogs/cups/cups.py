"""`/war cup`, and a cup's buttons."""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import ClassVar, cast

import discord
from discord import app_commands

from bot.core import Member, Saved, Storable
from bot.features.cups.live.runner import CupRunner
from bot.features.cups.model.format import DEFAULT_MINUTES, MODERATORS_MINUTES, CupPreset
from bot.features.cups.model.night import CupNight
from bot.features.cups.model.owner import Heat
from bot.features.cups.model.refusal import CupRefusal
from bot.features.cups.model.state import Cup, Drawn
from bot.features.cups.service.cups import CupRepository
from bot.features.cups.ui.bracket import live_cups
from bot.features.cups.ui.buttons import CupButton
from bot.features.cups.ui.night import CUP_NIGHT
from bot.features.cups.ui.refusals import explain
from bot.features.cups.ui.signup import open_cup_prompt
from bot.features.cups.ui.standing import standing
from bot.features.cups.ui.stopping import removal_warning
from bot.live.runtime import Runtime
from bot.match.state import Match
from bot.ui.controls import Action, Control, open_cup_button, table_url
from bot.ui.frame import Prompt
from bot.ui.home import Group, Offer
from bot.ui.live_list import LiveGroup
from bot.ui.refusals import Explainers
from bot.ui.refusals.calls import CallReason, CallRefusal
from cogs.common.call import Call
from cogs.common.cog import Cog, Handlers
from cogs.common.options import choices
from cogs.common.places import bot_is_in_server, only_where, sees
from cogs.cups.holder import CupHolder
from cogs.cups.options import CUP_LABELS


class CupCommands(Cog):
    """A cup takes the id of the interaction that opens it."""

    explainers: ClassVar[Explainers] = {CupRefusal: explain}

    def __init__(self, runtime: Runtime) -> None:
        super().__init__(runtime)
        self._service = runtime.services.repository(CupRepository)

    def handlers(self) -> Handlers:
        return {
            Action.OPEN_CUP: lambda call, _control: self.open(call, "party", DEFAULT_MINUTES),
            CupButton.ENTER: partial(self.press, CupHolder.enter),
            CupButton.LEAVE: partial(self.press, CupHolder.withdraw),
            CupButton.START: partial(self.press, CupHolder.start),
            CupButton.CANCEL: partial(self.press, CupHolder.cancel),
            CupButton.STOP: partial(self.press, CupHolder.confirmed_stop),
            CupButton.STANDING: self.standing,
        }

    def as_holder(self, state: Storable) -> CupHolder | None:
        return CupHolder(state, self._runtime) if isinstance(state, Cup) else None

    async def home_news(self, call: Call) -> Prompt | None:
        """A cup that is open now, or else the next cup night."""
        if call.caller.place.personal:
            return None
        for one in await self._service.open_in(call.caller.guild_id):
            if sees(call.interaction, one.state.place.channel_id):
                return open_cup_prompt(one.state, one.address, call.words)
        night = await self._services.schedules.get(CupNight, call.caller.guild_id)
        if night and night.running and sees(call.interaction, night.channel_id):
            return Prompt(f"📅 {CUP_NIGHT.next_time(night.next_at, call.words)}")
        return None

    async def offers(self, call: Call) -> list[Offer]:
        if call.caller.place.tokens_only or await self._services.holders.find(call.caller.channel_id):
            return []
        return [Offer(open_cup_button(call.words), group=Group.TOGETHER)] if await self.may_open_here(call) else []

    async def live_group(self, call: Call, tables: list[Saved[Match]]) -> LiveGroup | None:
        """A cup's link leads to its live heat."""
        heats = {heat.cup_id: one.address for one in tables if isinstance(heat := one.state.owner, Heat)}
        cups = [
            (one.state, heats.get(one.state.id, one.address))
            for one in await self._service.open_in(call.caller.guild_id)
            if sees(call.interaction, one.state.place.channel_id)
        ]
        return live_cups(cups, call.words) if cups else None

    async def removal_warning(self, call: Call, member: Member) -> str | None:
        return removal_warning(call.words) if await self._service.has_entered(call.caller.guild_id, member) else None

    async def before_removal(self, member_id: int, guild_id: int) -> None:
        await self._service.remove_entrant(guild_id, member_id)

    async def press(self, act: Callable[[CupHolder, Call], Awaitable[None]], call: Call, control: Control) -> None:
        await act(CupHolder((await self._service.seen_by(control.subject, call.caller)).state, self._runtime), call)

    @app_commands.command(
        description="Open a cup: heats and a final for up to 100 people", extras=only_where(bot_is_in_server)
    )
    @app_commands.describe(preset="Which game is played", minutes="How long the sign-up lasts. The default is 5")
    @app_commands.choices(preset=choices(CUP_LABELS))
    async def cup(
        self,
        interaction: discord.Interaction,
        preset: str = "party",
        minutes: app_commands.Range[int, 1, MODERATORS_MINUTES] = DEFAULT_MINUTES,
    ) -> None:
        await self.open(Call.of(interaction), cast(CupPreset, preset), minutes)

    async def open(self, call: Call, preset: CupPreset, minutes: int) -> None:
        _, interaction = call.words, call.interaction
        official = interaction.permissions.manage_guild
        call.require_bot()
        call.require_room_for_table()
        saved = await self._service.host(interaction.id, call.caller, preset, minutes, official=official)
        if not self._runtime.start(CupRunner(self._runtime, saved), await call.public_reply()):
            address = (await self._service.get(interaction.id)).address
            await call.whisper(_("Your cup is open: {link}", link=table_url(address)))

    async def standing(self, call: Call, control: Control) -> None:
        call.expect_whisper()
        cup = (await self._service.seen_by(control.subject, call.caller)).state
        if not isinstance(cup, Drawn):
            raise CallRefusal(CallReason.OUT_OF_DATE)
        await call.whisper(standing(cup, call.caller.member, call.words, self._runtime.reveal_seconds))
