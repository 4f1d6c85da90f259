"""Permissions go by discord.py's names, such as "attach_files"."""

from discord import Permissions


def bits(*names):
    return Permissions(**dict.fromkeys(names, True)).value


ADMINISTRATOR = bits("administrator")
BASIC = bits("view_channel", "send_messages", "send_messages_in_threads", "read_message_history")
IN_ANY_REPLY = bits("embed_links", "attach_files")
BOT_PERMISSIONS = BASIC | IN_ANY_REPLY | bits("create_public_threads")


def in_channel(member, overwrites):
    """Overwrites apply in Discord's order: that of @everyone, those of all roles together, the member's own."""
    value = member.permissions
    if value & ADMINISTRATOR:
        return Permissions.all()
    for targets in ([member.guild.everyone], member.roles, [member]):
        allowed = denied = 0
        for target in targets:
            allow, deny = overwrites.get(target, (0, 0))
            allowed, denied = allowed | allow, denied | deny
        value = value & ~denied | allowed
    return Permissions(value)
