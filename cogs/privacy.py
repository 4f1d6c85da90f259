"""`/war forget`."""

import discord
from discord import app_commands

from bot.ui.admin import confirm_forget_frame
from bot.ui.controls import Action, Control
from cogs.call import Call
from cogs.desk import Cog, Handler


class Privacy(Cog):
    def handlers(self) -> dict[Action, Handler]:
        return {Action.FORGET: self.confirmed, Action.DISMISS: self.dismissed}

    @app_commands.command(description="Erase everything Karas stores about you, in every server")
    async def forget(self, interaction: discord.Interaction) -> None:
        call = Call.of(interaction)
        await self.services.privacy.check_forgettable(call.caller.member.id)
        await call.whisper(confirm_forget_frame(call.words))

    async def confirmed(self, call: Call, control: Control) -> None:
        _ = call.words
        await call.defer()
        for match_id in await self.services.privacy.forget(call.caller.member.id):
            self.tables.wake(match_id)
        await call.show(_("Done. Karas has forgotten you, in every server."))

    async def dismissed(self, call: Call, control: Control) -> None:
        _ = call.words
        await call.show(_("Nothing was changed."))
