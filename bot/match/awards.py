"""What a feature gives a member for a match or a puzzle. It is shown as a line on the screen that earned it."""

from typing import NamedTuple


class Award:
    """The feature that subclasses this words it, by registering with `bot.ui.awards.award_line`."""

    __slots__ = ()


class SolvedPuzzle(NamedTuple):
    """The plain facts of a daily puzzle that a member has just solved."""

    number: int
    weekday: int
    """From 0 for Monday."""
    tries: int
    first_tries_running: int
    """Their longest streak of puzzles that were solved on the first try."""
