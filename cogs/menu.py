"""The command menu: the cogs' commands in their groups, in every language."""

import discord
from discord import app_commands
from discord.ext import commands

from bot.locales import ENGLISH, words
from cogs.admin import Admin
from cogs.boards import Boards
from cogs.desk import Cog, Desk
from cogs.dispatch import Presses, Tree
from cogs.guides import Guides
from cogs.opening import Opening
from cogs.playing import Playing
from cogs.presence import Presence
from cogs.privacy import Privacy
from cogs.watching import Watching


class Translator(app_commands.Translator):
    async def translate(
        self,
        string: app_commands.locale_str,
        locale: discord.Locale,
        context: app_commands.TranslationContextTypes,
    ) -> str | None:
        language = words(locale.value)
        return None if language.code == ENGLISH else language.command(string.message)


async def install(bot: commands.AutoShardedBot, tree: Tree, desk: Desk) -> None:
    tree.desk = desk
    war = app_commands.Group(name="war", description="Play the card game War", guild_only=True)
    admin = app_commands.Group(
        name="war-admin",
        description="Manage War in this server",
        guild_only=True,
        default_permissions=discord.Permissions(manage_guild=True),
    )
    boards = Boards(desk)
    cogs: list[Cog] = [
        Opening(desk),
        Playing(desk),
        Watching(desk),
        boards,
        Guides(desk),
        Privacy(desk),
        Admin(desk),
    ]
    for cog in cogs:
        await bot.add_cog(cog)
        # Two group cogs of one name would collide, so the bound commands move into their group.
        for command in cog.get_app_commands():
            tree.remove_command(command.name)
            (admin if isinstance(cog, Admin) else war).add_command(command)
    for top in (war, admin, app_commands.ContextMenu(name="War stats", callback=boards.show_profile)):
        tree.add_command(top)
    await bot.add_cog(Presses(desk, {action: handler for cog in cogs for action, handler in cog.handlers().items()}))
    await bot.add_cog(Presence(desk))
    await tree.set_translator(Translator())
