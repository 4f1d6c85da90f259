"""`/war forget`."""

import discord
from discord import app_commands

from bot.features.cups.live.champion_roles import ChampionRoles
from bot.features.duels.service import DuelService
from bot.service.privacy import PrivacyService
from bot.ui.admin import confirm_forget_frame, forgotten_frame
from bot.ui.controls import Action, Control
from cogs.common.call import Call
from cogs.common.cog import Cog, Handler


class Privacy(Cog):
    def __init__(self, privacy: PrivacyService, duels: DuelService, roles: ChampionRoles) -> None:
        self._roles = roles
        self._duels = duels
        self._privacy = privacy

    def handlers(self) -> dict[Action, Handler]:
        return {Action.FORGET: self.confirmed, Action.DISMISS: self.dismissed}

    @app_commands.command(description="Erase everything Karas stores about you, everywhere")
    async def forget(self, interaction: discord.Interaction) -> None:
        call = Call.of(interaction)
        await self._privacy.check_forgettable(call.caller.member.id)
        duels = await self._duels.in_play(call.caller.member.id)
        await call.whisper(confirm_forget_frame(duels, self._privacy.backup_days, call.words))

    async def confirmed(self, call: Call, control: Control) -> None:
        await self._privacy.check_forgettable(call.caller.member.id)
        # Once they are forgotten, nobody would know to take it back.
        await self._roles.take_from(call.caller.member.id)
        await self._privacy.forget(call.caller.member.id)
        await call.show(forgotten_frame(self._privacy.backup_days, call.words))

    async def dismissed(self, call: Call, control: Control) -> None:
        _ = call.words
        await call.show(_("Nothing was changed."))
