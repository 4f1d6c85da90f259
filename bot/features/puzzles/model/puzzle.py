"""A puzzle, and one round of it.

No line of a puzzle reaches a won pile, so both piles are used at the same rate and a position is little more than a
column. That is what the picture shows, and it is many times quicker to search than a `Game`. A test plays every line of
some puzzles both ways.
"""

from collections.abc import Iterable
from enum import StrEnum
from typing import NamedTuple

from bot.rules.game import OPEN_CARDS

SIZES = (4, 5, 6, 7)
"""In rounds."""
SPARE_CARDS = 6
"""A pile has this many more cards than its puzzle has rounds."""

Ranks = tuple[int, ...]


class Rival(StrEnum):
    IN_ORDER = "in-order"
    """Plays whichever of its open cards came first in its pile."""
    ANSWERING = "answering"
    """Sees the solver's card, and plays its lowest that beats it, or else the same rank, or else its lowest."""


class PilesRanOut(Exception):
    """A line would draw from a won pile, so the deal is no puzzle."""


class Position(NamedTuple):
    played: int
    """Rounds."""
    own: Ranks
    """The solver's open cards, lowest first."""
    rivals: Ranks
    """The rival's: in the order of play, or for the answering rival, lowest first."""
    column: int
    """Where the rest of both piles begins."""


class PuzzleRound(NamedTuple):
    own: int
    rivals: int
    battles: tuple[int, ...]
    """The column that each battle turned up."""
    gain: int
    """Cards won, or below 0, lost."""
    after: Position


class Puzzle(NamedTuple):
    """Both piles, top card first, and who plays the second."""

    own: Ranks
    rivals: Ranks
    rival: Rival

    @property
    def rounds(self) -> int:
        return len(self.own) - SPARE_CARDS

    @property
    def start(self) -> Position:
        return Position(0, tuple(sorted(self.own[:OPEN_CARDS])), self._arranged(self.rivals[:OPEN_CARDS]), OPEN_CARDS)

    def _arranged(self, rivals: Ranks) -> Ranks:
        return rivals if self.rival is Rival.IN_ORDER else tuple(sorted(rivals))

    def reply(self, rivals: Ranks, rank: int) -> int:
        """Which of its open cards the rival plays against `rank`."""
        if self.rival is Rival.IN_ORDER:
            return rivals[0]
        return next((each for each in rivals if each > rank), rank if rank in rivals else rivals[0])

    def battles(self, column: int) -> tuple[int, ...]:
        """The columns that a war would turn up from here on. Each comes after one that is laid face down."""
        for last in range(column + 1, len(self.own), 2):
            if self.own[last] != self.rivals[last]:
                return tuple(range(column + 1, last + 1, 2))
        raise PilesRanOut

    def play(self, position: Position, rank: int) -> PuzzleRound:
        played, own, rivals, column = position
        theirs = self.reply(rivals, rank)
        if rank == theirs:
            battles = self.battles(column)
            last = battles[-1]
            column, gain = last + 1, (1 + 2 * len(battles)) * (1 if self.own[last] > self.rivals[last] else -1)
        else:
            battles, gain = (), 1 if rank > theirs else -1
        own, rivals = without(own, rank), without(rivals, theirs)
        if played + 1 < self.rounds:
            if column == len(self.own):
                raise PilesRanOut
            own, rivals = tuple(sorted((*own, self.own[column]))), self._arranged((*rivals, self.rivals[column]))
            column += 1
        return PuzzleRound(rank, theirs, battles, gain, Position(played + 1, own, rivals, column))

    def options(self, position: Position) -> list[PuzzleRound]:
        """The round that each of the solver's open cards would make, lowest card first."""
        return [self.play(position, rank) for rank in position.own]

    def follow(self, ranks: Iterable[int]) -> "Line":
        """Raises `ValueError` for a card that is not open, or one too many."""
        line = Line(self)
        for rank in ranks:
            if line.over or rank not in line.position.own:
                raise ValueError(f"round {len(line.rounds) + 1} has no such card to play")
            line = Line(self, (*line.rounds, self.play(line.position, rank)))
        return line


class Line(NamedTuple):
    """The rounds of one try, so far."""

    puzzle: Puzzle
    rounds: tuple[PuzzleRound, ...] = ()

    @property
    def position(self) -> Position:
        return self.rounds[-1].after if self.rounds else self.puzzle.start

    @property
    def ranks(self) -> Ranks:
        return tuple(each.own for each in self.rounds)

    @property
    def gain(self) -> int:
        return sum(each.gain for each in self.rounds)

    @property
    def over(self) -> bool:
        return len(self.rounds) == self.puzzle.rounds


def without(ranks: Ranks, rank: int) -> Ranks:
    at = ranks.index(rank)
    return ranks[:at] + ranks[at + 1 :]


def write_ranks(ranks: Iterable[int]) -> str:
    """One hexadecimal digit each, as they are stored and as buttons carry them."""
    return "".join(f"{rank:x}" for rank in ranks)


def read_ranks(digits: str) -> Ranks:
    return tuple(int(digit, 16) for digit in digits)
