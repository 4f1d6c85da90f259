"""`/war help`, which is the member's home, and the pages behind it."""

from collections.abc import Iterator
from typing import Any, cast

import discord
from discord import app_commands
from discord.ext import commands

from bot.live.runtime import Runtime
from bot.locales import RENAME_COMMANDS
from bot.ui.controls import Action, Control
from bot.ui.frame import Frame
from bot.ui.home import commands_frame, home_frame, newcomer_frame, privacy_frame
from cogs.common.call import Call
from cogs.common.cog import Cog, Handlers
from cogs.common.crowds import crowd_queue
from cogs.common.places import offers_user_install, works_here


class Home(Cog):
    def __init__(self, runtime: Runtime) -> None:
        super().__init__(runtime)
        self._queue = crowd_queue()

    def handlers(self) -> Handlers:
        return {
            Action.HOME: lambda call, _control: self.open(call),
            Action.WHOLE_HOME: self.show_whole,
            Action.COMMANDS: self.show_commands,
            Action.PRIVACY: lambda call, _control: call.show(privacy_frame(self._runtime.settings, call.words)),
        }

    @app_commands.command(description="What Karas can do")
    async def help(self, interaction: discord.Interaction) -> None:
        await self.open(Call.of(interaction))

    async def open(self, call: Call) -> None:
        call.expect_whisper()
        await call.whisper(await self.frame(call, whole=False))

    async def show_whole(self, call: Call, control: Control) -> None:
        await call.show(await self.frame(call, whole=True))

    async def frame(self, call: Call, *, whole: bool) -> Frame:
        """Unless `whole` is set, someone who has never played gets only their first steps."""
        cogs = self.all_cogs
        async with self._queue:
            prompts = [each for cog in cogs if (each := await cog.home_news(call))]
            offers = [offer for cog in cogs for offer in await cog.offers(call)]
            whole = whole or any([await cog.has_played(call) for cog in cogs])
        if whole:
            return home_frame(prompts, offers, self._runtime.settings, call.words)
        return newcomer_frame(prompts, offers, call.words)

    async def show_commands(self, call: Call, control: Control) -> None:
        interaction, listed = call.interaction, list(commands_here(call))
        settings, user_install = self._runtime.settings, offers_user_install(interaction.client)
        await call.show(
            commands_frame(listed, settings, interaction.application_id, call.words, user_install=user_install)
        )


def commands_here(call: Call) -> Iterator[tuple[str, str]]:
    """As Discord's own menu names and describes them. The managers' commands get one line, for their group."""
    words, interaction = call.words, call.interaction
    found: list[app_commands.Command[Any, ..., Any] | app_commands.Group] = []
    for group in cast(commands.Bot, interaction.client).tree.get_commands():
        if not isinstance(group, app_commands.Group):
            continue
        if group.default_permissions is None:
            found += [command for command in group.commands if works_here(command, interaction)]
        elif interaction.permissions >= group.default_permissions and not call.caller.place.personal:
            found.append(group)
    for command in found:
        names = command.qualified_name.split()
        if words.code in RENAME_COMMANDS:
            names = [words.command(name) or name for name in names]
        yield " ".join(names), words.command(command.description) or command.description
