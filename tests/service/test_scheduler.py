"""Stored deadlines: once, by their owner, through restarts and failures."""

import asyncio

import pytest
from sqlalchemy import insert, text

from bot.match import lobby
from bot.match.state import Cause
from bot.service import clean_up
from bot.service.scheduler import AT_ONCE, Due
from bot.settings import Shards
from bot.store import deadlines, schema
from tests.harness.databases import migrated
from tests.harness.world import ANN, BOB, HOME, World, contents

KIND, MINUTE = "cup_night", 60


async def set_for(world, seconds, *subjects, guild=HOME):
    async with world.database.write() as connection:
        for subject in subjects:
            await world.services.scheduler.set(connection, KIND, subject, guild, world.clock.time + seconds)


def watched(world, action=None):
    calls = []

    async def note(due):
        calls.append(due)
        return await action(due) if action else None

    world.services.scheduler.actions[KIND] = note
    return calls


async def test_one_survives_a_restart_and_is_acted_on_once_when_it_is_due(world):
    await set_for(world, 600, 1)
    world.restart()
    calls = watched(world)
    await world.wait(570)
    assert (calls, await world.services.scheduler.act_on_due()) == ([], 30)
    for seconds in (30, 3600):
        await world.wait(seconds)
    assert calls == [Due(1, late_seconds=0, down_seconds=0, up_seconds=600)]
    assert not (await contents(world.database))["deadlines"]


async def test_its_action_is_told_how_late_it_is_and_how_much_of_the_wait_the_bot_was_down(world):
    await world.wait(5 * MINUTE)
    await set_for(world, 60 * MINUTE, 1)
    for up, down in ((10, 20), (5, 40)):
        await world.wait(up * MINUTE)
        await world.services.uptime.save()
        world.clock.time += down * MINUTE
        world.restart()
    calls = watched(world)
    await world.wait(MINUTE)
    assert calls == [Due(1, late_seconds=16 * MINUTE, down_seconds=60 * MINUTE, up_seconds=MINUTE)]


async def test_only_the_owner_acts_and_only_while_the_servers_shard_is_connected(world):
    processes = [world, World(world.database)]
    for shard, process in enumerate(processes):
        process.services.uptime.note(2, 0, connected=False)
        await set_for(world, 10, shard, guild=(4 + shard) << 22)
    calls = [watched(process) for process in processes]
    for shard, process in enumerate(processes):
        await process.wait(20)
        assert not calls[shard]
        process.services.uptime.note(2, shard, connected=True)
        await process.wait(0)
    assert calls == [[Due(shard, late_seconds=10, down_seconds=20, up_seconds=0)] for shard in (0, 1)]


async def test_uptime_under_another_shard_count_still_counts(world):
    await set_for(world, 100, 1, guild=5 << 22)
    await world.wait(60)
    await world.services.uptime.save()
    world.restart()
    world.services.uptime.note(4, 1, connected=True)
    calls = watched(world)
    await world.wait(40)
    assert calls[0].down_seconds == 0


async def test_one_that_fails_is_retried_ever_more_slowly_and_holds_up_no_other(world, caplog):
    async def fail_at_first(due):
        if due.subject == 1 and due.late_seconds < 70:
            raise RuntimeError

    calls = watched(world, fail_at_first)
    await set_for(world, 0, 1, 2)
    for seconds in [0] + [5] * 30:
        await world.wait(seconds)
    assert sorted((due.subject, due.late_seconds) for due in calls) == [(1, 0), (1, 10), (1, 30), (1, 70), (2, 0)]
    assert caplog.text.count("the cup_night deadline of 1 failed, reference") == 3


async def test_those_that_hang_hold_up_no_other_and_are_not_begun_twice(world):
    released = asyncio.Event()

    async def hang(due):
        if due.subject:
            await released.wait()

    calls = watched(world, hang)
    await set_for(world, -1, *range(1, AT_ONCE + 1))
    await set_for(world, 0, 0)
    await world.wait(0)
    assert sorted(due.subject for due in calls) == list(range(AT_ONCE + 1))
    await world.services.tasks.stop()


async def test_one_that_is_set_anew_while_it_is_acted_on_stays(world):
    calls = watched(world, lambda due: set_for(world, 100, 1))
    await set_for(world, 0, 1)
    for seconds in (0, 100):
        await world.wait(seconds)
    assert len(calls) == 2


async def test_one_that_is_put_off_keeps_its_lateness(world):
    async def in_a_minute(due):
        return world.clock.time + MINUTE

    calls = watched(world, in_a_minute)
    await set_for(world, 0, 1)
    for seconds in (0, 59, 1):
        await world.wait(seconds)
    assert [due.late_seconds for due in calls] == [0, MINUTE]


@pytest.mark.parametrize("column", deadlines.Deadline._fields)
async def test_a_damaged_one_is_set_aside_and_no_channel_waits_for_good(sqlite_url, column, caplog):
    world = World(await migrated(sqlite_url))
    calls = watched(world)
    lobby, cup = await world.open(ANN, channel=1), await world.sign_up(BOB, channel=2)
    await set_for(world, 0, 1, 2)
    async with world.database.write() as connection:
        await connection.execute(text(f"UPDATE deadlines SET {column} = {column} || x'ff' WHERE rowid <> 4"))
    await world.wait(0)
    await clean_up.sweep(world.services, Shards(), {HOME})
    await world.wait(10 * MINUTE - 1)
    open_in_time = (await world.saved(lobby)).state.open
    await world.wait(1)
    cause, cup_is_open = (await world.saved(lobby)).state.cause, (await world.cups.get(cup.id)).state.open
    stored = await contents(world.database)
    await world.database.close()
    assert ([due.subject for due in calls], open_in_time, cause, cup_is_open) == ([2], True, Cause.IDLE, False)
    assert stored["deadlines"] == stored["holders"] == []
    assert "is set aside: 3 in all" in caplog.text


async def test_a_sign_up_whose_deadline_keeps_failing_is_set_aside_and_frees_its_channel(world, monkeypatch, caplog):
    await world.sign_up(ANN, channel=1)
    monkeypatch.setattr("bot.features.cups.model.signup.draw", None)
    for seconds in (5 * MINUTE, 10, 20, 40):
        await world.wait(seconds)
    assert "is set aside and its channel is free: its deadline keeps failing" in caplog.text
    assert (await world.open(BOB, channel=1)).open


async def test_a_change_gives_a_lobby_its_ten_minutes_again_and_a_deal_ends_the_wait(world):
    idle, dealt = await world.open(ANN), await world.dealt(ANN, BOB)
    await world.wait(9 * MINUTE)
    await world.act(idle, BOB, lobby.join)
    await world.wait(10 * MINUTE - 1)
    assert (await world.saved(idle)).state.open
    await world.wait(1)
    assert ((await world.saved(idle)).state.cause, (await world.saved(dealt)).state.open) == (Cause.IDLE, True)


async def test_finding_the_next_deadline_does_not_read_those_that_are_far_off(sqlite_url):
    database, instructions = await migrated(sqlite_url), []
    async with database.write() as connection:
        rows = [deadlines.Deadline("match", number, 0, 0, number, number)._asdict() for number in range(2000)]
        await connection.execute(insert(schema.deadlines), rows)
        driver = (await connection.get_raw_connection()).driver_connection
        await driver.set_progress_handler(lambda: instructions.append(1), 1)
        found = await deadlines.earliest(connection, 1, [0], 10, 2, ["match"])
        assert not await deadlines.earliest(connection, 1, [0], 10, 2, ["daily_post"])
    await database.close()
    assert ([each.subject for each in found], len(instructions) < len(rows)) == ([0, 1], True)
