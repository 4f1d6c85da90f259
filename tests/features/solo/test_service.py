"""Solo matches through the services, on SQLite and PostgreSQL."""

import asyncio
import random
import threading
from functools import partial

import pytest
from sqlalchemy import text

from bot.app import build_services
from bot.bots.levels import LEVELS
from bot.core import NO_SERVER, Caller, PlaceKind
from bot.features.solo import model
from bot.features.solo.service import SoloService
from bot.match import slow
from bot.match.refusal import MatchReason
from bot.match.state import Chooser, Finished
from bot.service.clean_up import sweep
from bot.settings import Shards
from bot.store import erasure
from tests.harness.services import chance  # noqa: F401
from tests.harness.world import ANN, AWAY, BOB, DAY, HOME, columns_naming, contents, refused

AT_HOME, ELSEWHERE = Caller(ANN, HOME, 1), Caller(ANN, AWAY, 2)
IN_A_DM = Caller(ANN, NO_SERVER, 3, place_kind=PlaceKind.PERSONAL)


@pytest.fixture
def solo(world):
    return Player(world)


class Player:
    def __init__(self, its_world):
        self.world = its_world

    async def open(self, caller=AT_HOME, level=None):
        return await self.world.solo.open(next(self.world.ids), caller, level)

    async def begun(self, caller=AT_HOME, level=None):
        return await self.play((await self.open(caller, level)).match, caller)

    async def press(self, match, caller=AT_HOME, which=-1):
        game = match.story.game
        return await self.world.solo.play_card(match.id, caller, game.rounds + 1, game.hands[0].open[which].rank)

    async def play(self, match, caller=AT_HOME):
        return (await self.press(match, caller)).match

    async def latest(self, match):
        return await self.world.solo.get(match.id, AT_HOME)

    async def column(self, table, name):
        return [row[name] for row in (await contents(self.world.database))[table]]


@pytest.mark.parametrize("begun_in", [AT_HOME, IN_A_DM])
async def test_a_whole_match_goes_from_place_to_place_with_a_restart_before_each_press(solo, begun_in):
    match = (await solo.open(begun_in, "master")).match
    while match.open:
        solo.world.restart()
        assert await solo.world.services.match_repository.needing_a_task(Shards()) == []
        caller = (IN_A_DM, ELSEWHERE, AT_HOME)[match.story.game.rounds % 3]
        assert await solo.open(caller) == (match, True, False)
        match = await solo.play(match, caller)

    assert await solo.world.services.matches.get(match.id, ELSEWHERE) == match
    assert {by[1] for by in match.chosen_by} == {Chooser.BOT}
    assert await solo.column("results", "guild_id") == [NO_SERVER]
    assert await solo.column("matches", "shown") == [True]
    await solo.world.wait(0)
    assert await solo.column("accuracies", "match_id") == [match.id]
    assert await solo.column("holders", "subject") == await solo.column("deadlines", "subject") == []


async def test_a_stale_press_and_a_card_that_is_not_open_change_nothing(solo):
    first = (await solo.open()).match
    second = await solo.play(first)
    assert await solo.press(first) == (second, False)
    assert await solo.world.solo.play_card(first.id, AT_HOME, second.story.game.rounds + 1, 1) == (second, False)


async def test_of_two_cards_at_once_one_is_played(solo):
    match = (await solo.open()).match
    presses = await asyncio.gather(solo.press(match), solo.press(match, ELSEWHERE, 0))
    assert sorted(each.counted for each in presses) == [False, True]
    assert len((await solo.latest(match)).story.choices) == 1


@pytest.mark.parametrize("has_played", [False, True])
async def test_presses_at_once_in_several_processes_deal_one_match(solo, has_played):
    if has_played:
        await solo.world.solo.act((await solo.begun()).id, AT_HOME, model.resign)
    processes = [SoloService(build_services(solo.world.database, solo.world.clock)) for _ in range(3)]
    presses = zip(processes, (AT_HOME, ELSEWHERE, IN_A_DM), strict=True)
    opened = await asyncio.gather(*(each.open(next(solo.world.ids), caller) for each, caller in presses))
    assert len({each.match.id for each in opened}) == 1
    assert sorted(each.resumed for each in opened) == [False, True, True]
    assert (await solo.column("matches", "status")).count("playing") == 1


async def test_nobody_else_can_press_or_look_before_the_end_or_after(solo):
    match, bob = await solo.begun(), Caller(BOB, HOME, 1)
    for _ in range(2):
        for attempt in (
            partial(solo.press, match, bob),
            partial(solo.world.solo.act, match.id, bob, model.resign),
            partial(solo.world.services.matches.get, match.id, bob),
        ):
            with refused(MatchReason.UNKNOWN_MATCH):
                await attempt()
        await solo.world.solo.act(match.id, AT_HOME, model.resign)


async def test_its_buttons_cannot_reach_a_table(solo):
    table = await solo.world.dealt(ANN, preset="tactics")
    with refused(MatchReason.UNKNOWN_MATCH):
        await solo.world.solo.act(table.id, AT_HOME, model.resign)


@pytest.mark.parametrize("level", LEVELS)
async def test_the_bot_plays_the_same_whatever_the_member_chose(solo, level):
    match = await solo.begun(level=level)
    number = match.story.game.rounds
    for seed in range(10):
        after = (model.play_card(match, c.rank, random.Random(seed).random, 0) for c in match.story.game.hands[0].open)
        assert len({each.state.story.choices[number][1] for each in after}) == 1


async def test_the_bot_thinks_outside_the_event_loop(solo, monkeypatch):
    threads = []
    monkeypatch.setitem(LEVELS, "master", lambda seen, luck: threads.append(threading.current_thread()) or seen.own[0])
    await solo.begun(level="master")
    assert threads
    assert threading.current_thread() not in threads


async def test_the_level_changes_freely_only_before_the_first_card_and_the_deal_stays(solo):
    dealt = (await solo.open()).match
    await solo.world.solo.act(dealt.id, AT_HOME, partial(model.change_level, level="hard"))
    match = await solo.latest(dealt)
    assert (dealt.setup.level, match.setup.level, match.deal) == ("easy", "hard", dealt.deal)
    await solo.play(match)
    await solo.world.solo.act(dealt.id, AT_HOME, partial(model.change_level, level="easy"))
    assert (await solo.latest(dealt)).setup.level == "hard"


async def test_a_week_after_the_last_card_it_is_lost_and_the_next_match_says_so(solo):
    match = (await solo.open()).match
    await solo.world.wait(6 * DAY)
    await solo.play(match)
    await solo.world.wait(7 * DAY - 1)
    assert (await solo.latest(match)).open
    await solo.world.wait(1)
    assert (await solo.latest(match)).outcome.end == "time"
    assert await solo.column("results", "verdict") == ["loss"]
    assert (await solo.open())[1:] == (False, True)


async def test_downtime_is_given_back(solo):
    match = await solo.begun()
    await solo.world.wait(DAY)
    await solo.world.services.uptime.save()
    solo.world.clock.time += 2 * DAY
    solo.world.restart()
    await solo.world.wait(6 * DAY - 1)
    assert slow.wait_of(await solo.latest(match)).given_back == pytest.approx(2 * DAY)
    await solo.world.wait(2)
    assert isinstance(await solo.latest(match), Finished)


async def test_it_outlives_the_server_where_it_began_and_still_runs_out(solo):
    match = await solo.begun()
    await solo.world.services.match_repository.abandon_slow(HOME)
    async with solo.world.database.write() as connection:
        await erasure.erase_server(connection, HOME)
    assert (await solo.open(IN_A_DM)).match == match
    await solo.world.wait(7 * DAY)
    assert await solo.column("results", "verdict") == ["loss"]


async def test_it_is_deleted_30_days_after_its_end(solo):
    match = await solo.world.solo.act((await solo.begun()).id, AT_HOME, model.resign)
    for days, left in (29, [match.id]), (2, []):
        await solo.world.wait(days * DAY)
        await sweep(solo.world.services, Shards(), {HOME})
        assert await solo.column("matches", "id") == await solo.column("solo_matches", "match_id") == left
    assert not (await solo.open()).resumed


async def test_erasure_ends_it_and_leaves_no_trace(solo):
    await solo.world.solo.act((await solo.begun()).id, AT_HOME, model.resign)
    match = await solo.begun(IN_A_DM)
    await solo.world.services.privacy.forget(ANN.id)
    # The first match is reviewed only now.
    await solo.world.wait(0)
    assert columns_naming(await contents(solo.world.database), ANN) == set()
    assert await solo.column("matches", "shown") == [True, True]
    assert await solo.column("deadlines", "subject") == []
    with refused(MatchReason.UNKNOWN_MATCH):
        await solo.play(match)
    assert not (await solo.open()).resumed


async def test_a_damaged_match_does_not_keep_its_member_from_another(solo):
    match = await solo.begun()
    async with solo.world.database.write() as connection:
        await connection.execute(text("UPDATE matches SET slow_wait = '{}'"))
    assert (await solo.open()).match.id != match.id
