"""The small things on a table: plates, rings and emblems."""

from PIL import Image

from bot.ui.pictures.cache import cached_sprite
from bot.ui.pictures.palette import Colour, inked
from bot.ui.pictures.pen import Pen
from bot.ui.pictures.shapes import CROWN, SWORDS, TROPHY, Shape, box, turned


def card_at(x: float, y: float, degrees: float) -> Shape:
    return (tuple((x + dx, y + dy) for dx, dy in turned(box(-0.5, -0.72, 0.5, 0.72), degrees)),)


# Emblems go by name because a cache key of many points is slow to hash.
# Each is a list of layers, the lowest first.
EMBLEMS: dict[str, tuple[Shape, ...]] = {
    "crown": (CROWN,),
    "swords": (SWORDS,),
    "trophy": (TROPHY,),
    "cards": (card_at(-0.32, 0.08, -22), card_at(0, -0.08, 0), card_at(0.32, 0.1, 22)),
}


@cached_sprite
def emblem(name: str, size: int, ground: Colour, ink: Colour) -> Image.Image:
    return inked(emblem_mask(name, size), ground, ink)


@cached_sprite
def emblem_mask(name: str, size: int) -> Image.Image:
    pen = Pen((size, size), unit=size / 2)
    pen.origin = (1, 1)
    for depth, layer in enumerate(EMBLEMS[name]):
        for polygon in layer:
            pen.polygon(polygon, 255)
            if depth:
                pen.line((*polygon, *polygon[:2]), 0, width=0.13)
    return pen.finish()


@cached_sprite
def plate_outline(size: tuple[int, int], radius: int) -> Image.Image:
    """A mask, for a plate that lies across more than one colour."""
    return plate_mask(size, radius).convert("1", dither=Image.Dither.NONE)


def plate_mask(size: tuple[int, int], radius: int) -> Image.Image:
    pen = Pen(size)
    pen.rounded((0, 0, *size), radius, 255)
    return pen.finish()


@cached_sprite
def ring(size: tuple[int, int], radius: int, thickness: int, ground: Colour, ink: Colour) -> Image.Image:
    pen = Pen(size)
    pen.rounded((0, 0, *size), radius, 255)
    pen.rounded((thickness, thickness, size[0] - thickness, size[1] - thickness), radius - thickness, 0)
    return inked(pen.finish(), ground, ink)
