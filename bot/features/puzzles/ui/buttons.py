"""What a puzzle's buttons do. See `bot.ui.controls`."""

from enum import StrEnum


class PuzzleButton(StrEnum):
    # The subject is a puzzle's number.
    OPEN = "puzzle"
    SHARE = "puzzle_share"
    # A puzzle's number, followed by how many cards were played before over all tries, the rank, and the edition
    # unless it is the first.
    CARD = "puzzle_card"
    # A puzzle's number, followed by how many rounds to show.
    SOLUTION = "puzzle_solution"
    # Practice. Each id ends with the rival, unless that is the in-order one.
    # A number of rounds.
    PRACTICE_NEW = "practice_new"
    # A seed, followed by the puzzle's rounds and the ranks played.
    PRACTICE_CARD = "practice_card"
    # A seed, followed by the puzzle's rounds, how many rounds to show, and perhaps the ranks of the member's try.
    PRACTICE_SOLUTION = "practice_solution"
    # Nothing: 0.
    PRACTICE = "practice"
