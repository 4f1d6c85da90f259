"""The links that install Karas."""

import discord

PERMISSIONS = {
    "view_channel": "no table can open",
    "send_messages": "no table can open",
    "embed_links": "no table can open",
    "attach_files": "tables have no pictures",
    "send_messages_in_threads": "no table can open in a thread",
    "create_public_threads": "Open another table is not offered",
}
"""All that the bot asks for, and what is lost without each."""


def invite_url(application_id: int) -> str:
    return discord.utils.oauth_url(application_id, permissions=discord.Permissions(**dict.fromkeys(PERMISSIONS, True)))


def user_install_url(application_id: int) -> str:
    return discord.utils.oauth_url(application_id, scopes=("applications.commands",)) + "&integration_type=1"
