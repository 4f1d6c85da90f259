"""A cog that can also serve buttons and menus."""

from collections.abc import Awaitable, Callable

from discord.ext import commands

from bot.ui.controls import Action, Control
from cogs.common.call import Call

Handler = Callable[[Call, Control], Awaitable[object]]


class Cog(commands.Cog):
    for_managers = False
    """Its commands stand under `/war-admin`, and not under `/war`."""

    def handlers(self) -> dict[Action, Handler]:
        """The buttons and menus that this cog serves."""
        return {}
