"""`/war cup`, and a cup's buttons."""

from collections.abc import Awaitable, Callable
from typing import cast

import discord
from discord import app_commands

from bot.cup.format import DEFAULT_MINUTES, MODERATORS_MINUTES, CupPreset
from bot.cup.state import Drawn
from bot.live.cups import Cups
from bot.service.cups import CupService
from bot.settings import Settings
from bot.ui.controls import Action, Control, table_url
from bot.ui.cup.standing import standing
from bot.ui.refusals.calls import CallReason, CallRefusal
from cogs.common.call import Call
from cogs.common.cog import Cog, Handler
from cogs.common.cup_actions import CupActions
from cogs.common.options import CUP_LABELS, choices


class CupCommands(Cog):
    """A cup takes the id of the interaction that opens it."""

    def __init__(self, service: CupService, cups: Cups, actions: CupActions, settings: Settings) -> None:
        self._service = service
        self._cups = cups
        self._actions = actions
        self._settings = settings

    def handlers(self) -> dict[Action, Handler]:
        def on_subject(act: Callable[[Call, int], Awaitable[None]]) -> Handler:
            return lambda call, control: act(call, control.subject)

        return {
            Action.CUP_ENTER: on_subject(self._actions.enter),
            Action.CUP_LEAVE: on_subject(self._actions.leave),
            Action.CUP_START: on_subject(self._actions.start),
            Action.CUP_CANCEL: on_subject(self._actions.cancel),
            Action.CUP_STANDING: self.standing,
        }

    @app_commands.command(description="Open a cup: heats and a final for up to 100 people")
    @app_commands.describe(preset="Which game is played", minutes="How long the sign-up lasts. 5, if you name none")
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
        if not self._cups.open(saved, await call.unanswered()):
            address = (await self._service.get(interaction.id, call.caller)).address
            await call.whisper(_("Your cup is open: {link}", link=table_url(address)))

    async def standing(self, call: Call, control: Control) -> None:
        cup = (await self._service.get(control.subject, call.caller)).cup
        if not isinstance(cup, Drawn):
            raise CallRefusal(CallReason.UNKNOWN_BUTTON)
        await call.whisper(standing(cup, call.caller.member, call.words, self._settings.reveal_seconds))
