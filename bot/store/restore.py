"""Putting a copy in the place of the SQLite database. All the work is done on a draft, so a failure changes nothing."""

import os
import shutil
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import NamedTuple

from sqlalchemy import URL

from bot.problem import Problem
from bot.store import erasure_list
from bot.store.backup import SqliteFile, as_problem, has_content
from bot.store.backups import BEFORE_RESTORE, DAMAGED, SIDE_FILES, BackupFolder
from bot.store.database import Database, Unavailable
from bot.store.migrate import Schema, check_version, migrate
from bot.store.ownership import FileOwnership
from bot.store.whole_files import draft_for, make_folder, publish, sync_folder

Erase = Callable[[Database, erasure_list.ErasureList], Awaitable[object]]
"""Repeats the listed erasures that the database lacks. Passed in, since it needs the service layer."""


class Restored(NamedTuple):
    replaced: Path | None
    """Where the former database is kept."""
    erased: int
    upgraded: bool
    predates_list: bool
    """Whether the copy is older than the list of erasures, so that some cannot be repeated."""


async def restore(copy: Path, live: Path, erase: Erase, now: float) -> Restored:
    folder, lock = BackupFolder(live), FileOwnership(live)
    with as_problem(f"cannot restore {copy} to {live}"):
        if not copy.is_file():
            raise Problem(f"there is no file {copy}; Karas keeps its backups in {folder.path}")
        if live.exists() and copy.samefile(live):
            raise Problem(f"{copy} is the database itself; Karas keeps its backups in {folder.path}")
        owner = next((each for each in (live, lock.path) if each.exists()), live.parent).stat()
        try:
            if not await lock.hold():
                raise Problem(f"Karas is running on {live}; stop it first")
            chown_if_root(lock.path, owner)
            with draft_for(live) as draft:
                await SqliteFile(copy).copy_into(draft)
                restored = await prepare(draft, str(copy), erasure_list.load(folder), erase)
                chown_if_root(draft, owner)
                replaced = await set_aside(folder, now, owner)
                publish(draft, live)
        except Unavailable as error:
            raise Problem(f"cannot restore {copy} to {live}: {error}") from None
        finally:
            await lock.release()
    folder.note_failure(None)
    return restored._replace(replaced=replaced)


async def prepare(draft: Path, name: str, erasures: erasure_list.ErasureList, erase: Erase) -> Restored:
    contained = await erasure_list.latest_in(draft)
    members = erasures.since(contained)
    database = Database(URL.create("sqlite+aiosqlite", database=str(draft)))
    database.name = name
    try:
        schema = await check_version(database)
        # Erasing needs today's schema. Otherwise the copy keeps its own, so that an older Karas can use it.
        if members:
            await migrate(database)
            await erase(database, erasures)
            # Closing would do this too, but would not tell of a failure.
            await database.empty_log()
    finally:
        await database.close()
    return Restored(None, len(members), bool(members) and schema is Schema.OLD, contained < erasures.dropped)


async def set_aside(folder: BackupFolder, now: float, owner: os.stat_result) -> Path | None:
    """Move the database among the backups, which needs no room. A -wal left behind would damage the new file."""
    live = folder.database
    # Reading it also folds the -wal into it, unless it is too damaged.
    good = await SqliteFile(live, live=True).is_good()
    if not (has_content(live) or has_content(Path(f"{live}-wal"))):
        for ending in SIDE_FILES:
            Path(f"{live}{ending}").unlink(missing_ok=True)
        return None
    if not folder.path.is_dir():
        make_folder(folder.path)
        chown_if_root(folder.path, owner)
    kept = folder.new_name(now, BEFORE_RESTORE if good else DAMAGED)
    # An orphaned -wal needs a database file beside it, or it would never expire.
    live.touch()
    for ending in ("", *SIDE_FILES):
        if (file := Path(f"{live}{ending}")).exists():
            file.chmod(0o600)
            chown_if_root(Path(shutil.move(file, f"{kept}{ending}")), owner)
    sync_folder(folder.path)
    return kept


def chown_if_root(path: Path, owner: os.stat_result) -> None:
    """Otherwise the bot could not open the files of a restore that root ran."""
    if os.name == "posix" and os.geteuid() == 0:
        os.chown(path, owner.st_uid, owner.st_gid, follow_symlinks=False)
