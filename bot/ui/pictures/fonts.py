"""The typeface, which names it can draw, and how text is made to fit."""

import unicodedata
from bisect import bisect_right
from functools import lru_cache

import font_roboto
from PIL import ImageFont

from bot.ui.pictures.scenes import Name

# Enough for the names and labels of 300 full tables.
REMEMBERED_TEXTS = 4096
SMALLEST_SHRINK = 0.76
PROBE_SIZE = 16
NEVER_A_LETTER = "\U0010ffff"
# Symbols, modifiers, and code points newer than Python's tables: what emoji are made of.
DECORATION = {"So", "Sk", "Sm", "Cn", "Co"}
# Joiners, direction marks, and accents piled up beyond those that make a letter.
INVISIBLE = {"Cc", "Cf", "Cs", "Mn", "Me"}


@lru_cache(maxsize=64)
def font(size: int, heavy: bool) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(font_roboto.font_files["RobotoBold" if heavy else "RobotoMedium"], size)


@lru_cache(maxsize=REMEMBERED_TEXTS)
def glyph_print(character: str) -> int:
    return hash(bytes(font(PROBE_SIZE, heavy=True).getmask(character)))


def has_glyph(character: str) -> bool:
    # Pillow does not tell which characters a font has, but draws the same box for all that it lacks.
    return glyph_print(character) != glyph_print(NEVER_A_LETTER)


def is_ornament(character: str) -> bool:
    category = unicodedata.category(character)
    return category in INVISIBLE or (category in DECORATION and not has_glyph(character))


@lru_cache(maxsize=REMEMBERED_TEXTS)
def drawable(name: Name) -> str:
    for candidate in (name.display, name.username):
        # NFKC turns the ornate alphabets popular in nicknames into plain letters.
        words = unicodedata.normalize("NFKC", candidate).split()
        text = " ".join("".join(c for c in " ".join(words) if not is_ornament(c)).split())
        if any(map(str.isalnum, text)) and all(map(has_glyph, text)):
            return text
    return name.fallback


@lru_cache(maxsize=REMEMBERED_TEXTS)
def fit(text: str, size: int, heavy: bool, width: int) -> tuple[str, int]:
    """The text and size to use within `width` pixels: shrunk a little, then cut short."""
    length = font(size, heavy).getlength(text)
    if length <= width:
        return text, size
    size = max(int(size * width / length), round(size * SMALLEST_SHRINK))
    face = font(size, heavy)
    if face.getlength(text) <= width:
        return text, size
    kept = bisect_right(range(1, len(text)), width, key=lambda end: face.getlength(text[:end] + "…"))
    return text[:kept].rstrip() + "…", size
