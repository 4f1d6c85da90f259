"""`karas restore`."""

from argparse import Namespace

from bot.clock import Clock
from bot.host.upkeep import erase_again
from bot.store.backups import KEPT_DAYS
from bot.store.restore import restore
from bot.terminal.backup import run_cancellable, sqlite_database


def main(arguments: Namespace) -> int:
    live = sqlite_database(instead="pg_restore")
    restored = run_cancellable(restore(arguments.file, live, erase_again, Clock().now()))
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
