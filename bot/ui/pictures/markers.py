"""What tells a recap's lines apart: a colour and a shape, by finishing position, so the winner is gold."""

from PIL import Image

from bot.ui.pictures.cache import cached_sprite
from bot.ui.pictures.palette import GOLD, PANEL, Colour
from bot.ui.pictures.pen import Pen
from bot.ui.pictures.shapes import CROSS, DIAMOND, HEART, PLUS, STAR, Point, Shape, box, disc, turned
from bot.ui.pictures.stamps import stamp

TRIANGLE = ((0, -1), (1, 0.75), (-1, 0.75))
HOURGLASS = ((-0.8, -0.85), (0.8, -0.85), (0.15, 0), (0.8, 0.85), (-0.8, 0.85), (-0.15, 0))
MARKERS: tuple[tuple[Colour, Shape], ...] = (
    (GOLD, (disc(0, 0, 0.85),)),
    ((104, 196, 255), (box(-0.75, -0.75, 0.75, 0.75),)),
    ((255, 140, 190), (TRIANGLE,)),
    ((246, 246, 240), (DIAMOND,)),
    ((160, 232, 96), STAR),
    ((255, 146, 72), (turned(TRIANGLE, 180),)),
    ((190, 160, 255), PLUS),
    ((72, 228, 204), CROSS),
    ((255, 104, 104), (HEART,)),
    ((204, 188, 148), (HOURGLASS,)),
)
RIM = 3


def line_colour(position: int) -> Colour:
    return MARKERS[position][0]


def paste_marker(canvas: Image.Image, position: int, centre: Point, size: int) -> None:
    # A rim of the background lifts the marker off the lines beneath it.
    stamp(canvas, marker_mask(position, size + 2 * RIM), centre, PANEL)
    stamp(canvas, marker_mask(position, size), centre, line_colour(position))


@cached_sprite
def marker_mask(position: int, size: int) -> Image.Image:
    pen = Pen((size, size))
    pen.shape(MARKERS[position][1], (size / 2, size / 2), size / 2, 255)
    return pen.finish()
