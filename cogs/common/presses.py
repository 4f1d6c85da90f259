"""What happens to a press on a table before its own handler gets it."""

from contextlib import suppress

import discord

from bot.delivery.errors import REQUEST_ERRORS
from bot.live.tables import Tables
from bot.match.refusal import MatchRefusal, OldCopy
from bot.match.shown import Address
from bot.match.state import Match
from bot.service.matches import MatchService
from bot.ui.controls import Action, Control
from cogs.common.call import Call


async def pressed_match(call: Call, control: Control, matches: MatchService, tables: Tables) -> Match:
    """The match whose table was pressed. An old copy is refused, and a dead table turns into its last frame."""
    match, message = await matches.get(control.subject, call.caller), call.interaction.message
    if message and match.open and tables.is_copy(match, message.id):
        await refuse_copy(call, await matches.address(match))
    if message and not match.open and not tables.runs(match) and not is_recap(message, match):
        await call.defer()
        tables.restore(match, call.interaction)
    return match


async def refuse_copy(call: Call, table: Address) -> None:
    """Take the buttons off a message that is no longer the live one."""
    await call.defer()
    # The copy may have been deleted by now.
    with suppress(*REQUEST_ERRORS):
        await call.interaction.edit_original_response(view=None)
    raise MatchRefusal(OldCopy(table))


def is_recap(message: discord.Message, match: Match) -> bool:
    rows = (row for row in message.components if isinstance(row, discord.ActionRow))
    return any(item.custom_id == Control(Action.RECORD, match.id).id for row in rows for item in row.children)
