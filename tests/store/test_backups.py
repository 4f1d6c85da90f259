"""The backups that Karas makes by itself."""

import asyncio
import stat
from pathlib import Path
from unittest.mock import patch

import aiohttp
import pytest
from prometheus_client import REGISTRY

from bot.host.upkeep import RETRY_SECONDS, back_up_and_migrate
from bot.problem import Problem
from bot.settings import Settings
from bot.store import backup
from bot.store.backups import BEFORE_RESTORE
from bot.store.database import Database
from bot.store.url import database_url
from bot.terminal.doctor import Report, check_database
from tests.harness.damage import rows, shrink_disk, zero_first_page
from tests.harness.databases import restore
from tests.harness.upkeep import HostsClock, hosted
from tests.harness.world import ANN, BOB, DAY

YEAR = 365 * DAY
REVISION = "SELECT version_num FROM alembic_version"


@pytest.fixture
async def host(sqlite_url):
    async with hosted(sqlite_url) as running:
        await running.played(ANN, BOB)
        yield running


@pytest.fixture
async def old(sqlite_url, tmp_path):
    restore(tmp_path / "karas.db", "0012")
    database = Database(database_url(sqlite_url))
    yield database
    await database.close()


@pytest.fixture
def doctor(sqlite_url, capsys):
    async def findings():
        report = Report()
        try:
            await check_database(Settings(database_url=sqlite_url, allow_data_loss=True), report)
        except Problem as problem:
            report.fault(problem)
        return capsys.readouterr().out

    return findings


def failures():
    return REGISTRY.get_sample_value("karas_backup_failures_total")


def days_of(host):
    return [int(copy.name.split("-")[3]) for copy in host.copies]


async def test_there_is_one_private_copy_a_day_whatever_the_restarts_and_each_is_kept_for_seven_days(host, doctor):
    await host.turn()
    (first,) = host.copies
    assert first.name == "karas-2030-06-12-120015-daily.db" and rows(first, "SELECT count(*) FROM results") == [(2,)]
    assert [stat.S_IMODE(each.stat().st_mode) for each in (first, first.parent)] == [0o600, 0o700]
    host.restart()
    await host.turn(DAY - 1)
    assert host.copies == [first]

    await host.turn(1)
    await host.days_pass(5)
    assert days_of(host) == list(range(12, 19))
    await host.days_pass(1)
    assert days_of(host) == list(range(13, 20))
    assert sorted(host.folder.path.iterdir()) == host.copies
    assert REGISTRY.get_sample_value("karas_backup_timestamp_seconds") == host.clock.time
    assert f"ok    the latest good backup is {host.copies[-1]}" in await doctor()


async def test_a_host_that_was_off_for_weeks_has_only_a_new_copy_after_its_first_turn(host):
    await host.days_pass(3)
    host.restart()
    await host.turn(14 * DAY)
    assert days_of(host) == [29]


@pytest.mark.parametrize("error", [YEAR, -YEAR])
async def test_a_date_that_discord_has_not_confirmed_changes_nothing(host, error):
    await host.days_pass(2)
    host.clock.confirmed = False
    await host.turn(error)
    assert days_of(host) == [13, 14]

    host.clock.confirmed = True
    await host.turn(DAY - error)
    assert days_of(host) == [13, 14, 15]


@pytest.mark.parametrize("error", [YEAR, -YEAR])
async def test_a_copy_named_by_a_wrong_date_is_kept_for_seven_days_from_the_next_log_in(host, error):
    copy = await host.folder.add(host.clock.time + error, BEFORE_RESTORE)
    await host.turn()
    host.restart()
    await host.days_pass(6)
    assert copy.exists() and len(host.copies) == 8
    await host.days_pass(1)
    assert not copy.exists()


async def test_damage_is_reported_everywhere_and_the_last_good_copy_outlives_its_days(host, doctor, caplog):
    await host.days_pass(3)
    _, good, rotten = host.copies
    zero_first_page(rotten)
    assert f"FIX   the backup {rotten} is damaged" in await doctor()
    zero_first_page(host.database.file)
    before = failures()

    await host.days_pass(9)

    assert host.copies == [good] and failures() - before == 9
    assert f"the daily backup failed, and will be tried again: {host.database.file} is damaged" in caplog.text
    assert "karas.db is damaged" in (found := await doctor()) and f"karas restore {good}" in found


async def test_a_failed_copy_is_tried_again_after_an_hour_and_the_doctor_tells_of_it_until_then(host, doctor, caplog):
    with patch("bot.store.backups.publish", side_effect=OSError(5, "Input/output error")):
        await host.turn()
    await host.turn()
    assert caplog.text.count("Input/output error") == 1 and not host.copies
    assert "FIX   the daily backup failed: cannot write to" in await doctor()

    await host.turn(RETRY_SECONDS)
    assert len(host.copies) == 1 and "FIX" not in await doctor()


async def test_the_oldest_copies_make_room(host, monkeypatch, tmp_path):
    await host.days_pass(5)
    shrink_disk(monkeypatch, tmp_path, 4.5 * host.database.file.stat().st_size)
    await host.days_pass(1)
    assert days_of(host) == [16, 17, 18]


async def test_a_copy_that_would_leave_too_little_is_skipped_and_costs_no_other(
    host, doctor, monkeypatch, tmp_path, caplog
):
    await host.days_pass(2)
    shrink_disk(monkeypatch, tmp_path, 2.9 * host.copies[0].stat().st_size)
    before = failures()

    await host.days_pass(1)

    assert days_of(host) == [13, 14] and failures() - before == 1
    assert "there is no room for a backup" in caplog.text and "FIX   there is no room" in await doctor()


async def test_other_files_and_other_databases_copies_are_left_alone(host, tmp_path):
    for name in ("karas-test.db", "karas.sqlite", "karas"):
        async with hosted(f"sqlite:///{tmp_path / name}") as other:
            await other.turn()
    (host.folder.path / "karas-2020-01-01.db").write_text("the host's own")
    others = host.copies

    await host.turn(30 * DAY)

    assert len(others) == 4 and set(others) < set(host.copies)


async def test_a_cancelled_copy_stops_and_leaves_nothing(host, monkeypatch):
    loop, steps = asyncio.get_running_loop(), []
    copying = asyncio.create_task(host.turn())

    async def cancel():
        copying.cancel()
        for _ in range(3):
            await asyncio.sleep(0)

    def cancel_in_mid_copy(descriptor):
        steps.append(descriptor)
        asyncio.run_coroutine_threadsafe(cancel(), loop).result()

    monkeypatch.setattr(backup, "PROGRESS_STEPS", 100)
    monkeypatch.setattr(backup.os, "fsync", cancel_in_mid_copy)
    host.folder.path.mkdir()
    await asyncio.wait([copying])

    assert copying.cancelled() and len(steps) == 1 and not list(host.folder.path.iterdir())


async def test_an_upgrade_has_its_copy_first_and_a_crash_loop_keeps_only_one(old, tmp_path):
    clock = HostsClock()
    for _ in range(3):
        clock.time += 30
        with patch("bot.host.upkeep.migrate", side_effect=RuntimeError), pytest.raises(RuntimeError):
            await back_up_and_migrate(old, clock)
    for _ in range(2):
        await back_up_and_migrate(old, clock)

    (copy,) = (tmp_path / "backups").iterdir()
    assert copy.name.endswith("-before-upgrade-0012.db")
    assert rows(copy, REVISION) == [("0012",)] != rows(old.file, REVISION)
    assert rows(copy, "SELECT * FROM results") != []


@pytest.mark.parametrize("cause", ["no room", "is damaged", "cannot write"])
async def test_there_is_no_upgrade_without_a_copy(old, tmp_path, monkeypatch, cause):
    if cause == "no room":
        shrink_disk(monkeypatch, tmp_path, old.file.stat().st_size)
    elif cause == "is damaged":
        zero_first_page(old.file)
    else:
        (tmp_path / "backups").write_text("a file")

    with pytest.raises(Problem, match=f"the upgrade needs a backup first, so nothing was changed: .*{cause}"):
        await back_up_and_migrate(old, HostsClock())
    assert rows(old.file, REVISION) == [("0012",)]


async def test_the_process_makes_both_copies_and_clears_what_a_killed_one_left(discord, karas, tmp_path, free_port):
    discord.clock.speed = 15
    restore(tmp_path / "karas.db", "0012")
    (left := tmp_path / "karas.db-partial").mkdir()
    async with karas(KARAS_HTTP=f"127.0.0.1:{free_port}") as bot:
        made = [
            Path((await bot.logged(rf"backed up the database{when}: (.*)\n", 60))[1])
            for when in (" before its upgrade", "")
        ]
        async with aiohttp.request("GET", f"http://127.0.0.1:{free_port}/metrics") as response:
            assert "karas_backup_failures_total 0.0" in await response.text()
        assert await bot.terminate() == 0
    assert set((tmp_path / "backups").glob("*.db")) == set(made) and not left.exists()

    (tmp_path / "karas.db").unlink()
    async with karas() as bot:
        await bot.logged("an earlier database has backups.* karas restore .*backups")
