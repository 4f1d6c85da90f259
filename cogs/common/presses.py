"""What happens to a press on a table before its own handler gets it."""

from contextlib import suppress

import discord

from bot.delivery.errors import REQUEST_ERRORS
from bot.live.tables import Tables
from bot.match.lobby import require_visible
from bot.match.refusal import MatchReason, MatchRefusal, OldCopy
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
    if message and not match.open and not tables.will_show(match) and not is_recap(message, match):
        await call.defer()
        tables.restore(match, call.interaction)
    # Even a press that is then refused ends a pause. Rules is left out, since a form cannot follow a deferral.
    seated = match.seat_of(call.caller.member) is not None
    if message and seated and control.action is not Action.RULES and tables.is_paused(match.id):
        await call.defer()
        tables.pressed(match, call.interaction)
    return match


async def bring(call: Call, match: Match, tables: Tables) -> None:
    """Post a table that has no channel route anew, as the answer to this call."""
    require_visible(match, call.caller.member)
    # A table that others play at must not vanish into one member's private messages.
    if not await call.promise_message() and any(one.id != call.caller.member.id for one in match.people.values()):
        raise MatchRefusal(MatchReason.PRIVATE_REPLIES)
    if not tables.reply_with(match, call.interaction):
        raise MatchRefusal(MatchReason.MATCH_OVER)
    call.hand_over()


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
