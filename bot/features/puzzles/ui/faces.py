"""The rivals' faces, each on a square tile. They are laid out from -16 to 16 both ways."""

from PIL import Image

from bot.features.puzzles.model.puzzle import Rival
from bot.ui.pictures.cache import cached_sprite
from bot.ui.pictures.palette import BRASS, INK, PAPER, RED, SKIN, blend, indexed
from bot.ui.pictures.pen import Pen

UNITS = 32
BROWN, ORANGE = blend(BRASS, INK, 0.5), blend(RED, BRASS, 0.5)
SIDES = (-1, 1)


@cached_sprite
def face(rival: Rival, size: int) -> Image.Image:
    pen = Pen((size, size), PAPER if rival is Rival.IN_ORDER else INK, size / UNITS)
    pen.origin = (UNITS / 2, UNITS / 2)
    (draw_bear if rival is Rival.IN_ORDER else draw_fox)(pen)
    return indexed(pen.finish())


def draw_bear(pen: Pen) -> None:
    for side in SIDES:
        pen.dot((9 * side, -8.5), 5, BROWN)
        pen.dot((9 * side, -8.5), 2.5, SKIN)
    pen.dot((0, 2), 12.5, BROWN)
    pen.dot((0, 7), 6, SKIN)
    pen.dot((0, 5), 2.4, INK)
    pen.line(((-2.5, 9), (0, 10), (2.5, 9)), INK)
    for side in SIDES:
        pen.dot((5 * side, -1.5), 2.6, PAPER)
        pen.dot((5 * side, -1.5), 1.6, INK)


def draw_fox(pen: Pen) -> None:
    for side in SIDES:
        pen.polygon(((0, -7), (4 * side, -7), (12 * side, -14.5), (12 * side, -3), (15 * side, 3), (0, 14)), ORANGE)
        pen.polygon(((6.5 * side, -6.5), (10.5 * side, -10.5), (10.5 * side, -4.5)), SKIN)
        pen.polygon(((15 * side, 3), (5 * side, 3.5), (0, 11), (0, 14.5), (4 * side, 13)), PAPER)
        pen.dot((5.5 * side, 0), 1.9, INK)
    pen.dot((0, 11), 2.3, INK)
