"""`/war-admin export`."""

import asyncio
from collections.abc import AsyncIterator

import discord
from discord import app_commands

from bot.boards.months import local_date
from bot.boards.ranking import BOARDS
from bot.delivery.errors import refuses_content
from bot.delivery.workbook import workbook
from bot.live.runtime import Runtime
from bot.ui.refusals.calls import CallReason, CallRefusal, FileTooLarge
from bot.ui.sheets import Sheet, board_sheet, export_frame, hall_sheet
from cogs.common.call import Call
from cogs.common.cog import Cog
from cogs.common.cooldown import Cooldown


class Export(Cog):
    for_managers = True

    def __init__(self, runtime: Runtime) -> None:
        super().__init__(runtime)
        self._exports = Cooldown(runtime.clock, uses=2, seconds=60)
        # One at a time, which bounds the memory that exports take, and their share of the event loop.
        self._turn = asyncio.Lock()

    @app_commands.command(description="Get the boards and the hall of fame as a spreadsheet")
    async def export(self, interaction: discord.Interaction) -> None:
        call = Call.of(interaction)
        call.require_manager()
        call.require_bot_permissions("attach_files")
        self._exports.use(call.caller)
        async with self._turn:
            data = await workbook(self._sheets(call))
        if len(data) > interaction.filesize_limit:
            raise CallRefusal(FileTooLarge(len(data), interaction.filesize_limit))
        try:
            await call.whisper(export_frame(data, local_date(self._runtime.clock.now()), call.words))
        except discord.HTTPException as error:
            if refuses_content(error):
                raise CallRefusal(CallReason.FILE_REFUSED) from error
            raise

    async def _sheets(self, call: Call) -> AsyncIterator[Sheet]:
        """Each is read only when the one before has been written."""
        boards, server = self._services.boards, await self._services.servers.get(call.caller.guild_id)
        for board in BOARDS:
            yield board_sheet(board, await boards.whole(server, board), server, call.words)
        for cog in self.all_cogs:
            if sheet := await cog.export_sheet(call):
                yield sheet
        yield hall_sheet(await boards.whole_hall(server.guild_id), server, call.words)
