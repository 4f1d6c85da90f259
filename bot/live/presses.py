"""A press on a table or a mirror."""

from contextlib import suppress

import discord

from bot.delivery.errors import REQUEST_ERRORS
from bot.delivery.live_message import LiveMessage
from bot.match.refusal import MatchRefusal, OldCopy
from bot.match.shown import Address


async def take_press(message: LiveMessage, press: discord.Interaction, table: Address) -> None:
    """The live message takes over the press's token. Any other copy loses its buttons, and the press is refused."""
    if press.message and message.is_copy(press.message.id):
        # The copy may have been deleted by now.
        with suppress(*REQUEST_ERRORS):
            await press.edit_original_response(view=None)
        raise MatchRefusal(OldCopy(table))
    message.use_token(press)
