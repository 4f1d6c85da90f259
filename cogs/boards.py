"""`/war leaderboard`."""

import discord
from cachetools import TTLCache
from discord import app_commands

from bot.boards.ranking import BOARDS, SHOWN_PERIODS, Period
from bot.core import Member
from bot.live.runtime import Runtime
from bot.ui.boards import BOARD_TEXTS, HALL, board_frame
from bot.ui.controls import Action, Control, boards_button
from bot.ui.frame import Frame
from bot.ui.hall import hall_frame
from bot.ui.home import Offer
from bot.ui.refusals.calls import CallReason, CallRefusal
from cogs.common.call import Call, as_member, details
from cogs.common.cog import Cog, Handlers
from cogs.common.options import choices
from cogs.common.places import IN_SERVERS

BOARD_LABELS = {board: text.menu_label for board, text in BOARD_TEXTS.items()}
PERIOD_LABELS = {"all": "All time", "month": "This month", "last_month": "Last month", "week": "This week"}
IN_THE_MENU = (*BOARDS, HALL)
BOARD_AND_PERIOD = r"(\w+):(\w+)"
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
        return {
            Action.PAGE: self.turn_page,
            Action.BOARDS: self.open_privately,
            Action.BOARD_MENU: self.choose_board,
            Action.PERIOD_MENU: self.choose_period,
        }

    async def offers(self, call: Call) -> list[Offer]:
        return [] if call.caller.place.personal else [Offer(boards_button(call.words))]

    @app_commands.command(description="Show this server's leaderboards", extras=IN_SERVERS)
    @app_commands.describe(board="What to rank by", period="Over what time, in UTC")
    @app_commands.choices(board=choices(BOARD_LABELS), period=choices(PERIOD_LABELS))
    async def leaderboard(
        self, interaction: discord.Interaction, board: str | None = None, period: str = "all"
    ) -> None:
        await self.show_page(Call.of(interaction), board, period, 1)

    async def open_privately(self, call: Call, control: Control) -> None:
        (board,) = details(control, f"({'|'.join(IN_THE_MENU)})?")
        call.expect_whisper()
        call.require_server()
        await call.whisper(await self.frame(call, board, "all", 1, [call.caller.member]))

    async def turn_page(self, call: Call, control: Control) -> None:
        board, period = details(control, BOARD_AND_PERIOD)
        await self.show_page(call, board, period, control.subject)

    async def choose_board(self, call: Call, control: Control) -> None:
        _board, period = details(control, BOARD_AND_PERIOD)
        await self.show_page(call, call.chosen(IN_THE_MENU), period, 1)

    async def choose_period(self, call: Call, control: Control) -> None:
        board, _period = details(control, BOARD_AND_PERIOD)
        await self.show_page(call, board, call.chosen(SHOWN_PERIODS), 1)

    async def show_page(self, call: Call, board: str | None, period: str, number: int) -> None:
        if board not in (None, *IN_THE_MENU) or period not in SHOWN_PERIODS:
            raise CallRefusal(CallReason.OUT_OF_DATE)
        call.require_server()
        await call.defer()
        # The message may be public, so it keeps the rank of whoever asked for it beside the presser's.
        asked = call.interaction.message and call.interaction.message.interaction_metadata
        readers = [as_member(asked.user)] if asked and asked.user.id != call.caller.member.id else []
        await self._boards.refresh_name(call.caller.guild_id, call.caller.member)
        await call.show(await self.frame(call, board, period, number, [*readers, call.caller.member]))

    async def frame(self, call: Call, board: str | None, period: Period, number: int, readers: list[Member]) -> Frame:
        if board == HALL:
            return hall_frame(await self._boards.hall(call.caller.guild_id, number), call.words)
        return board_frame(await self._boards.page(call.caller.guild_id, board, period, number, readers), call.words)
