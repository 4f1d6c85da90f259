"""The command menu: the cogs' commands in their groups, in every language."""

import discord
from discord import app_commands
from discord.ext import commands

from bot.clock import Clock
from bot.locales import RENAME_COMMANDS, words
from cogs.common.cog import Cog
from cogs.common.dispatch import Dispatcher, Tree
from cogs.common.places import offers_user_install

Location = app_commands.TranslationContextLocation


class Translator(app_commands.Translator):
    async def translate(
        self,
        string: app_commands.locale_str,
        locale: discord.Locale,
        context: app_commands.TranslationContextTypes,
    ) -> str | None:
        language = words(locale.value)
        if context.location in (Location.command_name, Location.group_name) and language.code not in RENAME_COMMANDS:
            return None
        return language.command(string.message)


async def install(bot: commands.AutoShardedBot, tree: Tree, cogs: list[Cog], clock: Clock) -> None:
    # Discord refuses every command if one names an install that the application has not switched on.
    anywhere = offers_user_install(bot)
    war = app_commands.Group(
        name="war",
        description="Play the card game War",
        allowed_contexts=app_commands.AppCommandContext(guild=True, dm_channel=True, private_channel=anywhere),
        allowed_installs=app_commands.AppInstallationType(guild=True, user=anywhere),
    )
    admin = app_commands.Group(
        name="war-admin",
        description="Manage War in this server",
        guild_only=True,
        default_permissions=discord.Permissions(manage_guild=True),
    )
    for cog in cogs:
        await bot.add_cog(cog)
        # Two group cogs of one name would collide, so the bound commands move into their group.
        for command in cog.get_app_commands():
            tree.remove_command(command.name)
            (admin if cog.for_managers else war).add_command(command)
    tree.add_command(war)
    tree.add_command(admin)
    for menu in (menu for cog in cogs for menu in cog.context_menus()):
        tree.add_command(menu)
    tree.dispatcher = Dispatcher(cogs, clock)
    await bot.add_cog(tree.dispatcher)
    await tree.set_translator(Translator())
