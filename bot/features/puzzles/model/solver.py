"""The best that can be made of a puzzle, and whether a deal is one."""

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from bot.features.puzzles.model.puzzle import Line, PilesRanOut, Position, Puzzle, PuzzleRound, Rival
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

    def slip(self, line: Line) -> PuzzleRound | None:
        """The round in which that line put par out of reach, if it has."""
        starts = (Line(self._puzzle, line.rounds[:count]) for count in range(1, len(line.rounds) + 1))
        return next((start.rounds[-1] for start in starts if not self._keeps_par(start)), None)

    def has_twist(self) -> bool:
        """Whether the first war that can be won is a decoy, or par takes losing a war."""
        by_first_war = self.by_first_war()
        return (by_first_war is not None and by_first_war < self.par.gain) or self._must_lose_a_war(self._puzzle.start)

    def by_first_war(self) -> int | None:
        """The most gained by the lines that win their first war soonest. None if no line wins its first war."""
        at_peace = {(0, self._puzzle.start)}
        for _ in range(self._puzzle.rounds):
            onwards = [(gain + each.gain, each) for gain, at in at_peace for each in self._puzzle.options(at)]
            if won := [gain + self._best(each.after).gain for gain, each in onwards if each.battles and each.gain > 0]:
                return max(won)
            at_peace = {(gain, each.after) for gain, each in onwards if not each.battles}
        return None

    def _must_lose_a_war(self, position: Position) -> bool:
        """Whether every best line from here does."""
        if position.played == self._puzzle.rounds:
            return False
        return all(
            (each.battles and each.gain < 0) or self._must_lose_a_war(each.after)
            for each in self._puzzle.options(position)
            if each.gain + self._best(each.after).gain == self._best(position).gain
        )

    def _keeps_par(self, line: Line) -> bool:
        return line.gain + self._best(line.position).gain == self.par.gain

    def _best(self, position: Position) -> Best:
        if position.played == self._puzzle.rounds:
            return Best(0, 1)
        if position not in self._known:
            ways: dict[int, int] = {}
            for played in self._puzzle.options(position):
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
    """The most that any of the six rules of thumb gains against the in-order rival."""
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


def by_impulse(puzzle: Puzzle) -> int:
    """The rule of thumb against the answering rival: in each round, the lowest of the cards that gain most in it."""
    position, gain = puzzle.start, 0
    for _ in range(puzzle.rounds):
        played = max(puzzle.options(position), key=lambda each: each.gain)
        position, gain = played.after, gain + played.gain
    return gain


def is_puzzle(deal: Puzzle, *, needs_twist: bool = False) -> bool:
    try:
        solver = Solver(deal)
    except PilesRanOut:
        return False
    par, by_rule = solver.par, by_thumb if deal.rival is Rival.IN_ORDER else by_impulse
    hard = par.gain > 0 and 100 * par.lines <= MOST_PERCENT_AT_PAR * OPEN_CARDS**deal.rounds
    return hard and par.gain > by_rule(deal) and (not needs_twist or solver.has_twist())
