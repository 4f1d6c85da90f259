"""What a puzzle's buttons do. See `bot.ui.controls`."""

from enum import StrEnum


class PuzzleButton(StrEnum):
    # The subject is a puzzle's number.
    OPEN = "puzzle"
    SHARE = "puzzle_share"
    # A puzzle's number, followed by how many cards were played before over all tries, and the rank.
    CARD = "puzzle_card"
    # A puzzle's number, followed by how many rounds to show.
    SOLUTION = "puzzle_solution"
    # A number of rounds.
    PRACTICE_NEW = "practice_new"
    # A seed, followed by the puzzle's rounds, and then the ranks played or how many rounds to show.
    PRACTICE_CARD = "practice_card"
    PRACTICE_SOLUTION = "practice_solution"
    # Nothing: 0.
    TODAY = "daily"
    RULES = "puzzle_rules"
    PRACTICE = "practice"
