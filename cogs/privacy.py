"""`/war forget`."""

import discord
from discord import app_commands

from bot.ui.admin import confirm_forget_frame, forgotten_frame, kept_id_line
from bot.ui.controls import Action, Control
from cogs.common.call import Call
from cogs.common.cog import Cog, Handlers


class Privacy(Cog):
    def handlers(self) -> Handlers:
        return {
            Action.ASK_FORGET: lambda call, _control: self.ask(call),
            Action.FORGET: self.confirmed,
            Action.DISMISS: self.dismissed,
        }

    @app_commands.command(description="Erase everything Karas stores about you, everywhere")
    async def forget(self, interaction: discord.Interaction) -> None:
        await self.ask(Call.of(interaction))

    async def ask(self, call: Call) -> None:
        call.expect_whisper()
        await self._services.privacy.check_forgettable(call.caller.member.id)
        warnings = [text for cog in self.all_cogs if (text := await cog.erasure_warning(call))]
        if await self._services.privacy.keeps_id(call.caller.member.id):
            warnings.append(kept_id_line(call.words))
        await call.whisper(confirm_forget_frame(warnings, self._services.privacy.backup_days, call.words))

    async def confirmed(self, call: Call, control: Control) -> None:
        await self._services.privacy.check_forgettable(call.caller.member.id)
        # First, since the erasure deletes the record of their rewards.
        for cog in self.all_cogs:
            await cog.take_back_rewards(call.caller.member.id, None)
        await self._services.privacy.forget(call.caller.member.id)
        keeps_id = await self._services.privacy.keeps_id(call.caller.member.id)
        await call.show(forgotten_frame(self._services.privacy.backup_days, call.words, keeps_id=keeps_id))

    async def dismissed(self, call: Call, control: Control) -> None:
        _ = call.words
        await call.show(_("Nothing was changed."))
