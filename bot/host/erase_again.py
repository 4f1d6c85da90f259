"""Repeating the erasures that a database lacks, because it comes from a backup."""

from bot.app import build_services
from bot.clock import Clock
from bot.service.uptime import SAVE_SECONDS
from bot.store import erasure_list
from bot.store.database import Database
from bot.store.erasure_list import ErasureList
from bot.store.restore import last_up


class StoppedClock(Clock):
    def __init__(self, at: float) -> None:
        self._at = at

    def now(self) -> float:
        return self._at


async def erase_again(database: Database, erasures: ErasureList) -> int:
    """Returns the number of members. No bot may be running on the database."""
    async with database.read() as connection:
        missing = erasures.since(await erasure_list.latest_noted(connection))
    if missing:
        # The matches that this ends are dated by the copy, since the machine's date may be wrong.
        noted = await last_up(database)
        privacy = build_services(database, StoppedClock(noted + SAVE_SECONDS) if noted else Clock()).privacy
        for member_id in missing:
            await privacy.forget_again(member_id)
        async with database.write() as connection:
            await erasure_list.note_latest(connection, erasures.latest)
    return len(missing)
