"""`/war-admin champion-role`."""

from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress

import discord
from discord import app_commands

from bot.delivery.errors import REQUEST_ERRORS
from bot.features.cups.live.champion_roles import ChampionRoles, hidden_channels, problem_with
from bot.features.cups.model.champion_role import RoleProblem
from bot.features.cups.model.refusal import CupRefusal
from bot.features.cups.ui.buttons import CupButton
from bot.features.cups.ui.champion_role import confirm_control, confirm_role_frame, role_frame
from bot.live.runtime import Runtime
from bot.ui.controls import Control
from bot.ui.frame import Frame
from cogs.common.call import Call
from cogs.common.cog import Cog, Handlers

Answer = Callable[[Frame], Awaitable[None]]


class ChampionRoleCommand(Cog):
    for_managers = True

    def __init__(self, runtime: Runtime) -> None:
        super().__init__(runtime)
        self._roles = ChampionRoles(runtime)

    def handlers(self) -> Handlers:
        return {CupButton.CONFIRM_ROLE: self.confirmed_role}

    async def take_back_rewards(self, member_id: int, guild_id: int | None) -> None:
        await self._roles.take_from(member_id, guild_id)

    @app_commands.command(name="champion-role", description="Show or choose a role for the winner of your cups")
    @app_commands.describe(role="A role with no power to moderate", clear="Give champions no role")
    async def champion_role(
        self, interaction: discord.Interaction, role: discord.Role | None = None, clear: bool = False
    ) -> None:
        call = Call.of(interaction)
        guild = call.managed_server()
        hidden = hidden_channels(guild)
        if role and hidden:
            require_harmless(role, call)
            await call.whisper(confirm_role_frame(role.id, hidden, call.words, await self._roles.get(guild.id)))
        elif role or clear:
            await self._choose(call, role, call.whisper, checked=())
        else:
            chosen = await self._roles.get(guild.id)
            problem = await self._roles.problem(guild, chosen) if chosen else None
            await call.whisper(role_frame(chosen, problem, hidden, call.words))

    async def confirmed_role(self, call: Call, control: Control) -> None:
        if not (role := call.managed_server().get_role(control.subject)):
            raise CupRefusal(RoleProblem.GONE)
        hidden = hidden_channels(role.guild)
        if hidden and control != confirm_control(role.id, hidden):
            await call.show(confirm_role_frame(role.id, hidden, call.words, await self._roles.get(role.guild.id)))
        else:
            await self._choose(call, role, call.show, checked=hidden)

    async def _choose(self, call: Call, role: discord.Role | None, answer: Answer, *, checked: Sequence[int]) -> None:
        guild_id, role_id = call.caller.guild_id, role.id if role else None
        problem = require_harmless(role, call) if role else None
        old = await self._roles.get(guild_id)
        chosen = await self._roles.choose(guild_id, role_id, call.caller.member.id, checked)
        await answer(role_frame(chosen, problem, (), call.words))
        if old and old.role_id != (chosen and chosen.role_id):
            with suppress(*REQUEST_ERRORS):
                await self._roles.take_back(old)


def require_harmless(role: discord.Role, call: Call) -> RoleProblem | None:
    """Refuses a role with a problem. If the bot only lacks a permission, which may come later, that is returned."""
    manager = call.interaction.user
    problem = problem_with(role, manager if isinstance(manager, discord.Member) else None)
    if problem and problem is not RoleProblem.BEYOND_BOT:
        raise CupRefusal(problem)
    return problem
