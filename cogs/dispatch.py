"""Where every command and press comes in, and the one place where refusals and errors are answered."""

import logging
from contextlib import suppress
from typing import Any

import discord
from discord import app_commands

from bot.live.errors import REQUEST_ERRORS, Code, code_of
from bot.logs import report_bug
from bot.match.refusal import Reason, Refusal
from bot.store.database import Unavailable
from bot.ui.controls import Action, parse
from bot.ui.frame import Frame
from bot.ui.refusals import bug_frame, outage_frame, refusal_frame
from cogs.call import Call
from cogs.desk import Cog, Desk, Handler

log = logging.getLogger(__name__)


class Tree(app_commands.CommandTree[Any]):
    desk: Desk

    async def interaction_check(self, interaction: discord.Interaction, /) -> bool:
        try:
            self.desk.receive(interaction)
        except Exception as error:
            await answer_error(interaction, error)
            return False
        return True

    async def on_error(self, interaction: discord.Interaction, error: app_commands.AppCommandError, /) -> None:
        await answer_error(interaction, cause_of(error))


class Presses(Cog):
    """Routes buttons and menus by their ids alone, so they work on any message of any age."""

    def __init__(self, desk: Desk, handlers: dict[Action, Handler]) -> None:
        super().__init__(desk)
        self._handlers = handlers

    @Cog.listener()
    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.type is not discord.InteractionType.component:
            return
        try:
            call = self.desk.receive(interaction)
            control = parse(str(dict(interaction.data or {}).get("custom_id")))
            if not control:
                raise Refusal(Reason.UNKNOWN_BUTTON)
            await self._handlers[control.action](call, control)
        except Exception as error:
            await answer_error(interaction, error)


def cause_of(error: app_commands.AppCommandError) -> Exception:
    if isinstance(error, app_commands.CommandNotFound | app_commands.CommandSignatureMismatch):
        return Refusal(Reason.UNKNOWN_BUTTON)
    if isinstance(error, app_commands.TransformerError) and error.type is discord.AppCommandOptionType.channel:
        return Refusal(Reason.UNKNOWN_CHANNEL)
    return error.original if isinstance(error, app_commands.CommandInvokeError) else error


async def answer_error(interaction: discord.Interaction, error: Exception) -> None:
    call = Call.of(interaction)
    if code_of(error) == Code.UNKNOWN_INTERACTION:
        log.warning("interaction %d could not be answered in time", interaction.id)
        return
    try:
        frame = excuse(call, error)
    except Exception as bug:
        frame = excuse(call, bug)
    with suppress(*REQUEST_ERRORS):
        await call.whisper(frame)


def excuse(call: Call, error: Exception) -> Frame:
    if isinstance(error, Refusal):
        return refusal_frame(error, call.words, may_open_thread=call.thread_parent is not None)
    if isinstance(error, Unavailable):
        log.warning("interaction %d was turned away: the database is unavailable: %s", call.interaction.id, error)
        return outage_frame(call.words)
    return bug_frame(report_bug(f"interaction {call.interaction.id}", error), call.words)
