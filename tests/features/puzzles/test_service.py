"""Tries, days, streaks and what each server sees, on both databases."""

import asyncio
import threading
from dataclasses import replace
from unittest.mock import patch

import pytest
from sqlalchemy import make_url, text

from bot.core import NO_SERVER, Caller, PlaceKind
from bot.features.puzzles.model.days import Edition, Kind, noon_of, number_at, practice_seed, start_of
from bot.features.puzzles.model.puzzle import Rival
from bot.features.puzzles.model.refusal import PuzzleReason
from bot.features.puzzles.model.solver import is_puzzle, solved
from bot.features.puzzles.model.state import Result, ServerDay, Solve
from bot.features.puzzles.model.streaks import PuzzleStats
from bot.service import clean_up
from bot.service.clean_up import sweep
from bot.settings import Shards
from bot.store import standings
from bot.store.copy import copy_database
from bot.store.url import database_url
from tests.features.puzzles.lines import (
    MONDAY,
    NEW_SUNDAY,
    SUNDAY,
    cards_for,
    move_zone,
    play,
    puzzle_of,
    record,
    right,
    solve,
    turn_to,
    wrong,
)
from tests.harness.databases import administer, migrated, restore, run_script, until_done_or_blocked
from tests.harness.world import (
    ANN,
    AWAY,
    BOB,
    CAT,
    DAY,
    HOME,
    World,
    columns_naming,
    contents,
    refused,
    rows_of_server,
    utc,
)

AT_HOME, ELSEWHERE = Caller(ANN, HOME, 1), Caller(ANN, AWAY, 2)
IN_PRIVATE = Caller(ANN, NO_SERVER, 3, place_kind=PlaceKind.PERSONAL)


async def set_zone(world, guild, zone):
    await world.services.servers.configure(guild, lambda server: replace(server, zone=zone))


async def points(world, period="all", guild=HOME):
    return {row.standing.name: row.standing.puzzle_points for row in (await world.page("daily", period, guild)).rows}


async def test_a_solve_scores_from_four_points_down_to_one_and_a_fifth_try_is_refused(world):
    for member, tries in ((ANN, 1), (BOB, 4), (CAT, None)):
        assert (await solve(world, member, tries)).progress.result == Result(tries or 4, solved=bool(tries))
    assert await points(world) == {"Ann": 4, "Bob": 1}
    for member, step in ((ANN, 4), (CAT, 16)):
        with refused(PuzzleReason.NO_SUCH_CARD):
            await world.puzzles.choose(Caller(member, HOME, 1), MONDAY, Edition.FIRST, step, right(MONDAY)[0])


async def test_presses_at_once_from_three_places_play_one_card_and_score_once(world):
    places = AT_HOME, ELSEWHERE, IN_PRIVATE
    for caller in places:
        await world.puzzles.open(caller)
    for step, rank in enumerate(right(MONDAY)):
        visits = await asyncio.gather(
            *(world.puzzles.choose(at, MONDAY, Edition.FIRST, step, rank) for at in places * 2)
        )
        assert {visit.progress.choices for visit in visits} == {right(MONDAY)[: step + 1]}
    assert await points(world) == await points(world, guild=AWAY) == {"Ann": 4}


async def test_a_solve_elsewhere_and_the_end_of_a_match_do_not_deadlock(postgres_url, monkeypatch):
    # A large table is read by its index, in which the month comes before all time.
    for scan in ("seqscan", "bitmapscan"):
        await administer(postgres_url, f"ALTER DATABASE {make_url(postgres_url).database} SET enable_{scan} = off")
    world, add, ending = World(await migrated(postgres_url)), standings.add, []
    turn_to(world, MONDAY)
    await world.played(ANN, BOB)
    await world.puzzles.open(AT_HOME)
    match = await world.dealt(ANN, BOB)

    async def end_the_match_after_one_row(connection, guild_id, totals):
        await add(connection, guild_id, totals[:1])
        if not ending:
            ending.append(asyncio.create_task(world.finished(match)))
            await until_done_or_blocked(ending[0], world.database)
        await add(connection, guild_id, totals[1:])

    monkeypatch.setattr(standings, "add", end_the_match_after_one_row)
    try:
        await play(world, IN_PRIVATE, right(MONDAY))
        await ending[0]
        assert (await points(world, "month"), await world.played_counts()) == ({"Ann": 4}, {"Ann": 2, "Bob": 2})
    finally:
        await world.database.close()


async def test_a_try_goes_on_in_another_place_and_after_a_restart(world):
    cards = cards_for(MONDAY, 2)
    await play(world, AT_HOME, cards[:3])
    await play(world, IN_PRIVATE, cards[3:6])
    world.restart()
    assert (await play(world, ELSEWHERE, cards[6:])).progress.result == Result(2, solved=True)


async def test_a_server_sees_the_result_of_those_who_opened_it_there_before_or_after(world):
    await world.puzzles.open(AT_HOME)
    await play(world, IN_PRIVATE, cards_for(MONDAY, 2))
    assert (await points(world), await points(world, guild=AWAY)) == ({"Ann": 3}, {})
    assert await record(world, reader=BOB) == await record(world, guild=AWAY) == PuzzleStats(1, 1, (0, 1, 0, 0), 0)
    assert await record(world, reader=BOB, guild=AWAY) is None

    for caller in (ELSEWHERE, ELSEWHERE, AT_HOME):
        await world.puzzles.open(caller)
    assert await points(world) == await points(world, guild=AWAY) == {"Ann": 3}


async def test_a_members_own_install_tells_a_server_nothing(world):
    await play(world, Caller(ANN, HOME, 1, place_kind=PlaceKind.PERSONAL), right(MONDAY))
    stored = await contents(world.database)
    assert rows_of_server(stored, HOME) == rows_of_server(stored, NO_SERVER) == {}


@pytest.mark.parametrize("command", ["remove", "reset"])
async def test_a_manager_clears_only_that_servers_view(world, command):
    await world.puzzles.open(ELSEWHERE)
    await solve(world, ANN)
    servers = world.services.servers
    await (servers.take_off_boards(HOME, ANN.id) if command == "remove" else servers.end_season(HOME, 1))

    visit = await world.puzzles.open(AT_HOME)
    assert (visit.progress.result, visit.record.streak) == (Result(1, solved=True), 1)
    assert (await points(world), await points(world, guild=AWAY)) == ({}, {"Ann": 4})
    assert await world.puzzles.server_day(HOME, MONDAY + 1) == ServerDay((), 0, 1, MONDAY)
    assert [past.members for past in (await world.page("daily")).champions] == [(ANN,)] * (command == "reset")

    turn_to(world, MONDAY + 1)
    assert (await solve(world, ANN, 2)).record.streak == 2
    assert await points(world) == {"Ann": 3}


async def test_a_streak_is_consecutive_numbers_and_ends_with_a_failure_or_a_day_missed(world):
    seen = []
    for day, tries in ((0, 1), (1, 2), (2, None), (3, 1), (6, 4)):
        turn_to(world, MONDAY + day)
        seen.append((await solve(world, ANN, tries)).record.streak)
    assert seen == [1, 2, 0, 1, 1]
    turn_to(world, MONDAY + 8)
    assert await record(world) == PuzzleStats(1, 2, (2, 1, 0, 1), 1, at_stake=MONDAY + 7)
    turn_to(world, MONDAY + 9)
    assert (await record(world)).streak == 0


async def test_a_streak_runs_across_servers_whose_days_differ(world):
    await set_zone(world, HOME, "Pacific/Pago_Pago")
    await set_zone(world, AWAY, "Pacific/Kiritimati")
    world.clock.time = utc(2026, 12, 8, 10, 30)
    visits = [await solve(world, ANN), await solve(world, ANN, guild=AWAY)]
    visits.append(await play(world, IN_PRIVATE, right(MONDAY + 1)))
    assert [(visit.today, visit.record.streak) for visit in visits] == [(MONDAY, 1), (MONDAY + 2, 2), (MONDAY + 1, 3)]
    assert (await record(world)).streak == (await record(world, guild=AWAY)).streak == 3
    with refused(PuzzleReason.CLOSED):
        await world.puzzles.open(Caller(BOB, HOME, 1), MONDAY + 1)


@pytest.mark.parametrize(
    ("zone", "midnight", "hours"),
    [
        ("Europe/Vilnius", utc(2027, 3, 27, 22), 23),
        ("Europe/Vilnius", utc(2027, 10, 30, 21), 25),
        # Here the clocks change at midnight itself.
        ("America/Havana", utc(2027, 3, 14, 5), 23),
        ("America/Havana", utc(2027, 11, 7, 4), 25),
    ],
)
async def test_a_day_on_which_the_clocks_change_has_one_puzzle(world, zone, midnight, hours):
    await set_zone(world, HOME, zone)
    number, visits = number_at(midnight, zone), []
    assert {number_at(midnight + minutes * 60, zone) for minutes in range(0, hours * 60, 30)} == {number}
    for world.clock.time in (midnight - 1, midnight + hours * 3600 - 1, midnight + hours * 3600):
        visits.append(await solve(world, ANN))
    assert [(visit.today - number, visit.record.streak) for visit in visits] == [(-1, 1), (0, 2), (1, 3)]
    assert [visit.next_at for visit in visits[:2]] == [midnight, midnight + hours * 3600]


@pytest.mark.parametrize("cards", [0, 1])
async def test_a_puzzle_stays_open_through_the_next_day_begun_or_not_and_keeps_its_own_week(world, cards):
    turn_to(world, SUNDAY - 1)
    await solve(world, ANN)
    turn_to(world, SUNDAY)
    for member in (ANN, CAT) * cards:
        await play(world, Caller(member, HOME, 1), right(SUNDAY)[:cards])

    world.clock.time = start_of(SUNDAY + 2, None) - 1
    await clean_up.sweep(world.services, Shards(), {HOME})
    assert (await record(world)).streak == 1
    todays = await solve(world, ANN, 4)
    assert (todays.unfinished, todays.record.streak, todays.record.at_stake) == ((SUNDAY,), 2, SUNDAY)
    yesterdays = await play(world, AT_HOME, right(SUNDAY)[cards:], SUNDAY)
    assert (yesterdays.record.streak, yesterdays.record.at_stake) == (3, None)
    assert (await world.puzzles.open(AT_HOME)).unfinished == ()
    assert [await points(world, period) for period in ("week", "month")] == [{"Ann": 1}, {"Ann": 9}]

    world.clock.time += 1
    with refused(PuzzleReason.CLOSED):
        await world.puzzles.choose(Caller(CAT, HOME, 1), SUNDAY, Edition.FIRST, cards, right(SUNDAY)[cards])


async def test_a_late_solve_on_the_first_of_a_month_counts_in_the_month_before(world):
    turn_to(world, 32)
    await play(world, AT_HOME, right(31), 31)
    assert [await points(world, period) for period in ("all", "week", "month")] == [{"Ann": 4}, {"Ann": 4}, {}]


@pytest.mark.parametrize(("zone", "hours"), [("Pacific/Auckland", -12), ("America/Los_Angeles", 7)])
async def test_the_boards_week_is_the_servers_own(world, zone, hours):
    await set_zone(world, HOME, zone)
    world.clock.time = start_of(SUNDAY + 1, None) + hours * 3600
    await solve(world, ANN)
    await clean_up.sweep(world.services, Shards(), {HOME})
    assert await points(world, "week") == {"Ann": 4}


async def test_there_is_no_puzzle_before_the_first(world):
    world.clock.time = start_of(1, None) - 1
    with refused(PuzzleReason.NONE_YET):
        await world.puzzles.open(AT_HOME)
    world.clock.time += 1
    assert (await world.puzzles.open(AT_HOME)).unfinished == ()
    with refused(PuzzleReason.CLOSED):
        await world.puzzles.open(AT_HOME, 0)


async def test_matches_and_puzzles_keep_each_others_totals(world):
    await world.played(ANN, BOB)
    await solve(world, ANN)
    await solve(world, CAT, 2)
    await world.played(ANN, CAT)
    assert await points(world) == {"Ann": 4, "Cat": 3}
    assert await world.played_counts() == {"Ann": 2, "Bob": 1, "Cat": 1}


async def test_a_solve_elsewhere_that_overtakes_a_members_first_match_is_added_to_it(world):
    if world.database.file:
        pytest.skip("SQLite has one writer at a time")
    await world.puzzles.open(AT_HOME)
    match = await world.dealt(ANN, BOB)
    add = standings.add

    async def overtaken(connection, guild_id, totals):
        if any(standing.matches for _, standing in totals):
            await play(world, IN_PRIVATE, right(MONDAY))
        await add(connection, guild_id, totals)

    with patch.object(standings, "add", overtaken):
        await world.finished(match)
    assert (await points(world), await world.played_counts()) == ({"Ann": 4}, {"Ann": 1, "Bob": 1})


async def test_a_servers_day_has_yesterdays_best_its_streak_and_its_last_player(world):
    server_day = world.puzzles.server_day
    assert await server_day(HOME, MONDAY) == ServerDay((), 0, 0, None)
    for day in (0, 2):
        turn_to(world, MONDAY + day)
        await solve(world, ANN)
    turn_to(world, MONDAY + 3)
    for member, tries in ((CAT, 3), (BOB, 1), (ANN, 1)):
        world.clock.time += 1
        await solve(world, member, tries)
    best = Solve(BOB, 1), Solve(ANN, 1), Solve(CAT, 3)
    assert await server_day(HOME, MONDAY + 4) == ServerDay(best, 3, 2, MONDAY + 3)
    assert await server_day(AWAY, MONDAY + 4) == ServerDay((), 0, 0, None)

    turn_to(world, MONDAY + 4)
    await solve(world, ANN, None)
    turn_to(world, MONDAY + 5)
    assert await server_day(HOME, MONDAY + 5) == ServerDay((), 0, 2, MONDAY + 4, at_stake=MONDAY + 4)
    await play(world, Caller(BOB, HOME, 1), right(MONDAY + 4), MONDAY + 4)
    assert await server_day(HOME, MONDAY + 5) == ServerDay((Solve(BOB, 1),), 1, 3, MONDAY + 4)
    turn_to(world, MONDAY + 7)
    assert await server_day(HOME, MONDAY + 7) == ServerDay((), 0, 0, MONDAY + 4)


async def share(world, caller):
    async with world.puzzles.share(caller, MONDAY):
        pass


async def test_a_result_is_shared_once_in_each_server_and_a_failed_post_does_not_count(world):
    await play(world, AT_HOME, wrong(MONDAY))
    with refused(PuzzleReason.TRIES_LEFT):
        await share(world, AT_HOME)
    await play(world, AT_HOME, right(MONDAY))
    with pytest.raises(OSError):
        async with world.puzzles.share(AT_HOME, MONDAY):
            raise OSError
    for caller in (AT_HOME, ELSEWHERE, IN_PRIVATE):
        await share(world, caller)
    for caller in (replace(AT_HOME, channel_id=9), ELSEWHERE, IN_PRIVATE):
        with refused(PuzzleReason.ALREADY_SHARED):
            await share(world, caller)


async def test_forgetting_leaves_no_trace_and_the_servers_streak(world):
    await world.puzzles.open(ELSEWHERE)
    await solve(world, ANN)
    await solve(world, BOB, 2)
    await share(world, AT_HOME)

    await world.services.privacy.forget(ANN.id)

    assert columns_naming(await contents(world.database), ANN) == set()
    assert await points(world) == {"Bob": 3}
    assert await world.puzzles.server_day(AWAY, MONDAY + 1) == ServerDay((), 0, 1, MONDAY)


async def test_who_opened_or_shared_a_puzzle_is_kept_only_while_it_is_open_somewhere(world):
    await solve(world, ANN)
    await share(world, AT_HOME)
    for days, kept in ((2, True), (3, False)):
        world.clock.time = noon_of(MONDAY) + days * DAY
        await clean_up.sweep(world.services, Shards(), {HOME})
        stored = await contents(world.database)
        assert bool(stored["puzzle_entries"]) == bool(stored["puzzle_shares"]) == kept
    assert (await points(world), (await record(world)).best_streak) == ({"Ann": 4}, 1)


@pytest.mark.parametrize("choices", ["", "zz", "2", "f" * 40])
async def test_damaged_tries_are_set_aside(world, caplog, choices):
    await play(world, AT_HOME, right(MONDAY)[:1])
    async with world.database.write() as connection:
        await connection.execute(text("UPDATE puzzle_plays SET choices = :choices"), {"choices": choices})
    assert (await solve(world, ANN)).progress.result == Result(1, solved=True)
    assert "set aside" in caplog.text


@pytest.mark.parametrize("edition", [0, 3])
async def test_tries_of_an_unknown_edition_are_set_aside(world, caplog, edition):
    turn_to(world, NEW_SUNDAY)
    await play(world, AT_HOME, right(NEW_SUNDAY)[:1])
    async with world.database.write() as connection:
        await connection.execute(text("UPDATE puzzle_plays SET edition = :edition"), {"edition": edition})
    assert (await play(world, AT_HOME, right(NEW_SUNDAY))).progress.result == Result(1, solved=True)
    assert "set aside" in caplog.text


async def test_plays_of_release_1_2_0_keep_their_puzzle_and_share_a_board_with_new_ones(any_url, tmp_path):
    number = 1291
    restore(file := tmp_path / "old.db", "0012")
    await (await migrated(old := f"sqlite:///{file}")).close()
    await copy_database(database_url(old), database_url(any_url), lambda *_: None)
    world = World(await migrated(any_url))
    turn_to(world, number)
    try:
        ann, bob, cat = [(await world.puzzles.open(Caller(each, HOME, 1))).progress for each in (ANN, BOB, CAT)]
        assert (ann.result, bob.choices) == (Result(2, solved=True), (4, 8))
        assert ann.puzzle == bob.puzzle != cat.puzzle == puzzle_of(number)
        assert (bob.puzzle.rival, bob.puzzle.rounds, cat.puzzle.rival) == (Rival.IN_ORDER, 6, Rival.ANSWERING)

        solution, bobs = solved(bob.puzzle).solution().ranks, Caller(BOB, HOME, 1)
        while not bob.ended:
            bob = (await play(world, bobs, bob.current.position.own[:1])).progress
        world.restart()
        assert (await play(world, bobs, solution)).progress.result == Result(2, solved=True)
        await solve(world, CAT)
        assert await points(world) == {"Cat": 4, "Ann": 3, "Bob": 3}
        day = await world.puzzles.server_day(HOME, number + 1)
        assert (day.solvers, day.streak) == (3, 1)

        turn_to(world, number + 1)
        tomorrows = await solve(world, BOB)
        assert (tomorrows.progress.puzzle, tomorrows.record.streak) == (puzzle_of(number + 1), 2)
    finally:
        await world.database.close()


async def test_a_copy_of_the_database_keeps_the_tries_the_board_and_the_shares(world, tmp_path):
    await solve(world, ANN, 2)
    await share(world, AT_HOME)
    await play(world, Caller(BOB, HOME, 1), wrong(MONDAY)[:2])
    await move_zone(world, HOME, "Asia/Tokyo")
    world.restart()
    turn_to(world, MONDAY + 1)
    await sweep(world.services, Shards(), {HOME, AWAY})
    turn_to(world, NEW_SUNDAY)
    await solve(world, CAT)
    await copy_database(world.database.url, database_url(url := f"sqlite:///{tmp_path / 'copy.db'}"), lambda *_: None)
    copy = await migrated(url)
    copied = await contents(copy)
    await copy.close()
    assert copied == await contents(world.database)
    assert all(rows for table, rows in copied.items() if "puzzle" in table)


async def test_an_upgrade_gives_a_server_the_zone_of_its_cup_night(tmp_path):
    restore(file := tmp_path / "old.db", "1.1.0")
    run_script(file, "UPDATE cup_nights SET zone = 'Asia/Tokyo'")
    database = await migrated(f"sqlite:///{file}")
    (night,) = (await contents(database))["cup_nights"]
    server = await World(database).services.servers.get(night["guild_id"])
    await database.close()
    assert server.zone == "Asia/Tokyo"


async def test_an_unknown_zone_counts_as_none(world):
    await set_zone(world, HOME, "Mars/Olympus")
    assert (await world.puzzles.open(AT_HOME)).today == MONDAY


async def test_tomorrows_puzzle_is_made_ahead_so_that_nobody_waits_for_it(world, monkeypatch):
    turn_to(world, NEW_SUNDAY - 1)
    await world.puzzles.open(AT_HOME)
    await asyncio.gather(*(task for task in asyncio.all_tasks() if task.get_name() == "tomorrow's puzzle"))
    monkeypatch.setattr("bot.features.puzzles.service.puzzles.deals", lambda seed: pytest.fail("it was not made ahead"))
    turn_to(world, NEW_SUNDAY)
    visit = await world.puzzles.choose(AT_HOME, NEW_SUNDAY, Edition.SECOND, 0, right(NEW_SUNDAY)[0])
    assert visit.progress.tries


async def test_a_puzzle_that_is_slow_to_make_delays_nobody_else(world, monkeypatch):
    release = threading.Event()
    monkeypatch.setattr(
        "bot.features.puzzles.service.puzzles.is_puzzle",
        lambda deal, **needs: (deal.rounds < 7 or release.wait(30)) and is_puzzle(deal, **needs),
    )
    practice = asyncio.create_task(world.puzzles.practice(practice_seed(1, Kind(Rival.IN_ORDER, 7))))
    await solve(world, ANN)
    assert not practice.done()
    release.set()
    assert (await practice).rounds == 7
