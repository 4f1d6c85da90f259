"""Streaks: a member's, with the rest of their record, and a server's."""

from collections import Counter
from collections.abc import Mapping, Set
from typing import NamedTuple

from bot.features.puzzles.model.calendar import DAYS_BETWEEN_ZONES, Calendar
from bot.features.puzzles.model.excuses import Excuses
from bot.features.puzzles.model.state import TRIES, Result


class Streak(NamedTuple):
    current: int
    longest: int
    at_stake: int | None
    """A puzzle before today's that must still be solved, or the current streak is cut there when it closes."""


def streak_of(solved: Set[int], failed: Set[int], calendar: Calendar, excuses: Excuses) -> Streak:
    """Counts puzzles solved. A failure ends it, and so does a puzzle that closed unsolved, unless that is excused."""
    run = longest = 0
    at_stake = None
    for number in range(1, calendar.today + DAYS_BETWEEN_ZONES + 1):
        if number in solved:
            run += 1
            longest = max(longest, run)
        elif not run:
            continue
        elif number in failed or (calendar.has_closed(number) and not excuses.may_be_excused(number)):
            run, at_stake = 0, None
        elif number < calendar.today and calendar.is_open(number) and number not in excuses.excused:
            at_stake = at_stake or number
    return Streak(run, longest, at_stake)


class PuzzleStats(NamedTuple):
    streak: int
    best_streak: int
    spread: tuple[int, ...]
    """How many puzzles were solved at each try."""
    failed: int
    at_stake: int | None = None


def record_of(results: Mapping[int, Result], calendar: Calendar, excuses: Excuses) -> PuzzleStats:
    """From a member's results by number."""
    solved = {number for number, result in results.items() if result.solved}
    failed = {number for number, result in results.items() if result.over} - solved
    streak, tries = streak_of(solved, failed, calendar, excuses), Counter(results[number].tries for number in solved)
    spread = tuple(tries[count] for count in range(1, TRIES + 1))
    return PuzzleStats(streak.current, streak.longest, spread, len(failed), streak.at_stake)
