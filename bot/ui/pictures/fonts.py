"""Measuring and setting type.

FreeType takes most of a millisecond over a name, so lines are put together from cached glyphs.
"""

from bisect import bisect_right
from functools import lru_cache
from itertools import accumulate, zip_longest
from math import ceil

import font_roboto
from PIL import Image, ImageDraw, ImageFont

from bot.ui.pictures.cache import cached_sprite

# Enough for the names and labels of 300 full tables.
REMEMBERED_TEXTS = 4096
MEASURING_SIZE = 512
ELLIPSIS = "…"
# As fractions of the type size. A line has room for accents above and tails below.
LINE_HEIGHT = 1.2
BASELINE = 0.95
SMALLEST_SHRINK = 0.76
# Pixels by which a glyph such as "j" may reach into its neighbours' space.
OVERHANG = 3
# Glyphs are drawn large and reduced, because hinting at their own size shifts them and spaces words unevenly.
GLYPH_SCALE = 2


@lru_cache(maxsize=48)
def font(size: int, heavy: bool) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(font_roboto.font_files["RobotoBold" if heavy else "RobotoMedium"], size)


@lru_cache(maxsize=REMEMBERED_TEXTS)
def advance(character: str, following: str, heavy: bool) -> float:
    """From the start of `character` to the start of the next, kerning included, at a type size of 1."""
    if not following:
        return font(MEASURING_SIZE, heavy).getlength(character) / MEASURING_SIZE
    # A pair such as "fi" would be measured as a ligature, but is drawn as two letters.
    if character == "f":
        return advance(character, "", heavy)
    pair = font(MEASURING_SIZE, heavy).getlength(character + following) / MEASURING_SIZE
    return pair - advance(following, "", heavy)


def offsets(text: str, heavy: bool) -> list[float]:
    """Where each character starts, then where the text ends, at a type size of 1."""
    pairs = zip_longest(text, text[1:], fillvalue="")
    return list(accumulate((advance(*pair, heavy) for pair in pairs), initial=0.0))


@lru_cache(maxsize=REMEMBERED_TEXTS)
def fit(text: str, size: int, heavy: bool, room: int) -> tuple[str, int]:
    """The text and size to use within `room` pixels: shrunk a little, then cut short."""
    starts = offsets(text, heavy)
    if starts[-1] * size <= room:
        return text, size
    largest, smallest = int(room / starts[-1]), round(size * SMALLEST_SHRINK)
    if largest >= smallest:
        return text, largest
    kept = bisect_right(starts, room / smallest - advance(ELLIPSIS, "", heavy), lo=1) - 1
    return text[:kept].rstrip() + ELLIPSIS, smallest


def typeset(text: str, size: int, heavy: bool) -> Image.Image:
    """A line of text as a greyscale mask."""
    *starts, end = offsets(text, heavy)
    line = Image.new("L", (round(end * size), ceil(size * LINE_HEIGHT)))
    for character, start in zip(text, starts, strict=True):
        line.paste(255, (round(start * size) - OVERHANG, 0), glyph(character, size, heavy))
    return line


@cached_sprite
def glyph(character: str, size: int, heavy: bool) -> Image.Image:
    width = ceil(advance(character, "", heavy) * size) + 2 * OVERHANG
    mask = Image.new("L", (width * GLYPH_SCALE, ceil(size * LINE_HEIGHT) * GLYPH_SCALE))
    baseline = (OVERHANG * GLYPH_SCALE, round(size * BASELINE) * GLYPH_SCALE)
    ImageDraw.Draw(mask).text(baseline, character, 255, font(size * GLYPH_SCALE, heavy), anchor="ls")
    return mask.reduce(GLYPH_SCALE)
