"""Which channels a member can see."""

import discord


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
