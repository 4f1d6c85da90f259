"""Several processes on one PostgreSQL."""

import asyncio
import re
from functools import partial

import pytest

from bot.app import Karas
from bot.delivery.budget import REQUESTS_A_SECOND
from bot.settings import Settings, Shards
from bot.store import notes
from tests.harness.clocks import HastyClock
from tests.harness.club import Club
from tests.harness.databases import administer, migrated


@pytest.fixture
def shard(karas, discord, postgres_url):
    discord.shard_count = 2
    return partial(karas, DATABASE_URL=postgres_url, SHARD_COUNT=2)


async def test_a_killed_shard_is_replaced_while_the_other_plays_on(discord, shard, postgres_url):
    calm, struck = Club(discord, shard=0), Club(discord, shard=1)
    async with shard(SHARD_IDS=0) as first, shard(SHARD_IDS=1) as second:
        await asyncio.gather(first.ready(), second.ready())
        await asyncio.gather(calm.deal(), struck.deal())
        assert "registered the commands" not in second.output

        await second.kill()
        await calm.plays_on()
        frames = len(struck.rounds)
        await calm.plays_on()
        assert len(struck.rounds) == frames

        await second.start()
        await asyncio.gather(second.ready(), calm.plays_on(), struck.plays_on())
        await asyncio.gather(calm.ends_once(), struck.ends_once())

    assert not re.search("waits|waiting|lost the database|ERROR", first.output)
    assert "resumed 1 tables" in second.output
    assert (first.output.count(" ended: "), second.output.count(" ended: ")) == (1, 1)
    assert discord.command_syncs == 1
    assert len(await administer(postgres_url, "SELECT * FROM results")) == 4


async def test_a_new_shard_count_waits_for_the_old_one_and_loses_no_match(discord, shard):
    clubs = Club(discord, shard=0), Club(discord, shard=1)
    async with shard(SHARD_COUNT=1) as old:
        await old.ready()
        await asyncio.gather(*(club.deal() for club in clubs))
        async with shard(SHARD_IDS=0) as first, shard(SHARD_IDS=1) as second:
            for new in (first, second):
                await new.logged("waiting for it to stop", 60)
            assert await old.terminate() == 0
            for new in (first, second):
                await new.ready()
                await new.logged("resumed 1 tables")
            await asyncio.gather(*(club.plays_on() for club in clubs))
            await asyncio.gather(*(club.ends_once() for club in clubs))


async def test_commands_are_registered_only_when_they_have_changed(discord, karas, sqlite_url):
    async def syncs_after_a_start():
        async with karas() as bot:
            await bot.ready()
        return discord.command_syncs

    assert await syncs_after_a_start() == 1
    assert await syncs_after_a_start() == 1

    database = await migrated(sqlite_url)
    await notes.remember(database, f"commands of {discord.user['id']}", "the digest of an older version")
    await database.close()
    assert await syncs_after_a_start() == 2

    discord.commands.pop()
    assert await syncs_after_a_start() == 3


@pytest.mark.parametrize(("shards", "part"), [(Shards(), 1), (Shards(4, (2,)), 0.25), (Shards(4, (0, 1, 3)), 0.75)])
async def test_each_process_takes_its_part_of_the_request_budget(sqlite_url, shards, part):
    clock, database = HastyClock(), await migrated(sqlite_url)
    budget = Karas(Settings(shards=shards), database, clock).runtime.routes.budget
    for _ in range(1000):
        await budget.spend()
    await database.close()

    assert 1000 / clock.seconds == pytest.approx(REQUESTS_A_SECOND * part, rel=0.01)
