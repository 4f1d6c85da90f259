"""Where an interaction came from: through which install, whether the bot is there, and what the member can see."""

from collections.abc import Callable
from typing import Any

import discord
from discord import app_commands

WHERE = "where"


def offers_user_install(client: discord.Client) -> bool:
    """Whether the host had switched user installs on in the portal when the bot started."""
    return bool(client.application and client.application.user_integration_config)


def is_personal(interaction: discord.Interaction) -> bool:
    """`is_user_integration` cannot tell, since it is false for a guest's press."""
    return not interaction.guild_id or not (interaction.is_guild_integration() or bot_is_in_server(interaction))


def bot_is_in_server(interaction: discord.Interaction) -> bool:
    """`interaction.guild` cannot tell, since it is a stub where the bot is not."""
    return interaction.client.get_guild(interaction.guild_id or 0) is not None


def bot_is_in_channel(interaction: discord.Interaction) -> bool:
    """`app_permissions` cannot tell either. The gateway lists a private thread only if the bot can enter it."""
    if not (guild := interaction.client.get_guild(interaction.guild_id or 0)):
        return False
    return not is_private_thread(interaction.channel) or bool(guild.get_thread(interaction.channel_id or 0))


def sees(interaction: discord.Interaction, channel_id: int) -> bool:
    if channel_id == interaction.channel_id:
        return True
    channel = interaction.guild.get_channel_or_thread(channel_id) if interaction.guild else None
    if not channel or not isinstance(interaction.user, discord.Member):
        return False
    permissions = channel.permissions_for(interaction.user)
    # The bot is not told who is in a private thread. Manage Threads sees them all.
    return permissions.view_channel and (permissions.manage_threads or not is_private_thread(channel))


def is_private_thread(channel: object) -> bool:
    return isinstance(channel, discord.Thread) and channel.is_private()


def has_company(interaction: discord.Interaction) -> bool:
    """False in the bot's own direct message, where nobody else can play."""
    return not interaction.context.dm_channel


def only_where(test: Callable[[discord.Interaction], bool]) -> dict[object, object]:
    """The `extras` of a command that other places refuse, so that their list of commands leaves it out."""
    return {WHERE: test}


IN_SERVERS = only_where(lambda interaction: not is_personal(interaction))


def works_here(
    command: app_commands.Command[Any, ..., Any] | app_commands.Group, interaction: discord.Interaction
) -> bool:
    return WHERE not in command.extras or bool(command.extras[WHERE](interaction))
