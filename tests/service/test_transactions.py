"""What holds when members, tables, boards and processes use the database at once."""

import asyncio

import pytest

from bot.app import build_services
from bot.core import Caller
from bot.match import lobby, play
from bot.match.refusal import ChannelBusy, MatchReason, TableFull
from bot.match.state import Playing
from bot.refusal import Refusal
from bot.store import boards, holders, results
from bot.store.database import CONNECTIONS
from tests.harness.world import ANN, BOB, CAT, DAN, HOME, contents, person, refused

CROWD = [person(number, f"Member{number}") for number in range(10, 25)]


def reasons(outcomes):
    assert not [outcome for outcome in outcomes if isinstance(outcome, Exception) and not isinstance(outcome, Refusal)]
    return [type(outcome.reason) for outcome in outcomes if isinstance(outcome, Refusal)]


async def test_a_change_made_on_a_stale_copy_is_retried_on_the_latest(world):
    match = await world.open(ANN)
    await build_services(world.database, world.clock).matches.act(match.id, Caller(BOB, HOME, match.id), lobby.join)

    assert list((await world.act(match, CAT, lobby.join)).people.values()) == [ANN, BOB, CAT]
    assert [row["name"] for row in (await contents(world.database))["seats"]] == ["Ann", "Bob", "Cat"]


async def test_a_retried_change_is_refused_if_the_latest_state_forbids_it(world):
    match = await world.open(ANN)
    await build_services(world.database, world.clock).matches.act(match.id, Caller(ANN, HOME, match.id), lobby.deal)
    with refused(MatchReason.ALREADY_DEALT):
        await world.act(match, CAT, lobby.join)


async def test_a_match_that_two_processes_finish_counts_once(world):
    match, other = await world.dealt(ANN, BOB), build_services(world.database, world.clock)
    await other.match_repository.get(match.id)

    await asyncio.gather(
        world.services.match_repository.finish(match, None), other.match_repository.finish(match, None)
    )

    assert await world.played_counts() == {"Ann": 1, "Bob": 1}


async def test_a_crowd_that_joins_at_once_fills_exactly_the_free_seats(world):
    match = await world.open(ANN)
    outcomes = await asyncio.gather(*(world.act(match, one, lobby.join) for one in CROWD), return_exceptions=True)

    assert reasons(outcomes) == [TableFull] * 6
    assert len({row["member_id"] for row in (await contents(world.database))["seats"]}) == 10


async def test_of_many_starts_at_once_in_a_channel_one_opens_and_the_rest_are_pointed_to_it(world):
    outcomes = await asyncio.gather(*(world.open(one, channel=5) for one in CROWD), return_exceptions=True)

    (stored,) = (await contents(world.database))["matches"]
    assert reasons(outcomes) == [ChannelBusy] * 14
    assert {outcome.reason.match_id if isinstance(outcome, Refusal) else outcome.id for outcome in outcomes} == {
        stored["id"]
    }


async def test_the_database_itself_allows_one_holder_a_channel(world):
    match = await world.dealt(ANN, BOB, channel=5)
    with pytest.raises(holders.Held):
        async with world.database.write() as connection:
            await holders.claim(connection, match.place, holders.Holder("cup", 1))

    await world.finished(match)
    assert (await world.open(CAT, channel=5)).open


async def test_a_press_that_the_deal_overtakes_leaves_the_language_as_it_was_dealt(world):
    match = await world.act(await world.open(ANN), BOB, lobby.join)
    caller = Caller(ANN, HOME, match.place.channel_id, language="de")

    pressed = await world.services.matches.act(match.id, caller, play.go_on, lambda: world.act(match, ANN, lobby.deal))

    world.restart()
    assert pressed.place.language == (await world.saved(match)).state.place.language == "en"


async def test_deals_at_once_cannot_slip_past_the_daily_cap(world):
    dealt = await asyncio.gather(*(world.dealt(ANN, person(50 + n, "Guest"), cards=2) for n in range(22)))
    assert sum(not match.seats[0].capped for match in dealt) == 20


async def test_a_match_whose_results_cannot_be_written_has_not_ended(world, monkeypatch):
    add, match = results.add, await world.dealt(ANN, BOB)

    async def add_then_fail(*arguments):
        await add(*arguments)
        raise RuntimeError

    with monkeypatch.context() as patch, pytest.raises(RuntimeError):
        patch.setattr(results, "add", add_then_fail)
        await world.finished(match)
    assert isinstance((await world.saved(match)).state, Playing)
    assert await world.played_counts() == {}

    await world.finished(match)
    assert await world.played_counts() == {"Ann": 1, "Bob": 1}


async def test_a_table_plays_from_start_to_end_while_boards_are_stuck_reading(world, monkeypatch):
    await world.played(ANN, BOB)
    count, stuck, released = boards.count, asyncio.Event(), asyncio.Event()

    async def slow_count(*arguments):
        found = await count(*arguments)
        stuck.set()
        await released.wait()
        return found

    monkeypatch.setattr(boards, "count", slow_count)
    pages = [world.page() for _ in range(CONNECTIONS)]
    profiles = [world.services.boards.profile(HOME, ANN, BOB) for _ in range(CONNECTIONS)]
    reading = [asyncio.create_task(read) for read in pages + profiles]
    await stuck.wait()
    try:
        assert (await world.saved(await world.played(CAT, DAN))).settled
        assert not any(task.done() for task in reading)
    finally:
        released.set()
        await asyncio.gather(*reading)


async def test_one_servers_crowd_does_not_make_another_server_wait_for_all_of_it(world):
    order = []

    async def write(guild_id):
        async with world.database.write(guild_id):
            order.append(guild_id)

    await asyncio.gather(*map(write, [1] * 100 + [2]))
    assert order.index(2) < 50
