"""`karas restore`."""

from argparse import Namespace
from collections.abc import Collection

from bot.clock import Clock
from bot.service import Services
from bot.service.uptime import SAVE_SECONDS
from bot.store.backups import KEPT_DAYS
from bot.store.database import Database
from bot.store.restore import last_up, restore
from bot.terminal.backup import run_tidily, sqlite_database


class StoppedClock(Clock):
    def __init__(self, at: float) -> None:
        self._at = at

    def now(self) -> float:
        return self._at


def main(arguments: Namespace) -> int:
    live = sqlite_database(instead="pg_restore")
    restored = run_tidily(restore(arguments.file, live, erase, Clock().now()))
    print(f"Checked {arguments.file}, and restored it to {live}.")
    if restored.replaced:
        print(f"The database that it replaces is kept for {KEPT_DAYS} days, as {restored.replaced}.")
    if restored.erased:
        print(f"Members who have erased themselves since, and are erased again: {restored.erased}.")
    if restored.upgraded:
        print("To erase them, the database was upgraded, so an older Karas cannot open it.")
    if restored.predates_list:
        print("The copy is older than the list of erasures, so the data of some who erased themselves may be back.")
    print("Start Karas to go on from there.")
    return 0


async def erase(database: Database, member_ids: Collection[int]) -> None:
    # The matches that this ends are dated by the copy, since the machine's date may be wrong.
    noted = await last_up(database)
    privacy = Services(database, StoppedClock(noted + SAVE_SECONDS) if noted else Clock()).privacy
    for member_id in member_ids:
        await privacy.forget_again(member_id)
