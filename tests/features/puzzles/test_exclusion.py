"""An excluded member's puzzles."""

from bot.core import Caller
from tests.features.puzzles.lines import MONDAY, record, solve, turn_to
from tests.harness.world import ANN, AWAY, BOB, HOME


async def points(world, guild=HOME):
    return {row.standing.name: row.standing.puzzle_points for row in (await world.page("daily", guild=guild)).rows}


async def named_by_post(world, number):
    day = await world.puzzles.server_day(HOME, number)
    assert day.solvers == len(day.best)
    return [solve.member.name for solve in day.best]


async def test_an_earlier_solve_leaves_the_board_and_the_daily_post_until_it_is_undone(world):
    turn_to(world, MONDAY)
    await solve(world, ANN)
    await solve(world, BOB, tries=2)
    turn_to(world, MONDAY + 1)

    await world.services.servers.exclude(HOME, ANN.id)
    assert (await points(world), await named_by_post(world, MONDAY + 1)) == ({"Bob": 3}, ["Bob"])

    await world.services.servers.lift_exclusion(HOME, ANN.id)
    assert (await points(world), await named_by_post(world, MONDAY + 1)) == ({"Ann": 4, "Bob": 3}, ["Ann", "Bob"])


async def test_a_solve_while_excluded_never_counts_there_but_does_elsewhere_and_for_their_own_streak(world):
    turn_to(world, MONDAY)
    await world.services.servers.exclude(HOME, ANN.id)
    await world.puzzles.open(Caller(ANN, AWAY, 1))
    await solve(world, ANN)

    await world.services.servers.lift_exclusion(HOME, ANN.id)
    await world.puzzles.open(Caller(ANN, HOME, 1))
    turn_to(world, MONDAY + 1)

    assert (await points(world), await named_by_post(world, MONDAY + 1)) == ({}, [])
    assert (await world.puzzles.server_day(HOME, MONDAY + 1)).streak == 0
    assert (await points(world, AWAY), (await record(world)).streak) == ({"Ann": 4}, 1)
