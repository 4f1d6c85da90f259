"""How to play: `/war rules`, a lobby's Rules, and the How to play button of a private screen."""

import discord
from discord import app_commands

from bot.match import lobby
from bot.ui.controls import Action, Control
from bot.ui.frame import Frame
from bot.ui.guides import Guide, back_row, guide_frame, lobby_row, slow_guides, table_guides
from bot.ui.home import WHOLE_HOME
from bot.ui.refusals.calls import CallReason, CallRefusal
from cogs.common.call import Call
from cogs.common.cog import Cog, Handlers
from cogs.common.holders import holder_for
from cogs.common.presses import pressed_match


class Guides(Cog):
    def handlers(self) -> Handlers:
        return {Action.HOW_TO_PLAY: self.open_from_lobby, Action.GUIDE: self.turn_to}

    @app_commands.command(description="How to play, with this table's options")
    async def rules(self, interaction: discord.Interaction) -> None:
        call = Call.of(interaction)
        await call.whisper(await self.page(call, None, WHOLE_HOME))

    async def open_from_lobby(self, call: Call, control: Control) -> None:
        lobby.require_lobby(await pressed_match(call, control, self._runtime))
        await call.whisper(await self.page(call, None, control))

    async def turn_to(self, call: Call, control: Control) -> None:
        if len(control.detail) < 2:
            raise CallRefusal(CallReason.OUT_OF_DATE)
        topic, action, *detail = control.detail
        await call.show(await self.page(call, topic, Control(action, control.subject, tuple(detail))))

    async def page(self, call: Call, topic: str | None, origin: Control) -> Frame:
        """`origin` leads back to where the reader came from. With no topic, this opens on the game played there."""
        _, back = call.words, back_row(origin, call.words)
        if origin.action == Action.HOW_TO_PLAY:
            match = await self._services.matches.get(origin.subject, call.caller)
            back = lobby_row(match, await self._services.matches.address(match), call.caller.member, _)
            guides = table_guides(match.setup, _, of_table=True)
        elif origin == WHOLE_HOME:
            guides = await self.guides_of_channel(call)
        else:
            guides = slow_guides(_)
        guides += [guide for cog in self.all_cogs if (guide := cog.guide(call))]
        shown = next((guide for guide in guides if guide.topic == topic), guides[0])
        return guide_frame(shown, guides, origin, back)

    async def guides_of_channel(self, call: Call) -> list[Guide]:
        if holder := await holder_for(call, self._runtime, self.all_cogs):
            return table_guides(holder.setup, call.words, of_table=True)
        server = await self._services.servers.get(call.caller.place.server_id)
        return table_guides(server.defaults, call.words, of_table=False)
