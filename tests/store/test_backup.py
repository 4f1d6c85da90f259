"""`karas backup`."""

import asyncio
import os
import signal
import sqlite3
import stat
from contextlib import closing
from unittest.mock import patch

import pytest

from bot.cli import main
from bot.store import backup
from tests.harness.club import Club
from tests.harness.damage import zero_first_page
from tests.harness.databases import FIXTURES, blank_sqlite, run_script
from tests.harness.endings import ended
from tests.harness.loopback.forking import ForkedBot

# Every page is sound, so copying meets no error, but the index does not match its table.
MISINDEX = """
    CREATE TABLE pairs (a, b); CREATE INDEX by_a ON pairs (a); INSERT INTO pairs VALUES (1, 2);
    PRAGMA writable_schema = ON; UPDATE sqlite_master SET sql = 'CREATE INDEX by_a ON pairs (b)' WHERE name = 'by_a'
"""


async def test_a_backup_taken_during_play_resumes_its_match_and_shows_the_same_boards(discord, karas, tmp_path):
    club = Club(discord)
    async with karas() as bot:
        await bot.ready()
        await club.deal()
        await club.ends_once()
        boards = await club.boards()
        await club.deal()
        assert (await ended(karas("backup", "copy.db"))).returncode == 0
        await club.plays_on()
    assert [file.name for file in tmp_path.glob("copy.db*")] == ["copy.db"]
    assert [stat.S_IMODE((tmp_path / name).stat().st_mode) for name in ("karas.db", "copy.db")] == [0o600, 0o600]

    async with karas(DATABASE_URL="sqlite:///copy.db") as restored:
        await restored.ready()
        await restored.logged("resumed 1 tables")
        assert await club.boards() == boards
        await club.plays_on()
        await club.finish()
        assert await club.matches_counted() == {"ann": 2, "bob": 2}


@pytest.mark.parametrize("dump", sorted(FIXTURES.glob("database-*.sql")), ids=lambda f: f.stem)
def test_an_older_database_is_backed_up_as_it_is(tmp_path, monkeypatch, dump):
    def content(name):
        with closing(sqlite3.connect(name)) as database:
            return list(database.iterdump())

    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("DATABASE_URL", "sqlite:///old.db")
    run_script(tmp_path / "old.db", dump.read_text(encoding="utf-8"))
    before = content("old.db")

    assert main(["backup", "copy.db"]) == 0
    assert content("copy.db") == content("old.db") == before


@pytest.mark.parametrize(
    ("url", "target", "cause"),
    [
        ("sqlite:///missing.db", "copy.db", "there is no database at"),
        ("sqlite:///empty.db", "copy.db", "holds nothing of Karas's"),
        ("sqlite:///shop.db", "copy.db", "holds nothing of Karas's"),
        ("sqlite:///cut.db", "copy.db", "malformed"),
        ("sqlite:///zeroed.db", "copy.db", "zeroed.db is damaged"),
        ("sqlite:///misindexed.db", "copy.db", "misindexed.db is damaged"),
        ("sqlite:///karas.db", "diary.txt", "exists already"),
        ("sqlite:///karas.db", "karas.db", "exists already"),
        ("sqlite:///karas.db", "nowhere/copy.db", "cannot write"),
        ("sqlite:///diary.txt", "copy.db", "not a database"),
        ("postgres://127.0.0.1/war", "copy.db", "use pg_dump"),
    ],
)
def test_a_backup_that_cannot_be_made_says_why_and_changes_nothing(tmp_path, monkeypatch, capsys, url, target, cause):
    written = {"karas.db": blank_sqlite(), "cut.db": blank_sqlite()[:8192], "diary.txt": b"Dear diary, " * 100}
    for name, content in (written | {"empty.db": b"", "empty.db-wal": b"what is left"}).items():
        (tmp_path / name).write_bytes(content)
    run_script(tmp_path / "shop.db", "CREATE TABLE orders (id)")
    for name in ("zeroed.db", "misindexed.db"):
        (tmp_path / name).write_bytes(blank_sqlite())
    zero_first_page(tmp_path / "zeroed.db")
    run_script(tmp_path / "misindexed.db", MISINDEX)
    files = {file.name: file.read_bytes() for file in tmp_path.iterdir()}
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("DATABASE_URL", url)

    assert main(["backup", target]) == 1
    (line,) = capsys.readouterr().err.splitlines()
    assert cause in line
    assert {file.name: file.read_bytes() for file in tmp_path.iterdir()} == files


def signalled_in_mid_copy():
    patch.object(backup, "PROGRESS_STEPS", 100).start()
    signals = [int(os.environ["SIGNAL"])]
    patch.object(os, "fsync", lambda descriptor: signals and os.kill(os.getpid(), signals.pop())).start()


@pytest.mark.parametrize(("number", "left"), [(signal.SIGTERM, []), (signal.SIGKILL, ["copy.db-partial"])])
async def test_a_backup_that_is_stopped_leaves_nothing_under_its_name(discord, karas, tmp_path, number, left):
    (tmp_path / "karas.db").write_bytes(await asyncio.to_thread(blank_sqlite))
    stopped = ForkedBot(discord, tmp_path, args=("backup", "copy.db"), plant=signalled_in_mid_copy, SIGNAL=int(number))

    assert (await ended(stopped)).returncode and not stopped.output
    assert [file.name for file in tmp_path.glob("copy*")] == left

    assert (await ended(karas("backup", "copy.db"))).returncode == 0
    assert [file.name for file in tmp_path.glob("copy*")] == ["copy.db"]
