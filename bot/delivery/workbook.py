"""Sheets as an `.xlsx` file."""

import asyncio
import io
import re
from collections.abc import AsyncIterable
from datetime import date
from tempfile import TemporaryDirectory

from xlsxwriter import Workbook

from bot.ui.sheets import Sheet

SLICE_ROWS = 20
"""About a millisecond's work."""
COLUMN_WIDTH = 22
NAME_LENGTH = 31
NOT_IN_A_NAME = re.compile(r"[\[\]:*?/\\]")


async def workbook(sheets: AsyncIterable[Sheet]) -> bytes:
    """Writes in slices on the event loop. In a thread it would keep the GIL from every table for seconds."""
    file = io.BytesIO()
    with TemporaryDirectory(prefix="karas-export-") as folder:
        # Each row goes to a file in the folder at once, so closing has only to compress those.
        book = Workbook(file, {"constant_memory": True, "tmpdir": folder, "default_date_format": "yyyy-mm-dd"})
        try:
            async for sheet in sheets:
                await add_sheet(book, sheet)
        finally:
            await asyncio.to_thread(book.close)
    return file.getvalue()


async def add_sheet(book: Workbook, sheet: Sheet) -> None:
    # A straight apostrophe quotes a sheet's name in a reference, and some programs misread one inside it.
    page = book.add_worksheet(NOT_IN_A_NAME.sub(" ", sheet.name).replace("'", "’")[:NAME_LENGTH])
    # With this format, a name such as =1+1 stays text even when its cell is edited.
    text, heading = book.add_format({"num_format": "@"}), book.add_format({"bold": True})
    page.set_column(0, len(sheet.headings) - 1, COLUMN_WIDTH)
    page.freeze_panes(1, 0)
    page.write_row(0, 0, sheet.headings, heading)
    number = 0
    for number, row in enumerate(sheet.rows, 1):
        for column, cell in enumerate(row):
            if isinstance(cell, str):
                page.write_string(number, column, cell, text)
            elif isinstance(cell, date):
                page.write_datetime(number, column, cell)
            elif cell is not None:
                page.write_number(number, column, cell)
        if number % SLICE_ROWS == 0:
            await asyncio.sleep(0)
    page.autofilter(0, 0, number, len(sheet.headings) - 1)
