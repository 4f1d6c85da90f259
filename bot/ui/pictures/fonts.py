"""Measuring and setting type, and choosing a name that the font can draw.

FreeType takes most of a millisecond over a name, so lines are put together from cached glyphs.
"""

import unicodedata
from bisect import bisect_right
from functools import lru_cache
from itertools import accumulate, zip_longest
from math import ceil

import font_roboto
from PIL import Image, ImageDraw, ImageFont

from bot.ui.pictures.cache import cached_sprite
from bot.ui.pictures.scenes import Name

# Enough for the names at 1,000 tables, each fitted both with the leader's crown and without.
CACHED_TEXTS = 8192
MEASURING_SIZE = 512
ELLIPSIS = "…"
# As fractions of the type size. A line has room for accents above and tails below.
LINE_HEIGHT = 1.2
BASELINE = 0.95
# A phone shows a picture at a third of its size, where type under 10 pixels cannot be read.
SMALLEST_SIZE = 30
# The share of its width down to which bold type can be narrowed and still be read.
NARROWEST = 0.65
# Pixels by which a glyph such as "j" may reach into its neighbours' space.
OVERHANG = 3
# Glyphs are drawn large and reduced, because hinting at their own size shifts them and spaces words unevenly.
GLYPH_SCALE = 2

PROBE_SIZE = 16
NEVER_A_LETTER = "\U0010ffff"
# Symbols, modifiers, and code points newer than Python's tables: what emoji are made of.
DECORATION = {"So", "Sk", "Sm", "Cn", "Co"}
# Joiners, direction marks, and accents piled up beyond those that make a letter.
INVISIBLE = {"Cc", "Cf", "Cs", "Mn", "Me"}


@lru_cache(maxsize=64)
def font(size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(font_roboto.font_files["RobotoBold"], size)


@lru_cache(maxsize=CACHED_TEXTS)
def advance(character: str, following: str) -> float:
    """From the start of `character` to the start of the next, kerning included, at a type size of 1."""
    if not following:
        return font(MEASURING_SIZE).getlength(character) / MEASURING_SIZE
    # A pair such as "fi" would be measured as a ligature, but is drawn as two letters.
    if character == "f":
        return advance(character, "")
    pair = font(MEASURING_SIZE).getlength(character + following) / MEASURING_SIZE
    return pair - advance(following, "")


def offsets(text: str) -> list[float]:
    """Where each character starts, then where the text ends, at a type size of 1."""
    pairs = zip_longest(text, text[1:], fillvalue="")
    return list(accumulate((advance(*pair) for pair in pairs), initial=0.0))


@lru_cache(maxsize=CACHED_TEXTS)
def fit(text: str, size: int, room: int) -> tuple[str, int]:
    """The text and size to use within `room` pixels: shrunk while it stays legible, then cut short."""
    starts = offsets(text)
    if starts[-1] * size <= room:
        return text, size
    if (largest := int(room / starts[-1])) >= SMALLEST_SIZE:
        return text, largest
    kept = bisect_right(starts, room / SMALLEST_SIZE - advance(ELLIPSIS, ""), lo=1) - 1
    return text[:kept].rstrip() + ELLIPSIS, SMALLEST_SIZE


@lru_cache(maxsize=CACHED_TEXTS)
def length(text: str) -> float:
    """At a type size of 1."""
    return offsets(text)[-1]


@lru_cache(maxsize=CACHED_TEXTS)
def fit_words(text: str, size: int, room: int) -> tuple[str, int, float]:
    """Like `fit`, but narrows the type before cutting, since a cut label is useless. Also returns the width factor."""
    if length(text) * SMALLEST_SIZE <= room:
        return *fit(text, size, room), 1
    text, size = fit(text, SMALLEST_SIZE, int(room / NARROWEST))
    return text, size, min(1, room / (length(text) * size))


def typeset(text: str, size: int, narrowed: float = 1) -> Image.Image:
    """A line of text as a greyscale mask."""
    *starts, end = offsets(text)
    line = Image.new("L", (round(end * size), ceil(size * LINE_HEIGHT)))
    for character, start in zip(text, starts, strict=True):
        line.paste(255, (round(start * size) - OVERHANG, 0), glyph(character, size))
    return line if narrowed == 1 else line.resize((max(1, int(line.width * narrowed)), line.height))


@cached_sprite
def glyph(character: str, size: int) -> Image.Image:
    width = ceil(advance(character, "") * size) + 2 * OVERHANG
    mask = Image.new("L", (width * GLYPH_SCALE, ceil(size * LINE_HEIGHT) * GLYPH_SCALE))
    baseline = (OVERHANG * GLYPH_SCALE, round(size * BASELINE) * GLYPH_SCALE)
    ImageDraw.Draw(mask).text(baseline, character, 255, font(size * GLYPH_SCALE), anchor="ls")
    return mask.reduce(GLYPH_SCALE)


@lru_cache(maxsize=CACHED_TEXTS)
def glyph_print(character: str) -> int:
    return hash(bytes(font(PROBE_SIZE).getmask(character)))


def has_glyph(character: str) -> bool:
    # Pillow does not tell which characters a font has, but draws the same box for all that it lacks.
    return glyph_print(character) != glyph_print(NEVER_A_LETTER)


def is_ornament(character: str) -> bool:
    category = unicodedata.category(character)
    return category in INVISIBLE or (category in DECORATION and not has_glyph(character))


@lru_cache(maxsize=CACHED_TEXTS)
def drawable(name: Name) -> str:
    for candidate in (name.display, name.username):
        # NFKC turns the ornate alphabets popular in nicknames into plain letters.
        plain = unicodedata.normalize("NFKC", candidate)
        text = " ".join("".join(c for c in plain if not is_ornament(c)).split())
        # The punctuation left between dropped emoji is nobody's name.
        recognisable = text == candidate or any(map(str.isalnum, text))
        if text and recognisable and all(map(has_glyph, text)):
            return text
    return name.fallback
