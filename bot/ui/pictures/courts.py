"""The figures on the court cards and jokers.

Each is drawn about x = 0, on a card 100 units wide and 140 high, in a robe of its suit's colour.
"""

from bot.rules.cards import JACK, JOKER, KING, QUEEN
from bot.ui.pictures.palette import BRASS, INK, PAPER, RED, SKIN, Colour
from bot.ui.pictures.pen import Pen
from bot.ui.pictures.shapes import DIAMOND, curve, mirrored

HEM = 134
SHOULDERS = mirrored(curve((10, 106), (40, 110), (42, HEM)))
FACE = mirrored(curve((15, 70), (17, 88), (13, 97), (8, 106), (0, 106)))


def draw_face(pen: Pen) -> None:
    pen.polygon(FACE, SKIN, INK)
    for side in (-1, 1):
        pen.dot((6.5 * side, 85), 1.9, INK)
        pen.line(curve((3.5 * side, 81), (7 * side, 79), (10.5 * side, 81)), INK)
    pen.line(((0.5, 86), (-1.5, 92), (1.5, 92)), INK, 0.9)


def draw_king(pen: Pen, robe: Colour, trim: Colour) -> None:
    pen.polygon(SHOULDERS, robe, INK)
    pen.polygon(mirrored(((0, 104), (25, 109), (14, HEM))), BRASS, INK)
    pen.polygon(mirrored(curve((17, 72), (27, 88), (24, 100), (22, 107), (10, 106))), PAPER, INK)
    draw_face(pen)
    beard = curve((0, 95), (12, 96), (16, 87), (21, 112), (0, 127))
    pen.polygon(mirrored(beard), PAPER, INK)
    pen.polygon(mirrored(curve((0, 94), (6, 92), (13, 101), (5, 102), (0, 97))), INK)
    for x in (-6, 0, 6):
        pen.line(((x, 106), (x * 0.6, 118 - abs(x) / 2)), INK, 0.7)
    pen.polygon(mirrored(curve((0, 53), (17, 52), (18, 70))), robe)
    pen.polygon(mirrored(((0, 47), (9, 63), (25, 52), (19, 76))), BRASS, INK)
    pen.line(((-20, 69), (20, 69)), INK, 0.8)
    for point in ((-25, 52), (0, 47), (25, 52)):
        pen.dot(point, 3.4, BRASS, INK)
    pen.shape((DIAMOND,), (0, 62), 5, trim)
    for side in (-1, 1):
        pen.shape((DIAMOND,), (30 * side, 125), 5, PAPER)


def draw_queen(pen: Pen, robe: Colour, trim: Colour) -> None:
    hair = curve((0, 62), (23, 62), (23, 86), (23, 96), (29, 104), (34, 118), (12, 120))
    pen.polygon(mirrored(hair), INK)
    pen.polygon(mirrored(curve((8, 112), (36, 114), (38, HEM))), robe, INK)
    pen.polygon(mirrored(curve((21, 114), (17, 130), (0, 131))), BRASS, INK)
    pen.polygon(mirrored(curve((5, 102), (5, 112), (16, 114), (12, 125), (0, 126))), SKIN, INK)
    pen.shape((DIAMOND,), (0, 119), 4.5, trim)
    draw_face(pen)
    pen.polygon(mirrored((*curve((0, 72), (8, 79), (17, 81)), (17, 67), (0, 65))), INK)
    pen.polygon(mirrored(curve((0, 97), (2, 95), (5, 98), (3, 101), (0, 101))), RED)
    tiara = ((0, 50), (5, 61), (11, 54), (13, 63), (21, 58), (16, 71), (0, 68))
    pen.polygon(mirrored(tiara), BRASS, INK)
    for point in ((-21, 57), (-11, 53), (0, 48), (11, 53), (21, 57)):
        pen.dot(point, 2.6, robe)
    for side in (-1, 1):
        pen.dot((17 * side, 96), 2.5, BRASS)


def draw_jack(pen: Pen, robe: Colour, trim: Colour) -> None:
    pen.polygon(SHOULDERS, robe, INK)
    pen.polygon(((-29, 113), (-19, 108), (26, HEM), (6, HEM)), BRASS, INK)
    pen.polygon(mirrored(((0, 100), (12, 102), (18, 111), (8, 118), (0, 110))), PAPER, INK)
    pen.polygon(mirrored(curve((18, 72), (21, 86), (24, 96), (21, 102), (10, 100))), BRASS, INK)
    draw_face(pen)
    pen.line(curve((-5, 97), (1, 101), (6, 96)), INK)
    pen.polygon(curve((6, 66), (12, 46), (40, 47), (32, 66), (6, 66)), trim, INK)
    pen.polygon(curve((-18, 74), (-36, 68), (-22, 59), (-4, 50), (14, 59), (26, 66), (18, 74)), robe, INK)
    pen.polygon(((-19, 70), (19, 70), (18, 76), (-18, 76)), INK)
    pen.dot((12, 68), 4, BRASS, INK)


def draw_joker(pen: Pen, robe: Colour, trim: Colour) -> None:
    pen.polygon(SHOULDERS, INK)
    ruff = ((0, 100), (14, 102), (35, 116), (19, 116), (19, 129), (7, 119), (0, 131))
    pen.polygon(mirrored(ruff), BRASS, INK)
    draw_face(pen)
    pen.polygon(curve((-9, 95), (0, 98), (9, 95), (0, 109), (-9, 95)), RED)
    pen.dot((0, 90.5), 3, RED)
    pen.polygon(curve((-10, 72), (-10, 52), (5, 43), (3, 56), (11, 72)), BRASS, INK)
    for side, colour in ((-1, robe), (1, trim)):
        horn = curve((0, 74), (8, 52), (24, 55), (36, 58), (37, 76), (26, 62), (17, 77))
        pen.polygon(tuple((x * side, y) for x, y in horn), colour, INK)
        pen.dot((37 * side, 79), 4.2, BRASS, INK)
    pen.dot((6, 43), 4, robe, INK)
    pen.polygon(mirrored(((0, 71), (18, 73), (17, 78), (0, 76))), BRASS, INK)


FIGURES = {JACK: draw_jack, QUEEN: draw_queen, KING: draw_king, JOKER: draw_joker}
