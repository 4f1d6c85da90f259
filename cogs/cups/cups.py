"""`/war cup`, and a cup's buttons."""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import cast

import discord
from discord import app_commands

from bot.features.cups.model.format import DEFAULT_MINUTES
from bot.features.cups.model.format import MODERATORS_MINUTES
from bot.features.cups.model.format import CupPreset
from bot.features.cups.model.state import Drawn
from bot.features.cups.live.runner import CupRunner
from bot.live.runtime import Runtime
from bot.ui.controls import Action, Control, table_url
from bot.features.cups.ui.standing import standing
from bot.ui.refusals.calls import CallReason, CallRefusal
from cogs.common.call import Call
from cogs.common.cog import Cog, Handler
from cogs.common.holders import CupHolder
from cogs.common.options import CUP_LABELS, choices


class CupCommands(Cog):
    """A cup takes the id of the interaction that opens it."""

    def __init__(self, runtime: Runtime) -> None:
        self._runtime = runtime
        self._service = runtime.services.cups

    def handlers(self) -> dict[Action, Handler]:
        return {
            Action.CUP_ENTER: partial(self.press, CupHolder.enter),
            Action.CUP_LEAVE: partial(self.press, CupHolder.withdraw),
            Action.CUP_START: partial(self.press, CupHolder.start),
            Action.CUP_CANCEL: partial(self.press, CupHolder.cancel),
            Action.CUP_STOP: partial(self.press, CupHolder.confirmed_stop),
            Action.CUP_STANDING: self.standing,
        }

    async def press(self, act: Callable[[CupHolder, Call], Awaitable[None]], call: Call, control: Control) -> None:
        await act(CupHolder((await self._service.seen_by(control.subject, call.caller)).state, self._runtime), call)

    @app_commands.command(description="Open a cup: heats and a final for up to 100 people")
    @app_commands.describe(preset="Which game is played", minutes="How long the sign-up lasts. The default is 5")
    @app_commands.choices(preset=choices(CUP_LABELS))
    async def cup(
        self,
        interaction: discord.Interaction,
        preset: str = "party",
        minutes: app_commands.Range[int, 1, MODERATORS_MINUTES] = DEFAULT_MINUTES,
    ) -> None:
        call = Call.of(interaction)
        _, official = call.words, interaction.permissions.manage_guild
        call.require_bot()
        call.require_room_for_table()
        saved = await self._service.host(
            interaction.id, call.caller, cast(CupPreset, preset), minutes, official=official
        )
        if not self._runtime.start(CupRunner(self._runtime, saved), await call.unanswered()):
            address = (await self._service.get(interaction.id)).address
            await call.whisper(_("Your cup is open: {link}", link=table_url(address)))

    async def standing(self, call: Call, control: Control) -> None:
        call.expect_whisper()
        cup = (await self._service.seen_by(control.subject, call.caller)).state
        if not isinstance(cup, Drawn):
            raise CallRefusal(CallReason.UNKNOWN_BUTTON)
        await call.whisper(standing(cup, call.caller.member, call.words, self._runtime.reveal_seconds))
