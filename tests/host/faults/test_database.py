"""The database refuses to write, or holds nonsense."""

import asyncio
import sqlite3
import time
from contextlib import closing, contextmanager

import pytest

from bot.match import lobby
from bot.settings import Shards
from bot.store import matches
from tests.harness import plants
from tests.harness.databases import migrated
from tests.harness.venue import running
from tests.harness.world import ANN, BOB, World


@contextmanager
def locked(venue):
    with closing(sqlite3.connect(venue.file, timeout=30, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        yield "database is locked"


@contextmanager
def read_only(venue):
    (flag := venue.file.with_name("read-only")).touch()
    yield "readonly database"
    flag.unlink()


@contextmanager
def full(venue):
    """Taking a seat needs new pages, after the match's own row has been written."""
    venue.sql("CREATE TABLE ballast (weight)")
    venue.sql("CREATE TRIGGER grow AFTER INSERT ON seats BEGIN INSERT INTO ballast VALUES (zeroblob(100000)); END")
    (flag := venue.file.with_name("full")).touch()
    yield "database or disk is full"
    flag.unlink()


@pytest.mark.parametrize("trouble", [locked, read_only, full])
async def test_a_database_that_cannot_write_earns_an_apology_and_play_resumes(tmp_path, trouble):
    async with running(tmp_path, plants.database_handicaps) as venue:
        seating, playing, empty = await venue.table().open(limit=1), await venue.dealt(limit=4), venue.table()
        await venue.until(lambda: seating.stored("shown"))
        before = seating.stored("version")
        with trouble(venue) as cause:
            for interaction in (
                seating.bob.press(seating.message, "Join"),
                empty.ann.slash(empty.channel, "war start"),
            ):
                answer = await interaction.reply(60)
                assert answer.ephemeral
                assert "cannot use my database" in answer.text
            await venue.bot.logged(cause)
            if trouble is not full:
                await venue.bot.logged(f"match {playing.id} waits")
        assert seating.stored("version") == before
        assert seating.seated() == ["ann"]
        assert not venue.sql("SELECT id FROM matches WHERE channel_id = ?", empty.channel.id)

        await seating.deal()
        await asyncio.gather(seating.plays_to_its_end(), playing.plays_to_its_end(), empty.frees_its_channel())


async def test_a_slow_reload_after_a_failure_does_not_bring_an_ended_match_back(sqlite_url, monkeypatch):
    database = await migrated(sqlite_url)
    world, load, loaded, ended = World(database), matches.load, asyncio.Event(), asyncio.Event()

    async def slow_load(*arguments):
        match = await load(*arguments)
        if not loaded.is_set():
            loaded.set()
            await ended.wait()
        return match

    try:
        match = await world.open(ANN)
        # A change by another process makes this one load the match again.
        await World(database).act(match, BOB, lobby.join)
        await world.services.match_repository.needing_a_task(Shards())
        monkeypatch.setattr(matches, "load", slow_load)
        reloading = asyncio.create_task(world.services.match_repository.get(match.id))
        await loaded.wait()
        await world.shown(await world.act(match, ANN, lobby.cancel))
        ended.set()
        assert (await reloading).settled
        assert (await world.services.match_repository.get(match.id)).settled
    finally:
        await database.close()


DAMAGES = [
    "setup = '{'",
    "attention = '[1]'",
    "attention = '{\"away\": [1e999]}'",
    "cause = 'nonsense'",
    "dealt_at = 'yesterday'",
    "touched_at = 'yesterday'",
    "posted_at = 'yesterday'",
    "message_id = 'nonsense'",
    "step = -1",
    "deal = json_quote(deal)",
    "deal = '{'",
    "deal = NULL",
    "deal = replace(deal, '52', '50')",
    "deal = deal || CAST(x'ff' AS TEXT)",
    "seal = 'nonsense'",
    "format = 'nonsense'",
    "version = version + 0.5",
    "guild_id = 'nonsense'",
]


async def test_a_corrupt_match_is_set_aside_and_the_others_start(tmp_path):
    async with running(tmp_path, speed=2, SHARD_COUNT=1, SHARD_IDS=0) as venue:
        # Everyone is waited for, so no match ends before it is damaged.
        whole, seatless, *tables = await asyncio.gather(
            *(venue.dealt(pace="manual", limit=2) for _ in range(len(DAMAGES) + 2))
        )
        await venue.until(lambda: not venue.sql("SELECT id FROM matches WHERE NOT shown"))
        await venue.bot.kill()
        secrets = venue.sql("SELECT substr(json_extract(deal, '$.secret'), 1, 16) FROM matches")
        venue.sql("UPDATE matches SET setup = replace(setup, 'manual', 'auto')")
        venue.sql("DELETE FROM seats WHERE match_id = ? AND number = 1", seatless.id)
        for table, damage in zip(tables, DAMAGES, strict=True):
            venue.sql(f"UPDATE matches SET {damage} WHERE id = ?", table.id)
        await venue.restart()

        for table in (seatless, *tables):
            await venue.bot.logged(f"match {table.id} is set aside")
            assert "cannot find that match" in (await table.ann.press(table.message, "Flip").reply(60)).text
            await table.frees_its_channel()
        await venue.check_whole(whole.id, whole.ann)
        assert not [secret for (secret,) in secrets if secret in venue.bot.output]


async def test_a_clock_that_is_far_ahead_of_discords_erases_no_server(tmp_path):
    async with running(tmp_path, plants.clock_forty_days_ahead) as venue:
        await venue.bot.kill()
        for guild_id, days in ((1, 1), (2, 31)):
            left_at = time.time() - days * 24 * 60 * 60
            venue.sql(
                "INSERT INTO servers (guild_id, season, defaults, left_at) VALUES (?, 1, '{}', ?)", guild_id, left_at
            )
        await venue.restart()
        await venue.bot.logged("server 2: deleted its data")
        assert venue.sql("SELECT guild_id FROM servers") == [(1,)]
