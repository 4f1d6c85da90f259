"""The best that can be made of a puzzle, and whether a deal is one."""

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from bot.features.puzzles.model.puzzle import Line, PilesRanOut, Position, Puzzle
from bot.rules.game import OPEN_CARDS

MOST_PERCENT_AT_PAR = 4

Thumb = Callable[[Position], int]


class Best(NamedTuple):
    gain: int
    """Over the rounds that are left."""
    lines: int
    """How many ways there are to gain that."""


class Solver:
    def __init__(self, puzzle: Puzzle) -> None:
        """Raises `PilesRanOut` if any line would."""
        self._puzzle = puzzle
        self._known: dict[Position, Best] = {}
        self.par = self._best(puzzle.start)

    def solution(self) -> Line:
        """Of the lines at par, the one that plays its lower cards first."""
        line = Line(self._puzzle)
        while not line.over:
            onwards = (self._puzzle.follow((*line.ranks, rank)) for rank in line.position.own)
            line = next(each for each in onwards if self._keeps_par(each))
        return line

    def slip(self, line: Line) -> int | None:
        """The round in which that line put par out of reach, if it has."""
        starts = (Line(self._puzzle, line.rounds[:count]) for count in range(1, len(line.rounds) + 1))
        return next((len(start.rounds) for start in starts if not self._keeps_par(start)), None)

    def _keeps_par(self, line: Line) -> bool:
        return line.gain + self._best(line.position).gain == self.par.gain

    def _best(self, position: Position) -> Best:
        if position.played == self._puzzle.rounds:
            return Best(0, 1)
        if position not in self._known:
            ways: dict[int, int] = {}
            for rank in position.own:
                played = self._puzzle.play(position, rank)
                gain, lines = self._best(played.after)
                ways[gain + played.gain] = ways.get(gain + played.gain, 0) + lines
            self._known[position] = Best(*max(ways.items()))
        return self._known[position]


@lru_cache(maxsize=32)
def solved(puzzle: Puzzle) -> Solver:
    return Solver(puzzle)


def highest(position: Position) -> int:
    return position.own[-1]


def thrifty(position: Position) -> int:
    theirs = position.rivals[0]
    return min([rank for rank in position.own if rank > theirs] or [rank for rank in position.own if rank != theirs])


def by_thumb(puzzle: Puzzle) -> int:
    """The most that any of the six rules of thumb gains."""
    # Each rule ties on purpose never, always, or when that would win the war.
    goes_to_war: tuple[Callable[[int], bool], ...] = (lambda gain: False, lambda gain: True, lambda gain: gain > 0)
    return max(gain_by(puzzle, thumb, wants) for thumb in (highest, thrifty) for wants in goes_to_war)


def gain_by(puzzle: Puzzle, thumb: Thumb, goes_to_war: Callable[[int], bool]) -> int:
    position, gain = puzzle.start, 0
    for _ in range(puzzle.rounds):
        tie = position.rivals[0]
        ties = tie in position.own and goes_to_war(puzzle.play(position, tie).gain)
        played = puzzle.play(position, tie if ties else thumb(position))
        position, gain = played.after, gain + played.gain
    return gain


def is_puzzle(deal: Puzzle) -> bool:
    try:
        par = Solver(deal).par
    except PilesRanOut:
        return False
    lines: int = OPEN_CARDS**deal.rounds
    return par.gain > 0 and 100 * par.lines <= MOST_PERCENT_AT_PAR * lines and par.gain > by_thumb(deal)
