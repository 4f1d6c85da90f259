"""Lines through a day's puzzle, and playing them through the service."""

from functools import cache

from bot.core import Caller
from bot.features.puzzles.model.daily_post import DailyPost
from bot.features.puzzles.model.days import daily_seed, make, noon_of
from bot.features.puzzles.model.puzzle import Line
from bot.features.puzzles.model.solver import solved
from tests.harness.world import ANN, HOME

MONDAY, SUNDAY = 7, 13


@cache
def puzzle_of(number):
    return make(daily_seed(number))


def right(number):
    return solved(puzzle_of(number)).solution().ranks


def wrong(number):
    """Always the highest card, which is a rule of thumb and so never reaches par."""
    line = Line(puzzle_of(number))
    while not line.over:
        line = line.puzzle.follow((*line.ranks, line.position.own[-1]))
    return line.ranks


def cards_for(number, tries):
    """Those that solve it at that try. With None, all four tries fail."""
    return wrong(number) * 4 if tries is None else wrong(number) * (tries - 1) + right(number)


def turn_to(world, number):
    world.clock.time = noon_of(number)


async def move_zone(world, guild, zone):
    """As a manager does."""
    changes = {"minute": 0, "zone": zone, "enabled": False}
    await world.services.schedules.configure(DailyPost, Caller(ANN, guild, 1), changes, lambda *_: None)


async def record(world, member=ANN, reader=ANN, guild=HOME):
    """As that member's profile shows it to the reader."""
    return await world.puzzles.record_on(await world.services.boards.profile(guild, member, reader), guild)


async def play(world, caller, ranks, number=None):
    puzzles = world.puzzles
    visit = await puzzles.open(caller, number)
    for rank in ranks:
        visit = await puzzles.choose(caller, visit.progress.number, len(visit.progress.choices), rank)
    return visit


async def solve(world, member, tries=1, guild=HOME):
    """Today's, in that server."""
    caller = Caller(member, guild, 1)
    visit = await world.puzzles.open(caller)
    return await play(world, caller, cards_for(visit.today, tries)[len(visit.progress.choices) :])
