"""What every handler of a press on a table does first."""

from contextlib import suppress
from functools import partial

import discord

from bot.core import Address
from bot.delivery.errors import REQUEST_ERRORS
from bot.live.runtime import Runtime
from bot.live.table import LastFrame, Table
from bot.match import play, predictions
from bot.match.lobby import require_visible
from bot.match.refusal import MatchReason, MatchRefusal, OldCopy
from bot.match.state import Match
from bot.match.view import play_view
from bot.service.matches import Transition
from bot.ui.controls import Action, Control
from bot.ui.frame import Frame
from bot.ui.spectating import offer_frame
from cogs.common.call import Call


async def pressed_match(call: Call, control: Control, runtime: Runtime) -> Match:
    """The match whose table was pressed. An old copy is refused, and a dead table turns into its last frame."""
    match = await runtime.services.matches.get(control.subject, call.caller)
    if not match.has_message:
        raise MatchRefusal(MatchReason.UNKNOWN_MATCH)
    if not (message := call.interaction.message):
        return match
    if match.open and (await runtime.table(match)).is_old_copy(message.id):
        await refuse_copy(call, await runtime.services.matches.address(match))
    table = runtime.running(Table).get(match.id)
    if not match.open and not (table and table.will_show) and not is_recap(message, match):
        await call.defer()
        runtime.start(LastFrame(runtime, match, message.id, call.interaction))
    # Even a press that is then refused ends a pause.
    if match.seat_of(call.caller.member) is not None and runtime.is_paused(match):
        await defer_and_lend_token(call, match, runtime)
    return match


async def act_on_table(call: Call, match: Match, transition: Transition, runtime: Runtime) -> Match:
    """A refusal is the press's first response. Otherwise the table's next frame is the answer."""
    return await runtime.services.matches.act(
        match.id, call.caller, transition, partial(defer_and_lend_token, call, match, runtime)
    )


async def defer_and_lend_token(call: Call, match: Match, runtime: Runtime) -> None:
    """Acknowledge the press, and let the table edit through its token."""
    await call.defer()
    (await runtime.table(match)).use_token(call.interaction)


async def repost_as_reply(call: Call, match: Match, runtime: Runtime) -> None:
    """Post a table that has no channel route anew, as the answer to this call."""
    require_visible(match, call.caller.member)
    # A table that others play at must not vanish into one member's private messages.
    if not await call.promise_message() and any(one.id != call.caller.member.id for one in match.people.values()):
        raise MatchRefusal(MatchReason.PRIVATE_REPLIES)
    if (saved := await runtime.services.match_repository.get(match.id)).settled:
        raise MatchRefusal(MatchReason.MATCH_OVER)
    runtime.ensure(Table, saved).reply_to(call.interaction)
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


def pick_offer(call: Call, match: Match) -> Frame:
    match = play.require_play(match)
    return offer_frame(play_view(match), predictions.offer(match, call.caller.member), call.words)
