"""`/war leaderboard`."""

import discord
from cachetools import TTLCache
from discord import app_commands

from bot.boards.ranking import BOARDS, PERIODS
from bot.core import Member
from bot.live.runtime import Runtime
from bot.ui.boards import BOARD_TEXTS, board_frame
from bot.ui.controls import Action, Control
from bot.ui.refusals.calls import CallReason, CallRefusal
from cogs.common.call import Call, as_member, details
from cogs.common.cog import Cog, Handlers
from cogs.common.options import choices

BOARD_LABELS = {board: text.menu_label for board, text in BOARD_TEXTS.items()}
PERIOD_LABELS = {"all": "All time", "month": "This month", "week": "This week"}
NAME_SECONDS = 5 * 60
CACHED_NAMES = 5_000


class Boards(Cog):
    def __init__(self, runtime: Runtime) -> None:
        super().__init__(runtime)
        self._boards = runtime.services.boards
        self._refreshed: TTLCache[tuple[int, Member], bool] = TTLCache(
            CACHED_NAMES, NAME_SECONDS, runtime.clock.monotonic
        )

    @Cog.listener()
    async def on_interaction(self, interaction: discord.Interaction) -> None:
        """Any use of the bot refreshes the member's name on the boards. Nothing waits for this."""
        if interaction.guild_id and (key := (interaction.guild_id, as_member(interaction.user))) not in self._refreshed:
            self._refreshed[key] = True
            await self._boards.refresh_name(*key)

    def handlers(self) -> Handlers:
        return {Action.PAGE: self.turn_page, Action.BOARDS: self.open_privately}

    @app_commands.command(description="Show this server's leaderboards")
    @app_commands.describe(board="What to rank by", period="Over what time, in UTC")
    @app_commands.choices(board=choices(BOARD_LABELS), period=choices(PERIOD_LABELS))
    async def leaderboard(self, interaction: discord.Interaction, board: str = "wins", period: str = "all") -> None:
        call = Call.of(interaction)
        await self.show_page(call, (board, period), 1, [call.caller.member])

    async def open_privately(self, call: Call, control: Control) -> None:
        (board,) = details(control, f"({'|'.join(BOARDS)})?")
        call.expect_whisper()
        call.require_server()
        page = await self._boards.page(call.caller.guild_id, board or "wins", "all", 1, [call.caller.member])
        await call.whisper(board_frame(page, call.words))

    async def turn_page(self, call: Call, control: Control) -> None:
        # The message is public, so it keeps the rank of whoever asked for it beside the presser's.
        asked = call.interaction.message and call.interaction.message.interaction_metadata
        readers = [as_member(asked.user)] if asked and asked.user.id != call.caller.member.id else []
        await self.show_page(call, control.detail, control.subject, [*readers, call.caller.member])

    async def show_page(self, call: Call, which: tuple[str, ...], number: int, readers: list[Member]) -> None:
        if len(which) != 2 or which[0] not in BOARDS or which[1] not in PERIODS:
            raise CallRefusal(CallReason.OUT_OF_DATE)
        call.require_server()
        await call.defer()
        board, period = which[0], which[1]
        await self._boards.refresh_name(call.caller.guild_id, call.caller.member)
        page = await self._boards.page(call.caller.guild_id, board, period, number, readers)
        await call.show(board_frame(page, call.words))
