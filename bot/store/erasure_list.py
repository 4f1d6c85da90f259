"""Who has erased themselves since the oldest backup, so that a restore can erase them again.

Erasures are numbered, and the database notes the number of its latest in the same transaction. So any copy says which
of them it contains, whatever the clocks said.
"""

import asyncio
import json
import sqlite3
from pathlib import Path
from typing import NamedTuple

from sqlalchemy.ext.asyncio import AsyncConnection

from bot.problem import Problem
from bot.store import notes
from bot.store.backup import SqliteFile
from bot.store.backups import DAMAGED, BackupFolder
from bot.store.database import Database, Unavailable
from bot.store.whole_files import make_folder, write_whole

TOPIC = "latest erasure"


class ErasureList(NamedTuple):
    dropped: int
    """Erasures up to this number are no longer listed."""
    numbers: dict[int, int]
    """The number of each member's latest erasure, by member id."""

    @property
    def latest(self) -> int:
        return max([self.dropped, *self.numbers.values()])

    def since(self, number: int) -> dict[int, int]:
        return {member_id: own for member_id, own in self.numbers.items() if own > number}


def path_in(folder: BackupFolder) -> Path:
    return folder.file("erased.json")


def load(folder: BackupFolder) -> ErasureList:
    try:
        dropped, numbers = json.loads(path_in(folder).read_bytes())
        return ErasureList(int(dropped), {int(member_id): int(number) for member_id, number in dict(numbers).items()})
    except FileNotFoundError:
        return ErasureList(0, {})
    except (ValueError, TypeError):
        raise Problem(
            f"{path_in(folder)} is damaged: delete it. A restore may then bring back members who erased themselves"
        ) from None


def save(folder: BackupFolder, erasures: ErasureList) -> None:
    make_folder(folder.path)
    write_whole(path_in(folder), json.dumps(erasures))


async def add(connection: AsyncConnection, folder: BackupFolder, member_id: int) -> None:
    """Call this last in the erasure's transaction, which then fails if the list cannot be written."""
    try:
        erasures = load(folder)
    except Problem as problem:
        raise Unavailable(str(problem)) from None
    noted = await latest_noted(connection)
    # A database that was moved here has erasures which this list never had.
    dropped = noted if noted > erasures.latest else erasures.dropped
    number = max(noted, erasures.latest) + 1
    await note_latest(connection, number)
    await asyncio.to_thread(save, folder, ErasureList(dropped, erasures.numbers | {member_id: number}))


async def latest_noted(connection: AsyncConnection) -> int:
    return int(await notes.read(connection, TOPIC) or 0)


async def note_latest(connection: AsyncConnection, number: int) -> None:
    await notes.write(connection, TOPIC, str(number))


async def latest_in(copy: Path) -> int:
    """The number of the latest erasure that a copy contains. One that cannot tell counts as containing none."""
    try:
        found = await SqliteFile(copy).query("SELECT CAST(value AS INTEGER) FROM notes WHERE topic = ?", TOPIC)
    except (Problem, sqlite3.Error):
        return 0
    return int(found[0]) if found else 0


async def expire(database: Database, folder: BackupFolder) -> None:
    """Drop the erasures that every copy contains. No backup may be running."""
    if not (listed := load(folder)).numbers:
        return
    # What is too damaged to be restored must not keep anyone on the list.
    copies = [each.path for each in folder.backups() if each.reason != DAMAGED]
    contained = min([listed.latest, *[await latest_in(copy) for copy in copies]])
    async with database.read() as connection:
        noted = await latest_noted(connection)
    if listed.since(contained) != listed.numbers or noted < listed.latest:
        # The database's write lock guards the list too.
        async with database.write() as connection:
            listed = load(folder)
            # An erasure whose commit failed was listed all the same. It must expire too, and no start may repeat it.
            await note_latest(connection, max(noted, listed.latest))
            await asyncio.to_thread(save, folder, ErasureList(max(contained, listed.dropped), listed.since(contained)))
