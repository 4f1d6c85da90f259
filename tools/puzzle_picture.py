"""Draw the README's picture of a puzzle: `python -m tools.puzzle_picture`."""

from itertools import count
from pathlib import Path

from bot.features.puzzles.model.days import Kind, make, practice_seed
from bot.features.puzzles.model.puzzle import Line, Rival
from bot.features.puzzles.ui.position import position_frame
from bot.locales import ENGLISH, words
from bot.ui.pictures import render

FILE = Path(__file__).resolve().parents[1] / "docs" / "puzzle.png"
# Four rounds have the fewest cards and so the largest.
KIND = Kind(Rival.ANSWERING, 4)


def main() -> None:
    puzzles = (make(practice_seed(number, KIND)) for number in count())
    with_a_war = next(each for each in puzzles if any(option.battles for option in each.options(each.start)))
    picture = position_frame("", Line(with_a_war), words(ENGLISH), news=None, rows=(), pictures=True).picture
    assert picture
    FILE.write_bytes(render(picture.scene))
    print(f"{FILE}: {picture.alt_text}")


if __name__ == "__main__":
    main()
