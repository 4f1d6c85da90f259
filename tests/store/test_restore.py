"""`karas restore`, and the list of erasures that it goes by."""

import asyncio
import json
import os
import shutil
import stat
from unittest.mock import patch

import pytest
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.cli import main
from bot.core import Caller
from bot.features.duels.model import duel
from bot.features.duels.service import DuelService
from bot.host.upkeep import erase_again, repeat_missing_erasures
from bot.problem import Problem
from bot.store import erasure_list
from bot.store.backup import back_up
from bot.store.database import Unavailable
from bot.store.restore import restore
from tests.harness import databases
from tests.harness.club import Club
from tests.harness.damage import files_naming, rows, snapshot, zero_first_page
from tests.harness.endings import ended, last_words
from tests.harness.upkeep import hosted
from tests.harness.world import ANN, BOB, CAT, DAN, HOME, columns_naming, contents, person

ZOE = person(99, "Zigmantas")
RESULTS = "SELECT count(*) FROM results"
REVISION = "SELECT version_num FROM alembic_version"


@pytest.fixture
def live(tmp_path):
    return tmp_path / "karas.db"


@pytest.fixture
def restored(live):
    return lambda copy: restore(copy, live, erase_again, 0)


@pytest.fixture
async def copy(sqlite_url):
    """Of one match. The database has a second."""
    async with hosted(sqlite_url) as host:
        await host.played(ANN, BOB)
        await host.turn()
        await host.played(ANN, BOB)
    return host.copies[0]


async def test_a_database_damaged_in_mid_play_is_restored_by_the_command_that_the_doctor_gives(discord, karas, live):
    club = Club(discord)
    discord.clock.speed = 15
    async with karas() as bot:
        await bot.ready()
        await club.deal()
        await club.ends_once()
        await club.deal()
        assert await bot.terminate() == 0
    shutil.rmtree(live.with_name("backups"), ignore_errors=True)
    async with karas() as bot:
        await bot.logged("backed up the database", 60)
        zero_first_page(live)
        doctor = await ended(karas("doctor"))
        command = doctor.output.partition("stop the bot and run: karas ")[2].splitlines()[0].split()
        assert doctor.returncode == 1 and "karas.db is damaged" in doctor.output
        assert "Karas is running on" in await last_words(karas(*command))

    restoring = await ended(karas(*command))
    assert restoring.returncode == 0 and "-damaged.db" in restoring.output
    assert (await ended(karas("doctor"))).returncode == 0
    async with karas() as bot:
        await bot.logged("resumed 1 tables", 60)
        await bot.ready()
        await club.plays_on()
        await club.finish()
        assert await club.matches_counted() == {"ann": 2, "bob": 2}


async def test_what_is_replaced_is_kept_and_can_be_restored_in_its_turn(copy, live, restored):
    replaced = (await restored(copy)).replaced
    assert rows(live, RESULTS) == [(2,)] and replaced.name.endswith("-before-restore.db")
    assert [stat.S_IMODE(each.stat().st_mode) for each in (live, replaced)] == [0o600, 0o600]

    await restored(replaced)
    assert rows(live, RESULTS) == [(4,)] and len(list(copy.parent.iterdir())) == 3


@pytest.mark.parametrize("fate", ["whole", "missing", "emptied", "overwritten"])
async def test_the_log_of_a_killed_bot_is_kept_and_never_reaches_the_restored_file(
    copy, sqlite_url, tmp_path_factory, fate
):
    """The files are copied while they are open, which is how a kill leaves them."""
    killed = tmp_path_factory.mktemp("killed") / "karas.db"
    async with hosted(sqlite_url) as host:
        host.ids = iter(range(5000, 6000))
        await host.played(ZOE, BOB)
        for file, content in snapshot(host.database.file.parent).items():
            if file.name.startswith("karas.db"):
                killed.with_name(file.name).write_bytes(content)
    assert files_naming(killed.parent, ZOE.name) == ["karas.db-wal"]
    if fate == "missing":
        killed.unlink()
    elif fate != "whole":
        killed.write_bytes(b"Dear diary, " * (1000 if fate == "overwritten" else 0))

    replaced = (await restore(copy, killed, erase_again, 0)).replaced

    assert rows(killed, RESULTS) == [(2,)] and rows(killed, "PRAGMA integrity_check") == [("ok",)]
    assert [name.startswith(replaced.name) for name in files_naming(killed.parent, ZOE.name)] == [True]


async def test_a_new_host_with_no_database_restores_a_copy_and_leaves_it_as_it_was(copy, tmp_path_factory):
    new = tmp_path_factory.mktemp("new") / "karas.db"
    rows(copy, "PRAGMA journal_mode = WAL")
    before = snapshot(copy.parent)

    assert (await restore(copy, new, erase_again, 0)).replaced is None
    assert rows(new, RESULTS) == [(2,)] and snapshot(copy.parent) == before


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("missing.db", "there is no file missing.db"),
        ("backups", "there is no file backups"),
        ("karas.db", "is the database itself"),
        ("diary.txt", "not a database"),
        ("shop.db", "holds nothing of Karas's"),
        ("rotten.db", "rotten.db is damaged"),
        ("newer.db", "newer.db comes from a newer Karas"),
    ],
)
async def test_a_file_that_cannot_be_restored_says_why_and_changes_nothing(copy, tmp_path, karas, name, cause):
    (tmp_path / "diary.txt").write_text("Dear diary, " * 100)
    databases.run_script(tmp_path / "shop.db", "CREATE TABLE orders (id)")
    zero_first_page(shutil.copy(copy, tmp_path / "rotten.db"))
    databases.run_script(shutil.copy(copy, tmp_path / "newer.db"), "UPDATE alembic_version SET version_num = '9999'")
    before = snapshot(tmp_path)

    assert cause in await last_words(karas("restore", name))
    assert snapshot(tmp_path) == before


def test_postgresql_is_sent_to_its_own_tool(monkeypatch, capsys):
    monkeypatch.setenv("DATABASE_URL", "postgres://127.0.0.1/war")
    assert main(["restore", "copy.db"]) == 1 and "use pg_restore" in capsys.readouterr().err


async def test_an_interrupted_restore_changes_nothing(copy, sqlite_url, live, tmp_path):
    async def interrupt(database, erasures):
        await erase_again(database, erasures)
        raise asyncio.CancelledError

    async with hosted(sqlite_url) as host:
        await host.services.privacy.forget(ANN.id)
    before = snapshot(tmp_path)

    with pytest.raises(asyncio.CancelledError):
        await restore(copy, live, interrupt, 0)
    assert snapshot(tmp_path) == before


@pytest.mark.skipif(os.getuid() != 0, reason="only root can give a file away")
async def test_what_root_restores_belongs_to_the_databases_owner(copy, live, restored, tmp_path, tmp_path_factory):
    elsewhere = copy.rename(tmp_path_factory.mktemp("root") / "monday.db")
    copy.parent.rmdir()
    os.chown(live, 10001, 10002)

    await restored(elsewhere)

    assert {(each.stat().st_uid, each.stat().st_gid) for each in tmp_path.rglob("*")} == {(10001, 10002)}


async def in_a_match(host):
    await host.dealt(ZOE, ANN)


async def in_tactics(host):
    await host.dealt(ZOE, ANN, preset="tactics")


async def in_a_lobby(host):
    await host.open(ZOE)


async def in_a_sign_up(host):
    await host.sign_up(ZOE, ZOE, ANN)


async def in_a_heat(host):
    await host.next_match(await host.drawn(ANN, ANN, ZOE, BOB, CAT))


async def in_a_duel(host):
    match = await DuelService(host.services).challenge(next(host.ids), Caller(ANN, HOME, 1), ZOE, 2)
    await DuelService(host.services).act(match.id, Caller(ZOE, HOME, 1), duel.accept)


@pytest.mark.parametrize("sit", [in_a_match, in_tactics, in_a_lobby, in_a_sign_up, in_a_heat, in_a_duel])
async def test_whoever_has_erased_themselves_since_is_erased_again_wherever_they_sit(sqlite_url, live, restored, sit):
    async with hosted(sqlite_url) as host:
        await host.played(ZOE, BOB)
        await sit(host)
        others = await host.dealt(DAN, person(98, "Eve"))
        await host.turn()
        async with host.database.write() as connection:
            await connection.exec_driver_sql("UPDATE matches SET status = 'finished'")
        await host.services.privacy.forget(ZOE.id)

    assert (await restored(host.copies[0])).erased == 1

    async with hosted(sqlite_url, host) as host:
        assert not columns_naming(await contents(host.database), ZOE)
        assert (await host.saved(others)).state.open and (await host.played_counts())["Bob"] >= 1
    assert files_naming(live.parent, ZOE.name) == [host.copies[-1].name]


async def test_a_match_that_a_restore_ends_is_dated_by_the_copy_and_not_by_the_machine(sqlite_url, live, restored):
    async with hosted(sqlite_url) as host:
        await in_a_duel(host)
        await host.services.uptime.save()
        await host.turn()
        await host.services.privacy.forget(ZOE.id)

    await restored(host.copies[0])

    assert rows(live, "SELECT ended_at FROM matches") == [(pytest.approx(host.clock.time, abs=60),)]


async def test_what_a_member_did_after_an_erasure_that_the_copy_contains_stays(sqlite_url, restored):
    async with hosted(sqlite_url) as host:
        await host.played(ZOE, BOB)
        await host.days_pass(1)
        await host.services.privacy.forget(ZOE.id)
        await host.played(ZOE, ANN)
        await host.days_pass(1)
        await host.services.privacy.forget(ANN.id)
    first, second = host.copies

    # Each restore leaves the list fit for the next.
    for copy, counts in ((second, {"Bob": 1, ZOE.name: 1}), (first, {"Bob": 1}), (second, {"Bob": 1, ZOE.name: 1})):
        await restored(copy)
        async with hosted(sqlite_url, host) as host:
            assert await host.played_counts() == counts


async def test_someone_with_no_data_left_is_still_erased_from_a_copy(sqlite_url, live, restored):
    async with hosted(sqlite_url) as host:
        await host.open(ZOE)
        await host.turn()
        async with host.database.write() as connection:
            await connection.exec_driver_sql("DELETE FROM seats")
        await host.services.privacy.forget(ZOE.id)

    await restored(host.copies[0])
    assert rows(live, "SELECT name FROM seats") == []


async def test_a_copy_of_an_older_schema_is_upgraded_only_if_someone_must_be_erased(sqlite_url, live, restored):
    old = live.with_name("old.db")
    databases.restore(old, "0001")
    ((member_id,),) = rows(old, "SELECT DISTINCT member_id FROM seats WHERE name = 'Ann'")
    assert not (await restored(old)).upgraded and rows(live, REVISION) == [("0001",)]

    live.unlink()
    async with hosted(sqlite_url) as host:
        await host.services.privacy.forget(member_id)
    assert (await restored(old)).upgraded
    assert not files_naming(live.parent / "backups", "Ann") and files_naming(live.parent, "Ann") == ["old.db"]


async def test_the_list_is_private_holds_only_ids_and_goes_with_the_last_copy_that_needs_it(
    sqlite_url, live, restored, tmp_path_factory
):
    monday = tmp_path_factory.mktemp("elsewhere") / "monday.db"
    async with hosted(sqlite_url) as host:
        await host.played(ZOE, BOB)
        await host.turn()
        await back_up(live, monday)
        await host.services.privacy.forget(ZOE.id)
        listed = erasure_list.path_in(host.folder)
        assert json.loads(listed.read_text()) == [0, {str(ZOE.id): 1}]
        assert stat.S_IMODE(listed.stat().st_mode) == 0o600

        await host.days_pass(6)
        assert files_naming(live.parent, str(ZOE.id)) == [listed.name] and files_naming(live.parent, ZOE.name)
        await host.days_pass(1)
        assert not files_naming(live.parent, str(ZOE.id)) and not files_naming(live.parent, ZOE.name)

    assert not (await restored(host.copies[0])).predates_list
    assert (await restored(monday)).predates_list


async def test_the_list_stays_for_as_long_as_a_copy_that_is_spared(sqlite_url, live, restored):
    async with hosted(sqlite_url) as host:
        await host.played(ZOE, BOB)
        await host.turn()
        await host.services.privacy.forget(ZOE.id)
        zero_first_page(live)
        await host.days_pass(20)

    assert (await restored(*host.copies)).erased == 1


async def test_an_erasure_that_cannot_be_listed_is_not_confirmed(sqlite_url):
    async with hosted(sqlite_url) as host:
        await host.played(ZOE, BOB)
        full = OSError(28, "No space left on device")
        with patch("bot.store.whole_files.publish", side_effect=full), pytest.raises(Unavailable, match="No space"):
            await host.services.privacy.forget(ZOE.id)
        assert ZOE.name in await host.played_counts()


async def test_a_damaged_list_stops_a_restore(copy, restored):
    copy.with_name("karas-erased.json").write_text("[0, {")
    with pytest.raises(Problem, match=r"karas-erased\.json is damaged"):
        await restored(copy)


async def test_a_copy_that_was_put_in_place_by_hand_has_its_erasures_repeated_at_the_start(sqlite_url, live, karas):
    async with hosted(sqlite_url) as host:
        await host.played(ZOE, BOB)
        await host.turn()
        await host.services.privacy.forget(ZOE.id)
    shutil.copy(host.copies[0], live)

    async with karas() as bot:
        await bot.logged("the database lacked 1 of the listed erasures", 60)

    assert rows(live, "SELECT member_id FROM results") == [(BOB.id,)]


async def test_an_erasure_whose_commit_failed_is_not_carried_out_later_and_leaves_the_list(sqlite_url, live):
    async with hosted(sqlite_url) as host:
        await host.played(ZOE, BOB)
        await host.turn()
        with patch.object(AsyncConnection, "commit", side_effect=OSError), pytest.raises(Unavailable):
            await host.services.privacy.forget(ZOE.id)
        await host.turn()

        await repeat_missing_erasures(host.database)
        assert rows(live, RESULTS) == [(2,)] and erasure_list.load(host.folder).numbers
        await host.days_pass(7)
        assert not erasure_list.load(host.folder).numbers


async def test_an_excluded_member_who_is_erased_again_stays_excluded(sqlite_url, restored):
    async with hosted(sqlite_url) as host:
        await host.played(ZOE, BOB)
        await host.services.servers.exclude(HOME, ZOE.id)
        await host.turn()
        await host.services.privacy.forget(ZOE.id)

    assert (await restored(host.copies[0])).erased == 1
    async with hosted(sqlite_url, host) as host:
        assert columns_naming(await contents(host.database), ZOE) == {"exclusions.member_id"}
