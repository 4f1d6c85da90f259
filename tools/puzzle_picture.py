"""Draw the README's picture of a puzzle: `python -m tools.puzzle_picture`."""

from pathlib import Path

from bot.features.puzzles.model.days import daily_seed, make
from bot.features.puzzles.model.puzzle import Line
from bot.features.puzzles.ui.position import position_frame
from bot.locales import ENGLISH, words
from bot.ui.pictures import render

FILE = Path(__file__).resolve().parents[1] / "docs" / "puzzle.png"
# A Monday's, since those have the fewest cards and so the largest.
NUMBER = 7


def main() -> None:
    opening = Line(make(daily_seed(NUMBER)))
    picture = position_frame("", opening, words(ENGLISH), news=None, rows=(), pictures=True).picture
    assert picture
    FILE.write_bytes(render(picture.scene))
    print(f"{FILE}: {picture.alt_text}")


if __name__ == "__main__":
    main()
