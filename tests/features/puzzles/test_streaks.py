"""What must not end a streak: the bot's downtime, and a server's change of zone."""

from itertools import permutations

import pytest
from sqlalchemy import text

from bot.core import Caller
from bot.features.puzzles.model.calendar import calendar_at
from bot.features.puzzles.model.days import start_of
from bot.features.puzzles.model.refusal import PuzzleReason
from bot.settings import Shards
from bot.store import uptimes
from tests.features.puzzles.lines import MONDAY, cards_for, move_zone, play, record, right, solve
from tests.harness.world import ANN, AWAY, BOB, HOME, contents, refused

HOUR = 60 * 60
TUESDAY, WEDNESDAY, THURSDAY, FRIDAY = range(MONDAY + 1, MONDAY + 5)
WESTMOST, EASTMOST = "Pacific/Pago_Pago", "Pacific/Kiritimati"
AT_HOME = Caller(ANN, HOME, 1)


def at(number, hours=0):
    return start_of(number, None) + hours * HOUR


def start(world, time):
    world.clock.time = time
    world.restart()


async def run_until(world, time):
    world.clock.time = time
    await world.services.uptime.save()


async def clean_up(world):
    await world.excuses.store_verdicts()
    await world.services.clean_up.sweep(Shards(), {HOME, AWAY})


async def streaks(world):
    """Ann's and her server's."""
    today = (await world.puzzles.open(AT_HOME)).today
    return (await record(world)).streak, (await world.puzzles.server_day(HOME, today)).streak


async def verdicts(world):
    return {row["number"]: row["excused"] for row in (await contents(world.database))["judged_puzzles"]}


@pytest.fixture
async def world(world):
    """The bot has been up since Monday began, and Ann has solved Monday's at noon."""
    start(world, at(MONDAY))
    await run_until(world, at(MONDAY, 12))
    await solve(world, ANN)
    return world


@pytest.mark.parametrize(("seconds_short", "streak"), [(1, 1), (0, 0)])
async def test_a_missed_puzzle_ends_a_streak_only_if_the_bot_was_up_for_six_hours_of_it(world, seconds_short, streak):
    await run_until(world, at(TUESDAY, 2))
    start(world, at(WEDNESDAY, 20) + seconds_short)
    await run_until(world, at(WEDNESDAY, 23))
    await clean_up(world)
    assert await verdicts(world) == {MONDAY: False}

    # The last hour is not saved yet.
    world.clock.time = at(THURSDAY, 1)
    assert await streaks(world) == (streak, streak)
    await clean_up(world)
    assert await verdicts(world) == {MONDAY: False, TUESDAY: bool(streak)}
    assert await streaks(world) == (streak, streak)


@pytest.mark.parametrize("days", [3, 40, 400])
async def test_a_streak_goes_on_after_a_long_downtime_and_ends_when_a_later_puzzle_is_missed(world, days):
    await run_until(world, at(MONDAY, 23))
    start(world, at(MONDAY + days, 20))
    assert await streaks(world) == (1, 1)
    await clean_up(world)
    assert (await solve(world, ANN)).record.streak == 2

    await run_until(world, at(MONDAY + days + 2, 23))
    assert await streaks(world) == (2, 2)
    await run_until(world, at(MONDAY + days + 3))
    assert (await streaks(world), (await record(world)).best_streak) == ((0, 0), 2)


async def test_a_verdict_outlasts_the_uptime_that_it_went_by(world):
    await run_until(world, at(THURSDAY, 12))
    await solve(world, ANN)
    start(world, at(THURSDAY + 40, 12))
    await clean_up(world)
    assert not (await contents(world.database))["uptimes"]
    assert (await record(world)).best_streak == 1


@pytest.mark.parametrize(("tries", "streak"), [(1, 2), (None, 0)])
async def test_an_excused_puzzle_counts_if_it_is_solved_or_failed(world, tries, streak):
    start(world, at(WEDNESDAY, 22))
    await play(world, AT_HOME, cards_for(TUESDAY, tries), TUESDAY)
    await run_until(world, at(THURSDAY, 1))
    await clean_up(world)
    assert ((await verdicts(world))[TUESDAY], (await record(world)).streak) == (True, streak)


@pytest.mark.parametrize(("back_at", "streak"), [(19, 1), (17, 0)])
async def test_east_of_utc_a_closed_puzzle_ends_no_streak_before_its_verdict(world, back_at, streak):
    await move_zone(world, HOME, "Asia/Tokyo")
    start(world, at(WEDNESDAY, back_at))
    await run_until(world, at(WEDNESDAY, 22))
    with refused(PuzzleReason.CLOSED):
        await world.puzzles.open(AT_HOME, TUESDAY)
    assert await streaks(world) == (1, 1)
    await run_until(world, at(THURSDAY))
    assert await streaks(world) == (streak, streak)


async def test_east_of_utc_a_missed_puzzle_ends_a_streak_as_it_closes(world):
    await move_zone(world, HOME, "Asia/Tokyo")
    await run_until(world, at(WEDNESDAY, 15) - 1)
    assert await streaks(world) == (1, 1)
    world.clock.time += 1
    assert await streaks(world) == (0, 0)


async def test_west_of_utc_an_excused_puzzle_is_still_open_and_no_streak_depends_on_it(world):
    await move_zone(world, HOME, WESTMOST)
    start(world, at(THURSDAY, 1))
    await run_until(world, at(THURSDAY, 10))
    await clean_up(world)
    visit = await solve(world, ANN)
    assert (visit.unfinished, visit.record.streak, visit.record.at_stake) == ((TUESDAY,), 2, None)
    assert (await play(world, AT_HOME, right(TUESDAY), TUESDAY)).record.streak == 3


@pytest.mark.parametrize(
    ("periods", "excused"),
    [
        ([(2, 0, 0, 48), (2, 1, 0, 48)], False),
        ([(2, 0, 0, 48), (2, 1, 0, 5)], True),
        ([(2, 0, 0, 48)], True),
        ([(2, 0, 0, 4), (2, 1, 0, 4)], True),
        ([(2, 0, 0, 6), (2, 1, 42, 48)], False),
        ([(1, 0, 0, 3), (2, 0, 45, 48), (2, 1, 45, 48)], False),
    ],
)
async def test_the_shard_that_was_up_least_decides_for_every_process(world, periods, excused):
    async with world.database.write() as connection:
        for count, shard, *hours in periods:
            await uptimes.note(connection, count, shard, *(at(TUESDAY, each) for each in hours))
    start(world, at(THURSDAY))
    await clean_up(world)
    assert (await verdicts(world))[TUESDAY] == excused


async def test_a_stored_verdict_stands_when_more_uptime_comes_to_light(world):
    start(world, at(THURSDAY))
    await clean_up(world)
    async with world.database.write() as connection:
        await uptimes.note(connection, 1, 0, at(TUESDAY), at(THURSDAY))
    await clean_up(world)
    assert ((await verdicts(world))[TUESDAY], await streaks(world)) == (True, (1, 1))


async def test_no_verdict_is_stored_on_a_clock_that_is_not_confirmed(world, monkeypatch):
    monkeypatch.setattr(type(world.clock), "confirmed", False)
    start(world, at(MONDAY + 40))
    await world.excuses.store_verdicts()
    assert await verdicts(world) == {}


async def test_days_whose_uptime_an_earlier_release_deleted_mend_no_streak_and_break_none(world):
    for number in (THURSDAY, FRIDAY):
        await run_until(world, at(number, 12))
        await solve(world, ANN)
    async with world.database.write() as connection:
        await uptimes.drop(connection, before=at(FRIDAY, 13))
    start(world, at(FRIDAY, 13))
    await run_until(world, at(FRIDAY, 20))

    # The host is down for the upgrade.
    start(world, at(FRIDAY + 5))
    for _ in range(2):
        assert (await streaks(world), (await record(world)).best_streak) == ((2, 2), 2)
        await clean_up(world)


async def test_damaged_rows_are_passed_over(world):
    if not world.database.file:
        pytest.skip("only SQLite stores anything in any column")
    async with world.database.write() as connection:
        for row in (
            "uptimes VALUES (1, 0, 'x', 'x')",
            f"kept_puzzles VALUES ({HOME}, {MONDAY}, 'x'), ({HOME}, {2**60}, 1e18)",
            f"puzzle_days VALUES ({HOME}, 'x', 1), ({HOME}, {2**60}, 1)",
        ):
            await connection.execute(text(f"INSERT INTO {row}"))
    start(world, at(FRIDAY))
    assert await streaks(world) == (1, 1)


async def test_a_zone_that_jumps_two_days_ahead_closes_nothing_early(world):
    await move_zone(world, HOME, WESTMOST)
    await run_until(world, at(WEDNESDAY, 10.5))
    assert (await world.puzzles.open(AT_HOME)).today == TUESDAY
    await move_zone(world, HOME, EASTMOST)
    visit = await solve(world, ANN)
    assert (visit.today, visit.unfinished, visit.record.streak) == (THURSDAY, (TUESDAY, WEDNESDAY), 2)

    await play(world, AT_HOME, right(WEDNESDAY), WEDNESDAY)
    await run_until(world, at(THURSDAY, 11) - 1)
    await clean_up(world)
    await play(world, AT_HOME, right(TUESDAY), TUESDAY)
    assert await streaks(world) == (4, 4)
    world.clock.time += 1
    with refused(PuzzleReason.CLOSED):
        await world.puzzles.open(Caller(BOB, HOME, 1), TUESDAY)


async def test_a_change_of_zone_opens_nothing_in_another_server(world):
    await move_zone(world, HOME, EASTMOST)
    await move_zone(world, HOME, "UTC")
    assert (await world.puzzles.open(AT_HOME)).unfinished == (MONDAY - 1, TUESDAY)
    with refused(PuzzleReason.CLOSED):
        await world.puzzles.open(Caller(ANN, AWAY, 1), TUESDAY)


def test_no_run_of_changes_closes_a_puzzle_sooner_or_keeps_it_after_it_has_closed_everywhere():
    for zones in permutations([WESTMOST, "America/New_York", None, "Asia/Kolkata", EASTMOST], 3):
        for hour in range(0, 24, 2):
            kept = {}
            for step, zone in enumerate(zones):
                now = at(MONDAY, hour + 0.5 + 7 * step)
                times = calendar_at(now, zone, kept).closing_times
                assert all(times[number] >= until for number, until in kept.items() if until > now)
                assert all(now < until <= start_of(number + 2, WESTMOST) for number, until in times.items())
                kept |= times
