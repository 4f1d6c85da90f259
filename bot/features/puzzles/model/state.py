"""A member's tries at a day's puzzle, and what a server sees of it."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from bot.core import Member
from bot.features.puzzles.model.days import Edition
from bot.features.puzzles.model.puzzle import Line, Puzzle, Ranks
from bot.features.puzzles.model.refusal import PuzzleReason, PuzzleRefusal
from bot.features.puzzles.model.solver import solved

TRIES = 4


class Result(NamedTuple):
    """Of a puzzle with a card played."""

    tries: int
    """Those played to their end."""
    solved: bool

    @property
    def over(self) -> bool:
        return self.solved or self.tries == TRIES

    @property
    def points(self) -> int:
        return TRIES + 1 - self.tries if self.solved else 0


@dataclass(frozen=True, slots=True)
class Progress:
    number: int
    edition: Edition
    puzzle: Puzzle
    tries: tuple[Line, ...] = ()
    """Those with a card played. Only the last can be unfinished."""

    @property
    def choices(self) -> Ranks:
        return tuple(rank for line in self.tries for rank in line.ranks)

    @property
    def ended(self) -> tuple[Line, ...]:
        return tuple(line for line in self.tries if line.over)

    @property
    def current(self) -> Line:
        """The try that the next card would belong to."""
        return self.tries[-1] if self.tries and not self.tries[-1].over else Line(self.puzzle)

    @property
    def result(self) -> Result:
        ended = self.ended
        return Result(len(ended), bool(ended) and ended[-1].gain == solved(self.puzzle).par.gain)

    def after(self, rank: int) -> "Progress":
        if self.result.over or rank not in self.current.position.own:
            raise PuzzleRefusal(PuzzleReason.NO_SUCH_CARD)
        return replace(self, tries=(*self.ended, self.puzzle.follow((*self.current.ranks, rank))))


def resume(number: int, edition: Edition, puzzle: Puzzle, choices: Ranks) -> Progress:
    """Raises `ValueError` for choices that nobody could have made."""
    starts = range(0, len(choices), puzzle.rounds)
    if len(starts) > TRIES:
        raise ValueError("it has too many tries")
    return Progress(number, edition, puzzle, tuple(puzzle.follow(choices[at : at + puzzle.rounds]) for at in starts))


class Solve(NamedTuple):
    member: Member
    tries: int


class ServerDay(NamedTuple):
    """What a server's post for one puzzle tells of the days before it."""

    best: tuple[Solve, ...]
    """Of the day before: the fewest tries first, and then the earliest."""
    solvers: int
    """Everyone who solved that one."""
    streak: int
    """As a member's, of the puzzles that anybody solved there."""
    last_played: int | None
    """The latest puzzle that anybody opened there."""
    at_stake: int | None = None
    """An earlier puzzle that somebody must still solve, to keep the streak."""
