"""A cup against races, damage, erasure and a new season."""

import asyncio
from functools import partial
from itertools import groupby
from unittest.mock import patch

import pytest
from sqlalchemy import update

from bot.boards.ranking import DAILY_CAP
from bot.core import Caller
from bot.features.cups.model import heats, signup
from bot.features.cups.model.night import CupNight
from bot.features.cups.model.refusal import ChannelTaken, CupReason
from bot.features.cups.model.state import Won
from bot.features.cups.service.nights import CupNightService
from bot.features.cups.store import champion_roles
from bot.features.cups.ui.heats import heat_frame
from bot.match.refusal import ChannelBusy, MatchReason
from bot.refusal import Refusal
from bot.settings import Shards
from bot.store import schema
from tests.harness.world import ANN, BOB, CAT, DAN, DAY, HOME, World, columns_naming, contents, person, refused

FOUR = (ANN, BOB, CAT, DAN)
HOST = person(50, "Organiser")


async def board(world):
    return {row.standing.member: (row.standing.titles, row.standing.finals) for row in (await world.page("cups")).rows}


async def to_the_final(world):
    cup = await world.drawn(HOST, *FOUR)
    while (cup := await world.latest(cup)).current < cup.final:
        await world.finished(await world.next_match(cup))
    return cup


async def test_two_processes_open_one_weekly_cup_once_and_deal_and_settle_each_match_once(world):
    other = World(world.database)
    both, schedule = (world.services, other.services), {"weekday": 4, "minute": 0, "zone": "UTC"}
    night = (
        await world.services.schedules.configure(CupNight, Caller(HOST, HOME, 1), schedule, lambda *_: None)
    ).schedule
    openings = (CupNightService(each).open(night, may_attach=True, pings=True) for each in both)
    ((cup, _),) = filter(None, await asyncio.gather(*openings))
    for member in FOUR:
        await world.in_cup(cup, member, signup.enter)
    await asyncio.gather(world.wait(300), other.wait(300))
    first, second = [await each.latest(cup) for each in (world, other)]
    assert (first, first.version) == (second, len(FOUR) + 1)

    while (cup := await world.latest(cup)).open:
        ((match, _),) = filter(None, await asyncio.gather(*(each.cups.deal(cup) for each in (world, other))))
        await asyncio.gather(*(each.match_repository.finish(match, None) for each in both))
        await world.cups.needing_a_task(Shards())
    assert len((await contents(world.database))["matches"]) == len(cup.bouts)
    assert sorted((await board(world)).values()) == [(0, 1), (1, 1)]


async def test_of_cups_and_tables_that_race_for_a_channel_one_opens(world):
    openings = [each(HOST, channel=1) for each in (world.sign_up, world.open) * 4]
    outcomes = await asyncio.gather(*openings, return_exceptions=True)
    reasons = [type(each.reason) for each in outcomes if isinstance(each, Refusal)]
    assert (len(reasons), set(reasons)) == (7, {ChannelTaken, ChannelBusy})


async def test_a_final_whose_title_cannot_be_written_has_not_ended(world):
    cup = await to_the_final(world)
    with patch("bot.features.cups.store.cups.add_title", side_effect=RuntimeError), pytest.raises(RuntimeError):
        while True:
            match = await world.next_match(cup)
            before = await contents(world.database)
            await world.finished(match)
    assert await contents(world.database) == before
    won = await world.won(cup)
    assert (await board(world))[won.titled] == (1, 1)


async def test_the_listener_hears_of_each_commit_and_an_ended_cup_keeps_its_facts(world):
    heard = []
    world.cups.listeners.append(lambda saved, events: heard.append(saved.state))
    won = await world.won(await world.drawn(HOST, *FOUR, official=True))
    assert [version for version, _ in groupby(cup.version for cup in heard)] == list(range(won.version + 1))
    assert [cup for cup in heard if isinstance(cup, Won)] == [won]
    await world.won(await world.drawn(HOST, ANN))
    await world.sign_up(HOST)
    await world.wait(300)

    facts = ("official", "member_id", "practice", "cause", "ended_at")
    assert [tuple(row[name] for name in facts) for row in (await contents(world.database))["cups"]] == [
        (True, won.titled.id, False, None, won.ended_at),
        (False, None, True, None, won.ended_at),
        (False, None, False, "no_people", world.clock.time),
    ]


async def test_whoever_is_forgotten_leaves_a_sign_up_and_a_forgotten_host_leaves_it_to_moderators(world):
    cup = await world.sign_up(ANN, *FOUR)
    await world.services.privacy.forget(ANN.id)
    cup = await world.in_cup(cup, HOST, signup.enter)
    assert ([seat.member for seat in cup.entrants], cup.header.host_id) == ([BOB, CAT, DAN, HOST], None)


async def test_forgetting_waits_for_ones_own_match_and_nameless_cards_can_win_but_get_no_title(world):
    cup = await to_the_final(world)
    finalists = [cup.entrants[number].member for number in cup.finalists]
    for member in finalists:
        await world.services.privacy.forget(member.id)
    assert (await world.won(cup)).titled is None
    stored = await contents(world.database)
    assert (await board(world), [columns_naming(stored, member) for member in finalists]) == ({}, [set(), set()])

    match = await world.next_match(await world.drawn(HOST, *FOUR))
    with refused(MatchReason.IN_AN_OPEN_MATCH):
        await world.services.privacy.forget(match.people[0].id)


@pytest.mark.parametrize("forgotten", [1, 2])
async def test_a_heat_of_tactics_with_nameless_cards_ends_and_is_not_rated(world, forgotten):
    cup = await world.drawn(HOST, *FOUR, preset="tactics")
    for seat in cup.entrants[:forgotten]:
        await world.services.privacy.forget(seat.member.id)
    heat = await world.finished(await world.next_match(cup))
    assert [row["rating"] for row in (await contents(world.database))["results"]] == [None] * (2 - forgotten)
    recap = heat_frame(await world.services.match_repository.view(heat)).description
    assert ("Not rated" in recap) == (forgotten == 1)
    assert not (await world.won(cup)).open


@pytest.mark.parametrize("head_start", range(0, 60, 10))
async def test_a_deal_that_races_an_erasure_either_seats_the_member_whole_or_not_at_all(world, head_start):
    async def deal():
        for _ in range(head_start):
            await asyncio.sleep(0)
        return await world.cups.deal(cup) or await world.cups.deal(await world.latest(cup))

    cup = await world.drawn(HOST, *FOUR)
    member = cup.entrants[0].member
    (match, _), refusal = await asyncio.gather(deal(), world.services.privacy.forget(member.id), return_exceptions=True)
    assert match.seats[0].member == (await world.latest(cup)).entrants[0].member == (member if refusal else None)
    assert refusal or not columns_naming(await contents(world.database), member)


async def test_a_title_goes_to_the_season_in_which_it_is_won_even_after_a_removal(world):
    earlier = await world.won(await world.drawn(HOST, *FOUR))
    cup = await to_the_final(world)
    await world.services.servers.end_season(HOME, 1)
    assert (await world.page("cups")).champions[0].members == (earlier.titled,)
    for member in FOUR:
        await world.services.servers.take_off_boards(HOME, member.id)
    won = await world.won(cup)
    assert (await board(world))[won.titled] == (1, 1)


async def test_a_heat_that_cannot_be_read_goes_to_a_play_off_between_its_players(world):
    cup = await world.drawn(HOST, *FOUR)
    lost = await world.next_match(cup)
    await world.services.match_repository.set_aside(lost.id, "a test")
    cup = await world.latest(cup)
    await world.cups.advance(cup, partial(heats.abandon, cup))
    again = await world.next_match(cup)
    assert (again.owner.play_off, again.people) == (True, lost.people)


@pytest.mark.parametrize("damage", [{"bouts": "{"}, {"setup": '{"preset": "quick"}'}, {"status": "finished"}])
async def test_a_damaged_cup_lets_its_heat_end_and_is_set_aside(world, damage):
    cup = await world.drawn(HOST, *FOUR, channel=1)
    match = await world.next_match(cup)
    async with world.database.write() as connection:
        await connection.execute(update(schema.cups).values(damage))
    assert not (await world.finished(match)).open
    for attempt in (world.in_cup(cup, HOST, heats.stop), world.latest(cup)):
        with refused(CupReason.UNKNOWN_CUP):
            await attempt
    assert (await world.sign_up(HOST, channel=1)).open


@pytest.mark.slow
async def test_a_title_and_a_final_count_on_the_board_only_within_the_daily_cap(world):
    for _ in range(DAILY_CAP - 2):
        await world.played(*FOUR, cards=4)
    within = await world.won(await world.drawn(HOST, *FOUR))
    counted = await board(world)
    assert counted[within.titled] == (1, 1)

    # Whoever reaches this final has played at least twenty matches before it.
    await world.won(await world.drawn(HOST, *FOUR))
    assert await board(world) == counted

    world.clock.time += DAY
    await world.won(await world.drawn(HOST, *FOUR))
    assert [sum(column) for column in zip(*(await board(world)).values(), strict=True)] == [2, 4]


async def test_a_champion_who_is_erased_leaves_the_role_to_nobody_and_not_to_the_one_before(world):
    async with world.database.write() as connection:
        chosen = await champion_roles.choose(connection, HOME, 5, HOST.id, world.clock.time)
    for entrants in (FOUR, [person(number, "Guest") for number in range(10, 14)]):
        world.clock.time += 1
        won = await world.won(await world.drawn(HOST, *entrants, official=True))
    await world.services.privacy.forget(won.titled.id)
    async with world.database.read() as connection:
        assert (await champion_roles.new_title(connection, chosen)).member_id is None
