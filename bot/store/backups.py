"""The copies that Karas keeps of its SQLite database, in the folder `backups` beside it.

A daily copy is named by Discord's time. The others are made before a log-in, when the machine's date may be wrong, so
their days count from when the bot first sees them at a confirmed time.
"""

import asyncio
import json
import re
import shutil
from contextlib import suppress
from datetime import UTC, datetime
from math import inf
from pathlib import Path
from typing import NamedTuple

from bot.core import DAY_SECONDS
from bot.problem import Problem
from bot.store.backup import SqliteFile, as_problem
from bot.store.whole_files import discard_draft, draft_for, make_folder, publish, write_whole

KEPT_DAYS = 7
DATE_FORMAT = "%Y-%m-%d-%H%M%S"
DAILY, BEFORE_UPGRADE, BEFORE_RESTORE, DAMAGED = "daily", "before-upgrade", "before-restore", "damaged"
SIDE_FILES = ("-wal", "-journal", "-shm")


class Backup(NamedTuple):
    made_at: float
    """Infinite until the bot has seen the file at a confirmed time."""
    path: Path
    reason: str


class BackupFolder:
    """Touches only the files that it named itself, so the folder may also serve the host and other databases."""

    def __init__(self, database: Path) -> None:
        self.database = database
        self.path = database.with_name("backups")
        self._prefix = database.stem if database.suffix == ".db" else f"{database.name}_"
        self._failure, self._dates = self.file("failure.txt"), self.file("dates.json")
        self._checked: set[tuple[Path, int]] = set()

    def file(self, ending: str) -> Path:
        return self.path / f"{self._prefix}-{ending}"

    def new_name(self, now: float, reason: str) -> Path:
        while True:
            path = self.file(f"{datetime.fromtimestamp(now, UTC):{DATE_FORMAT}}-{reason}.db")
            if not path.exists() and path.name not in self._read_dates():
                return path
            now += 1

    def backups(self) -> list[Backup]:
        """The oldest first."""
        reasons = rf"{DAILY}|{BEFORE_UPGRADE}-\d+|{BEFORE_RESTORE}|{DAMAGED}"
        pattern = re.compile(rf"{re.escape(self._prefix)}-(\d{{4}}-\d\d-\d\d-\d{{6}})-({reasons})\.db")
        dates, found = self._read_dates(), []
        for path in self.path.glob("*.db"):
            if parts := pattern.fullmatch(path.name):
                with suppress(ValueError):
                    named = datetime.strptime(parts[1], DATE_FORMAT).replace(tzinfo=UTC).timestamp()
                    found.append(Backup(dates.get(path.name, named if parts[2] == DAILY else inf), path, parts[2]))
        return sorted(found)

    async def last_good(self) -> Backup | None:
        for backup in reversed(self.backups()):
            version = backup.path, backup.path.stat().st_mtime_ns
            if version in self._checked or (backup.reason != DAMAGED and await SqliteFile(backup.path).is_good()):
                self._checked.add(version)
                return backup
        return None

    async def add(self, now: float, reason: str) -> Path:
        with as_problem(f"cannot write to {self.path}"):
            make_folder(self.path)
            self.discard_drafts()
            for backup in await self.deletions_for_room():
                await delete(backup)
            path = self.new_name(now, reason)
            with draft_for(self.file("copy")) as draft:
                await SqliteFile(self.database, live=True).copy_into(draft)
                await asyncio.to_thread(publish, draft, path)
            self._checked.add((path, path.stat().st_mtime_ns))
        return path

    async def add_before_upgrade(self, now: float, revision: str) -> Path:
        reason = f"{BEFORE_UPGRADE}-{revision}"
        # A migration that fails at every start must not pile them up.
        superseded = [each for each in self.backups() if each.reason == reason and each.made_at == inf]
        path = await self.add(now, reason)
        for backup in superseded:
            if backup.path != path:
                await delete(backup)
        return path

    async def deletions_for_room(self) -> list[Backup]:
        """The oldest backups to delete, so that twice the database's size is free. Raises if that is impossible."""
        needed = 2 * await SqliteFile(self.database, live=True).size()
        room = free = shutil.disk_usage(self.path if self.path.is_dir() else self.database.parent).free
        if free >= needed:
            return []
        spared, going = await self.last_good(), []
        for backup in self.backups():
            if backup != spared:
                going.append(backup)
                if (room := room + backup.path.stat().st_size) >= needed:
                    return going
        raise Problem(
            f"there is no room for a backup in {self.path}: it needs {needed / 1e6:,.1f} MB free, twice the database's"
            f" size, and the disk has {free / 1e6:,.1f} MB"
        )

    def date_undated(self, now: float) -> None:
        """Give `now`, which must be confirmed, to each backup with no date or one in the future."""
        backups = self.backups()
        if any(each.made_at > now for each in backups):
            write_whole(self._dates, json.dumps({each.path.name: min(each.made_at, now) for each in backups}))

    async def expire(self, now: float) -> None:
        """`now` must be confirmed. The last good copy stays, however old it is."""
        if expired := [each for each in self.backups() if now - each.made_at >= KEPT_DAYS * DAY_SECONDS]:
            spared = await self.last_good()
            for backup in expired:
                if backup != spared:
                    await delete(backup)

    def discard_drafts(self) -> None:
        """Delete what a killed backup or restore left. Only the process that owns the database may call this."""
        for file in (self.file("copy"), self.database):
            discard_draft(file)

    def failure(self) -> str | None:
        """Why the latest daily copy was not made, if it was not."""
        return self._failure.read_text("utf-8", "replace") if self._failure.is_file() else None

    def note_failure(self, cause: str | None) -> None:
        # `karas doctor` finds a full disk or a closed folder by itself.
        with suppress(OSError):
            if cause:
                write_whole(self._failure, cause)
            else:
                self._failure.unlink()

    def _read_dates(self) -> dict[str, float]:
        """A missing or damaged file is harmless: backups are only kept for longer."""
        try:
            return {name: float(at) for name, at in dict(json.loads(self._dates.read_bytes())).items()}
        except (FileNotFoundError, NotADirectoryError, ValueError, TypeError):
            return {}


async def delete(backup: Backup) -> None:
    for ending in (*SIDE_FILES, ""):
        await asyncio.to_thread(Path(f"{backup.path}{ending}").unlink, missing_ok=True)
