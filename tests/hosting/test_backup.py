"""`karas backup`."""

import sqlite3
import stat
from contextlib import closing

import pytest

from bot.cli import main
from tests.databases import FIXTURES, blank_sqlite, run_script
from tests.hosting.club import Club
from tests.hosting.endings import ended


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
    files = {file.name: file.read_bytes() for file in tmp_path.iterdir()}
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("DATABASE_URL", url)

    assert main(["backup", target]) == 1
    (line,) = capsys.readouterr().err.splitlines()
    assert cause in line
    assert {file.name: file.read_bytes() for file in tmp_path.iterdir()} == files
