"""Lines through a day's puzzle, and playing them through the service."""

from functools import cache
from unittest.mock import patch

from bot.core import Caller
from bot.features.puzzles.model.daily_post import DailyPost
from bot.features.puzzles.model.days import daily_seed, make, noon_of
from bot.features.puzzles.model.puzzle import Line, Rival
from bot.features.puzzles.model.solver import solved
from tests.harness.world import ANN, HOME

MONDAY, SUNDAY = 7, 13
NEW_WEEK = range(35, 42)
"""The first with both rivals."""
NEW_SUNDAY = NEW_WEEK[-1]
SLOWEST = 3364
"""Of the first ten years, one of the days whose puzzles take longest to make."""


@cache
def puzzle_of(number):
    return make(daily_seed(number))


def right(number):
    return solved(puzzle_of(number)).solution().ranks


def wrong(number):
    return failing(puzzle_of(number))


def failing(puzzle):
    """A rule of thumb, which never reaches par: always the highest card, or against the answering rival, impulse."""
    line = Line(puzzle)
    while not line.over:
        options = puzzle.options(line.position)
        played = options[-1] if puzzle.rival is Rival.IN_ORDER else max(options, key=lambda each: each.gain)
        line = Line(puzzle, (*line.rounds, played))
    return line.ranks


def cards_for(number, tries):
    """Those that solve it at that try. With None, all four tries fail."""
    return wrong(number) * 4 if tries is None else wrong(number) * (tries - 1) + right(number)


def always_slowest():
    """A plant for the real process."""
    patch("bot.features.puzzles.model.calendar.number_at", return_value=SLOWEST).start()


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
        progress = visit.progress
        visit = await puzzles.choose(caller, progress.number, progress.edition, len(progress.choices), rank)
    return visit


async def solve(world, member, tries=1, guild=HOME, number=None):
    """By default today's, in that server."""
    caller = Caller(member, guild, 1)
    progress = (await world.puzzles.open(caller, number)).progress
    return await play(world, caller, cards_for(progress.number, tries)[len(progress.choices) :], number)
