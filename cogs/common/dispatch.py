"""Where every command and press comes in, and the one place where refusals and errors are answered."""

import logging
from contextlib import suppress
from typing import Any

import discord
from cachetools import FIFOCache
from discord import app_commands
from discord.ext import commands

from bot.bugs import report_bug
from bot.clock import Clock
from bot.delivery.errors import REQUEST_ERRORS, Code, is_transient
from bot.refusal import Refusal
from bot.store.database import Unavailable
from bot.ui.controls import parse
from bot.ui.frame import Frame
from bot.ui.refusals import EXPLAINERS, bug_frame, not_taken_frame, outage_frame, refusal_frame
from bot.ui.refusals.calls import CallReason, CallRefusal
from cogs.common.call import Call
from cogs.common.cog import Cog
from cogs.common.cooldown import Cooldown
from cogs.common.places import bot_is_in_server

log = logging.getLogger(__name__)

PRESSES = (discord.InteractionType.component, discord.InteractionType.modal_submit)
CACHED_INTERACTIONS = 10_000


class Dispatcher(commands.Cog):
    """Routes buttons, menus and forms by their ids alone, so they work on any message of any age."""

    def __init__(self, cogs: list[Cog], clock: Clock) -> None:
        self.handlers = {action: handler for cog in cogs for action, handler in cog.handlers().items()}
        if len(self.handlers) < sum(len(cog.handlers()) for cog in cogs):
            raise ValueError("two cogs serve the same action")
        self._explainers = {**EXPLAINERS, **{kind: each for cog in cogs for kind, each in cog.explainers.items()}}
        self._clock = clock
        self._commands = Cooldown(clock, uses=15, seconds=10)
        self._presses = Cooldown(clock, uses=25, seconds=10)
        self._disruptions = Cooldown(clock, uses=3, seconds=60)
        self._seen: FIFOCache[int, bool] = FIFOCache(CACHED_INTERACTIONS)

    def is_repeat(self, interaction: discord.Interaction) -> bool:
        """The gateway can deliver an interaction twice."""
        repeat = interaction.id in self._seen
        self._seen[interaction.id] = True
        return repeat

    def receive(self, interaction: discord.Interaction) -> Call:
        """Create the interaction's `Call`, and apply the member's cooldown."""
        call = interaction.extras[Call] = Call(interaction, self._clock, self._disruptions)
        pressed = interaction.type in PRESSES
        (self._presses if pressed else self._commands).use(call.caller)
        return call

    @commands.Cog.listener()
    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.type not in PRESSES or self.is_repeat(interaction):
            return
        try:
            call = self.receive(interaction)
            control = parse(str(dict(interaction.data or {}).get("custom_id")))
            if not control or control.action not in self.handlers:
                raise CallRefusal(CallReason.OUT_OF_DATE)
            await self.handlers[control.action](call, control)
        except Exception as error:
            await self.answer_error(interaction, error)

    async def answer_error(self, interaction: discord.Interaction, error: Exception) -> None:
        call = Call.of(interaction)
        if isinstance(error, discord.HTTPException) and error.code == Code.UNKNOWN_INTERACTION:
            log.warning("interaction %d could not be answered in time", interaction.id)
            return
        try:
            frame = self._error_frame(call, error)
        except Exception as bug:
            frame = self._error_frame(call, bug)
        with suppress(*REQUEST_ERRORS):
            await call.whisper(frame)

    def _error_frame(self, call: Call, error: Exception) -> Frame:
        if isinstance(error, Refusal):
            if error.reason is CallReason.UNKNOWN_CHANNEL and not bot_is_in_server(call.interaction):
                error = call.needs_install(of_bot=True)
            return refusal_frame(error, self._explainers, call.words, may_open_thread=call.thread_parent is not None)
        if isinstance(error, Unavailable):
            log.warning("interaction %d was turned away: the database is unavailable: %s", call.interaction.id, error)
            call.interaction.client.dispatch("failed_save")
            return outage_frame(call.words)
        if is_transient(error):
            log.warning("interaction %d could not be answered: %s", call.interaction.id, type(error).__name__)
            return not_taken_frame(call.words)
        return bug_frame(report_bug(f"interaction {call.interaction.id}", error), call.words)


class Tree(app_commands.CommandTree[Any]):
    """discord.py routes the commands. This gives them the same cooldown and error handling as presses."""

    dispatcher: Dispatcher

    async def interaction_check(self, interaction: discord.Interaction, /) -> bool:
        # Each keystroke sends one, and only suggestions can answer it.
        if interaction.type is discord.InteractionType.autocomplete:
            return True
        if self.dispatcher.is_repeat(interaction):
            return False
        try:
            self.dispatcher.receive(interaction)
        except Exception as error:
            await self.dispatcher.answer_error(interaction, error)
            return False
        return True

    async def on_error(self, interaction: discord.Interaction, error: app_commands.AppCommandError, /) -> None:
        await self.dispatcher.answer_error(interaction, cause_of(error))


def cause_of(error: app_commands.AppCommandError) -> Exception:
    if isinstance(error, app_commands.CommandNotFound | app_commands.CommandSignatureMismatch):
        return CallRefusal(CallReason.OUT_OF_DATE)
    if isinstance(error, app_commands.TransformerError) and error.type is discord.AppCommandOptionType.channel:
        return CallRefusal(CallReason.UNKNOWN_CHANNEL)
    return error.original if isinstance(error, app_commands.CommandInvokeError) else error
