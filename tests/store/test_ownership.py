"""One owner at a time, through overlapping deploys and a database that comes and goes."""

import asyncio

import pytest

from bot.settings import Shards
from bot.store.database import Database
from bot.store.ownership import ownership
from bot.store.url import database_url
from tests.harness.club import Club
from tests.harness.databases import administer

WAITING = "another Karas process owns these shards .* waiting"
TERMINATE_OTHERS = """
    SELECT pg_terminate_backend(pid) FROM pg_stat_activity
    WHERE datname = current_database() AND pid <> pg_backend_pid()
"""


@pytest.mark.parametrize(
    ("held", "wanted", "free"),
    [
        (Shards(), Shards(), False),
        (Shards(4, (0, 1)), Shards(4, (2, 3)), True),
        (Shards(4, (0, 1)), Shards(4, (1, 2)), False),
        (Shards(4), Shards(4, (3,)), False),
        (Shards(2, (0,)), Shards(3, (1,)), False),
        (Shards(2, (1,)), Shards(), False),
    ],
)
async def test_shards_are_free_only_if_no_server_could_have_two_owners(postgres_url, held, wanted, free):
    database = Database(database_url(postgres_url))
    first, second = ownership(database, held), ownership(database, wanted)

    assert (await first.hold(), await second.hold(), await first.hold()) == (True, free, True)
    await first.release()
    await second.release()


async def test_of_those_that_ask_at_once_exactly_one_becomes_the_owner(any_url):
    owners = [ownership(Database(database_url(any_url)), Shards(2)) for _ in range(5)]

    assert sum(await asyncio.gather(*(owner.hold() for owner in owners))) == 1
    for owner in owners:
        await owner.release()


async def test_a_second_process_says_so_waits_and_takes_over(discord, karas, any_url):
    club = Club(discord)
    async with karas(DATABASE_URL=any_url) as old:
        await old.ready()
        await club.deal()
        async with karas(DATABASE_URL=any_url) as new:
            await new.logged(WAITING, 60)
            await club.plays_on()
            assert len(discord.gateway.identifies) == 1
            assert "resumed" not in new.output

            await old.kill()
            await new.ready()
            await new.logged("taking over")
            await club.plays_on()
            await club.ends_once()


async def test_dropped_connections_and_a_restart_of_the_database_lose_nothing(discord, karas, proxy, postgres_url):
    club = Club(discord)
    async with karas(DATABASE_URL=proxy.url) as bot:
        await bot.ready()
        await club.deal()
        assert await administer(postgres_url, TERMINATE_OTHERS)
        await club.plays_on()

        with proxy.outage():
            await bot.logged("lost the database")
            await bot.logged("waits, and will retry")
        await bot.logged("owns its shards again")
        rival = ownership(Database(database_url(postgres_url)), Shards())
        assert not await rival.hold()

        await club.plays_on()
        await club.ends_once()
        assert await bot.terminate() == 0
    assert "Traceback" not in bot.output


async def test_an_owner_steps_down_if_a_waiting_process_wins_after_a_restart(discord, karas, proxy, postgres_url):
    club = Club(discord)
    async with karas(DATABASE_URL=proxy.url) as old:
        await old.ready()
        await club.deal()
        async with karas(DATABASE_URL=postgres_url) as new:
            await new.logged(WAITING, 60)
            with proxy.outage():
                await new.ready()
            await old.logged(WAITING)
            await discord.until(lambda: discord.gateway.connected_shards == [0])
            await club.plays_on()
            assert await new.terminate() == 0

        await old.logged("taking over")
        await discord.until(lambda: len(discord.gateway.identifies) == 3, 60)
        await club.plays_on()
        await club.ends_once()
    assert "Traceback" not in old.output + new.output
