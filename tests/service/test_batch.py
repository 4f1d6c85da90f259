"""Many tables' steps in one commit."""

import asyncio
from unittest.mock import AsyncMock

import pytest
from sqlalchemy import event, text
from sqlalchemy.engine import Engine
from sqlalchemy.exc import DBAPIError

from bot.match import play
from bot.store.database import Unavailable
from tests.harness.databases import migrated
from tests.harness.world import ANN, BOB, World, contents

REFUSE_ONE_ROW = {
    "sqlite": "CREATE TRIGGER bad BEFORE UPDATE ON matches WHEN new.id = {} BEGIN SELECT raise(ABORT, 'bad'); END",
    "postgresql": "ALTER TABLE matches ADD CONSTRAINT bad CHECK (id <> {} OR step = 0)",
}


@pytest.fixture
async def tables(world):
    return [await world.dealt(ANN, BOB, pace="manual") for _ in range(12)]


@pytest.fixture
def commits():
    seen = []

    def note(connection):
        seen.append(connection)

    event.listen(Engine, "commit", note)
    yield seen
    event.remove(Engine, "commit", note)


async def stored(world, column):
    return [row[column] for row in (await contents(world.database))["matches"]]


async def test_steps_and_notes_that_come_together_share_a_commit(world, tables, commits):
    await asyncio.gather(*map(world.services.match_repository.step, tables[:6]), *map(world.shown, tables[6:]))

    assert len(commits) == 1
    assert await stored(world, "step") == [1] * 6 + [0] * 6
    assert await stored(world, "shown") == [False] * 6 + [True] * 6


@pytest.mark.parametrize(("writers", "pauses"), [((0, 0, 0), 0), ((0, 1, 0), 2)])
async def test_the_batch_waits_for_company_only_while_several_tables_write(world, writers, pauses):
    tables = [await world.dealt(ANN, BOB, pace="manual") for _ in range(2)]
    world.clock.sleep = AsyncMock()

    for number in writers:
        tables[number] = await world.services.match_repository.step(tables[number])

    assert world.clock.sleep.await_count == pauses


async def test_a_row_that_cannot_be_written_fails_only_its_own_table(world, tables):
    async with world.database.write() as connection:
        await connection.execute(text(REFUSE_ONE_ROW[connection.dialect.name].format(tables[3].id)))

    outcomes = await asyncio.gather(*map(world.services.match_repository.step, tables), return_exceptions=True)

    assert [number for number, each in enumerate(outcomes) if isinstance(each, DBAPIError | Unavailable)] == [3]
    assert await stored(world, "step") == [1, 1, 1, 0] + [1] * 8


@pytest.mark.parametrize("together", [1, 3])
async def test_a_step_does_not_overwrite_what_another_process_has_saved(world, tables, together):
    await World(world.database).act(tables[0], ANN, play.ask_to_skip)

    stepped, *_ = await asyncio.gather(*map(world.services.match_repository.step, tables[:together]))

    assert (stepped.story.steps, stepped.attention.skips) == (1, {0})
    assert await stored(world, "step") == [1] * together + [0] * (12 - together)


async def test_a_press_does_not_wait_for_the_next_batch_and_is_not_lost_to_it(world, tables):
    running, gathering, released = world.services.match_repository, asyncio.Event(), asyncio.Event()

    async def gather_until_released(seconds):
        gathering.set()
        await released.wait()

    world.clock.sleep = gather_until_released
    await asyncio.gather(*map(running.step, tables[1:]))
    await gathering.wait()
    stepping = asyncio.create_task(running.step(tables[0]))

    await world.act(tables[0], ANN, play.ask_to_skip)
    assert not stepping.done()

    released.set()
    stepped = await stepping
    assert (stepped.story.steps, stepped.attention.skips) == (1, {0})


async def test_a_note_of_an_older_state_leaves_the_match_to_be_shown(world, tables):
    await world.act(tables[0], ANN, play.flip)
    await world.shown(tables[0])

    assert not (await world.saved(tables[0])).up_to_date
    assert not (await stored(world, "shown"))[0]


async def test_a_row_that_another_transaction_holds_delays_only_its_own_table(postgres_url, chance):
    world = World(await migrated(postgres_url))
    held, *others = [await world.dealt(ANN, BOB, guild=guild) for guild in range(1, 5)]
    async with world.database.read() as connection:
        await connection.execute(text(f"SELECT id FROM matches WHERE id = {held.id} FOR UPDATE"))
        waiting = asyncio.create_task(world.services.match_repository.step(held))
        await asyncio.gather(*map(world.services.match_repository.step, others))
        assert not waiting.done()
    await waiting

    assert await stored(world, "step") == [1] * 4
    await world.database.close()


async def test_a_match_goes_on_from_where_a_restore_has_set_it_back(world, tables):
    ahead = await world.services.match_repository.step(await world.services.match_repository.step(tables[0]))
    async with world.database.write() as connection:
        await connection.execute(text(f"UPDATE matches SET version = version - 1, step = 1 WHERE id = {ahead.id}"))

    async with asyncio.timeout(60):
        assert (await world.act(ahead, ANN, play.ask_to_skip)).story.steps == 1
