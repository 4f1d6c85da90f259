"""What befalls a SQLite file, and looking into one without changing it."""

import shutil
import sqlite3
import subprocess
from contextlib import closing

from sqlalchemy import text

PAGE_BYTES = 4096
BAD = "CAST(x'ff' AS TEXT)"


def rows(file, statement):
    with closing(sqlite3.connect(file)) as connection:
        return connection.execute(statement).fetchall()


def bytes_of(file):
    """Read by another process: closing the file here would drop this one's SQLite locks on it."""
    return subprocess.check_output(["cat", file])


def files_naming(folder, text):
    return sorted(file.name for file in folder.rglob("*") if file.is_file() and text.encode() in bytes_of(file))


def snapshot(folder):
    return {file: bytes_of(file) for file in folder.rglob("*") if file.is_file() and not file.name.endswith("-owner")}


def zero_first_page(file, table="results"):
    rows(file, "PRAGMA wal_checkpoint(TRUNCATE)")
    ((page,),) = rows(file, f"SELECT rootpage FROM sqlite_master WHERE name = '{table}'")
    options = [f"bs={PAGE_BYTES}", f"seek={page - 1}", "count=1", "conv=notrunc"]
    subprocess.run(["dd", "if=/dev/zero", f"of={file}", *options], check=True, capture_output=True)


def shrink_disk(monkeypatch, folder, capacity):
    """The disk holds this many bytes of backups."""
    usage = shutil.disk_usage(folder)

    def disk_usage(path):
        return usage._replace(free=capacity - sum(file.stat().st_size for file in folder.glob("backups/*.db")))

    monkeypatch.setattr(shutil, "disk_usage", disk_usage)


async def damage(sim, table, column):
    async with sim.database.write() as connection:
        await connection.execute(text(f"UPDATE {table} SET {column} = {column} || {BAD}"))
    await sim.restart()
