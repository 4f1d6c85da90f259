"""Posting a message as the reply to a command, without ever posting it twice."""

from typing import NamedTuple

import discord

from bot.delivery.arguments import as_new
from bot.delivery.errors import is_transient, refuses_content
from bot.ui.frame import Frame


class Reply(NamedTuple):
    message_id: int
    shows_frame: bool
    """False for the reply of an earlier attempt, which may show an older frame."""
    private: bool
    """The server forces the bot's replies to be private."""


async def reply(command: discord.Interaction, frame: Frame, png: bytes | None) -> Reply | None:
    """Returns None if the command can no longer be answered. If this raises, it can be tried again."""
    try:
        response = await command.response.send_message(**as_new(frame, png))
    except discord.HTTPException as error:
        if refuses_content(error):
            raise
    except discord.InteractionResponded:
        pass
    else:
        if response.message_id:
            return Reply(response.message_id, shows_frame=True, private=response.is_ephemeral())
    # An attempt that seemed to fail may have arrived, and posting again would make two tables.
    try:
        message = await command.original_response()
    except discord.HTTPException as error:
        if is_transient(error):
            raise
        return None
    return Reply(message.id, shows_frame=False, private=message.flags.ephemeral)
