"""One byte that is not UTF-8, anywhere in the database, harms only the thing that holds it."""

import sqlite3
from contextlib import closing
from unittest.mock import AsyncMock

import pytest
from sqlalchemy import text

from bot.core import Refusal
from bot.servers.state import Server
from bot.settings import Shards
from bot.store import servers
from tests.harness.damage import BAD, damage
from tests.harness.databases import migrated, restore, run_script
from tests.harness.sim import said, text_of
from tests.harness.world import ANN, BOB, HOME, World, contents


@pytest.fixture(autouse=True)
def set_aside_is_expected(no_logged_errors):
    no_logged_errors.append("is set aside")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("command", "table", "column"),
    [
        ("start", "seats", "member_id"),
        ("start", "matches", "setup"),
        ("cup", "cups", "setup"),
        ("start", "holders", "kind"),
        ("cup", "holders", "subject"),
    ],
)
async def test_what_waits_is_set_aside_when_its_channel_is_wanted(sim, command, table, column):
    await sim.slash(sim.ann, command)
    await damage(sim, table, column)
    assert "**Bob** invites you" in text_of((await sim.slash(sim.bob, "start")).response)


async def test_a_weekly_cup_a_role_and_a_mirror_are_set_aside_and_can_be_set_anew(sim, caplog):
    side = sim.guild.create_text_channel("side")
    schedule = {"weekday": "monday", "time": "19:00", "zone": "UTC"}
    await sim.slash(sim.mod, "war-admin cup-night", **schedule)
    await sim.slash(sim.ann, "start")
    await sim.slash(sim.cat, "watch", side, channel=sim.channel)
    async with sim.database.write() as connection:
        await connection.execute(text(f"INSERT INTO champion_roles VALUES ({sim.guild.id}, {BAD}, 1, 0, NULL, NULL)"))
    await damage(sim, "servers", "zone")
    await damage(sim, "mirrors", "channel_id")

    assert "not set up yet" in said(await sim.slash(sim.mod, "war-admin cup-night"))
    assert "no role" in said(await sim.slash(sim.mod, "war-admin champion-role"))
    assert "Next cup night" in said(await sim.slash(sim.mod, "war-admin cup-night", **schedule))
    assert "Live from" in text_of((await sim.slash(sim.cat, "watch", side, channel=sim.channel)).response)
    assert caplog.text.count("is set aside") >= 3


async def test_a_damaged_standing_leaves_the_board_and_keeps_no_match_from_ending(sqlite_url):
    world = World(await migrated(sqlite_url))

    async def play():
        await world.services.match_repository.finish(await world.dealt(ANN, BOB), None)

    async def board():
        return {row.standing.member_id: row.standing.matches for row in (await world.page("wins", "all")).rows}

    await play()
    async with world.database.write() as connection:
        await connection.execute(text(f"UPDATE standings SET wins = {BAD} WHERE member_id = {ANN.id}"))
    damaged = await board()
    await play()
    after = await board()
    await world.database.close()
    assert (damaged, after) == ({BOB.id: 1}, {ANN.id: 1, BOB.id: 2})


async def test_a_servers_damaged_zone_is_set_aside_and_its_other_settings_stay(sqlite_url):
    world = World(await migrated(sqlite_url))
    async with world.database.write() as connection:
        await servers.save(connection, Server(HOME, 3, language="lt", zone="Nowhere/Land"))
    server = await world.services.servers.get(HOME)
    await world.database.close()
    assert server == Server(HOME, 3, language="lt")


@pytest.mark.slow
@pytest.mark.parametrize("revision", ["0001", "0005", "0007"])
async def test_no_migration_fails_on_it_and_no_row_is_lost(tmp_path, sqlite_url, revision):
    file = tmp_path / "karas.db"
    restore(file, revision)
    with closing(sqlite3.connect(file)) as connection:
        columns = connection.execute(
            "SELECT t.name, c.name FROM sqlite_master t, pragma_table_info(t.name) c"
            " WHERE t.type = 'table' AND t.name <> 'alembic_version' AND c.name <> 'status' AND NOT c.pk"
        ).fetchall()
        counts = {table: connection.execute(f"SELECT count(*) FROM {table}").fetchone()[0] for table, _ in columns}
    run_script(file, ";".join(f"UPDATE {table} SET {column} = {column} || {BAD}" for table, column in columns))

    world = World(await migrated(sqlite_url))
    for repository in (world.services.match_repository, world.cups):
        for state_id in await repository.needing_a_task(Shards()):
            with pytest.raises(Refusal):
                await repository.get(state_id)
    await world.wait(0)
    stored = await contents(world.database)
    await world.database.close()
    stored["champions"] = [row for row in stored["titles"] if row["kind"] == "season"]
    assert {table: len(stored[table]) for table in counts} == counts
    assert "set_aside" in {row["status"] for row in stored["matches"]}


async def test_a_bug_while_a_channels_holder_loads_is_logged_and_frees_nothing(sim, monkeypatch, no_logged_errors):
    no_logged_errors.append("failed, reference")
    await sim.slash(sim.ann, "start")
    await sim.restart()
    before = (await contents(sim.database))["holders"]
    with monkeypatch.context() as planted:
        planted.setattr("bot.store.matches.load", AsyncMock(side_effect=KeyError("planted")))
        assert "reference" in said(await sim.slash(sim.bob, "start")).lower()
    assert (await contents(sim.database))["holders"] == before != []
