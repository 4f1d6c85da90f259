"""What `/war forget` leaves in SQLite's files while the bot runs."""

import random
import re
import sqlite3
from collections import Counter
from contextlib import closing
from functools import partial
from itertools import count

import pytest
from sqlalchemy import event

from bot.match import lobby
from bot.store import notes
from tests.harness.damage import bytes_of, rows
from tests.harness.upkeep import hosted
from tests.harness.venue import running
from tests.harness.world import ANN, BOB, CAT, DAY, HOME, World

NAME = "zigmantas"
YEAR = 365 * DAY


@pytest.fixture
async def host(sqlite_url):
    async with hosted(sqlite_url) as host:
        host.ids = count(10_000)
        await host.played(ANN, BOB, CAT)
        yield host


def files_naming(folder, name=NAME):
    return [file.name for file in folder.glob("karas.db*") if name.encode() in bytes_of(file)]


def rebuilds(host):
    """Each moves this counter on by one."""
    return rows(host.database.file, "PRAGMA schema_version")[0][0]


async def test_a_forgotten_name_leaves_the_files_within_a_minute(tmp_path):
    async with running(tmp_path, speed=15) as venue:
        table, clock = venue.table(), venue.discord.clock
        table.ann = table.guild.add_member(NAME, nick=f"Sir {NAME}")
        await table.open(limit=1)
        await table.deal()
        await table.plays_to_its_end()
        await venue.until(lambda: "karas.db" in files_naming(tmp_path))

        question = await table.ann.slash(table.channel, "war forget").reply()
        table.ann.press(question, "Erase my data")
        await venue.until(lambda: "forgotten you" in question.text)
        minute_later = clock.monotonic() + 60
        await venue.until(lambda: clock.monotonic() > minute_later or not files_naming(tmp_path))

        assert not files_naming(tmp_path)


def come_and_go(file):
    """Seats are taken and left, as in lobbies, so that SQLite moves the others from page to page."""
    chance = random.Random(1)
    take = "INSERT INTO seats (match_id, number, guild_id, kind, member_id, name, capped) VALUES (?, 0, 1, ?, ?, ?, 0)"
    with closing(sqlite3.connect(file)) as connection, connection:
        connection.execute("PRAGMA secure_delete = ON")
        for number in range(5000):
            connection.execute(take, (number, "person", number, f"{NAME}{number}." + "y" * (number % 20)))
            connection.execute("DELETE FROM seats WHERE match_id = ?", [number - chance.randrange(300)])


@pytest.mark.parametrize(("largest", "left"), [(10**8, []), (0, ["karas.db"])], ids=["small", "too large to rebuild"])
async def test_a_copy_that_a_moved_row_left_behind_goes_too_and_is_in_no_new_backup(
    host, tmp_path, monkeypatch, largest, left
):
    monkeypatch.setattr("bot.store.rebuild.MAX_REBUILT_BYTES", largest)
    come_and_go(host.database.file)
    await host.database.empty_log()
    found = re.findall(rb"%b(\d+)\." % NAME.encode(), bytes_of(host.database.file))
    [(member, times)] = Counter(found).most_common(1)
    assert times > 1

    await host.services.privacy.forget(int(member))
    await host.turn()

    name = f"{NAME}{int(member)}."
    assert files_naming(tmp_path, name) == left and name.encode() not in bytes_of(*host.copies)


async def test_neither_a_start_nor_someone_with_no_data_causes_a_rebuild(host):
    before = rebuilds(host)
    for _ in range(3):
        await host.services.privacy.forget(1)
        await host.days_pass(1)
    assert rebuilds(host) == before


async def test_a_seat_that_was_only_kept_counts_as_data(sqlite_url):
    async with hosted(sqlite_url) as host:
        await host.open(ANN, partial(lobby.challenge, opponent=BOB))
        before = rebuilds(host)
        await host.services.privacy.forget(BOB.id)
        await host.turn()
        assert rebuilds(host) == before + 1


async def test_a_rebuild_comes_once_a_day_at_most_and_is_still_owed_after_a_restart(host, sqlite_url):
    before = rebuilds(host)
    for member in (ANN, BOB):
        await host.services.privacy.forget(member.id)
        await host.turn()
    async with hosted(sqlite_url, host) as host:
        await host.turn(DAY - 60)
        assert rebuilds(host) == before + 1
        await host.turn(60)
        assert rebuilds(host) == before + 2
        await host.days_pass(2)
        assert rebuilds(host) == before + 2


async def test_a_wrong_date_neither_brings_a_rebuild_nor_puts_one_off(host):
    before = rebuilds(host)
    await host.services.privacy.forget(ANN.id)
    host.clock.confirmed = False
    await host.turn(YEAR)
    assert rebuilds(host) == before
    host.clock.confirmed = True
    await host.turn(-YEAR)
    assert rebuilds(host) == before + 1


async def test_a_rebuild_that_fails_is_logged_and_tried_the_next_day(host, caplog):
    def disk_is_full(connection, cursor, statement, *_):
        if statement == "VACUUM":
            raise sqlite3.OperationalError("database or disk is full")

    before, engine = rebuilds(host), host.database._writer.sync_engine
    await host.services.privacy.forget(ANN.id)
    event.listen(engine, "before_cursor_execute", disk_is_full)
    for _ in range(3):
        await host.turn(DAY / 4)
    assert caplog.text.count("rebuilding the database failed, and will be tried again: database or disk is full") == 1

    event.remove(engine, "before_cursor_execute", disk_is_full)
    await host.turn(DAY)
    assert rebuilds(host) == before + 1


async def test_the_confirmation_promises_days_only_where_karas_makes_the_backups(database):
    assert World(database).services.privacy.backup_days == (7 if database.file else None)


async def test_a_backup_in_progress_only_puts_it_off_and_writers_keep_their_patience(host, tmp_path):
    async def patience():
        async with database.write() as connection:
            return (await connection.exec_driver_sql("PRAGMA busy_timeout")).scalar()

    database = host.database
    before = await patience()
    await notes.remember(database, "name", NAME)
    with closing(sqlite3.connect(database.file, isolation_level=None)) as backup:
        backup.executescript("BEGIN; SELECT * FROM notes")
        await notes.remember(database, "name", "")
        await host.turn()
        assert files_naming(tmp_path)
    await host.turn()

    assert (files_naming(tmp_path), await patience()) == ([], before)


async def test_the_id_that_an_exclusion_keeps_causes_no_further_rebuild(host):
    await host.services.servers.exclude(HOME, ANN.id)
    before = rebuilds(host)
    for _ in range(3):
        await host.services.privacy.forget(ANN.id)
        await host.days_pass(1)
    assert rebuilds(host) == before + 1
