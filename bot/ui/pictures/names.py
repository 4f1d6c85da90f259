"""Which of a player's names the font can draw."""

import unicodedata
from functools import lru_cache

from bot.ui.pictures.fonts import REMEMBERED_TEXTS, font
from bot.ui.pictures.scenes import Name

PROBE_SIZE = 16
NEVER_A_LETTER = "\U0010ffff"
# Symbols, modifiers, and code points newer than Python's tables: what emoji are made of.
DECORATION = {"So", "Sk", "Sm", "Cn", "Co"}
# Joiners, direction marks, and accents piled up beyond those that make a letter.
INVISIBLE = {"Cc", "Cf", "Cs", "Mn", "Me"}


@lru_cache(maxsize=REMEMBERED_TEXTS)
def glyph_print(character: str) -> int:
    return hash(bytes(font(PROBE_SIZE).getmask(character)))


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
        plain = unicodedata.normalize("NFKC", candidate)
        text = " ".join("".join(c for c in plain if not is_ornament(c)).split())
        # The punctuation left between dropped emoji is nobody's name.
        recognisable = text == candidate or any(map(str.isalnum, text))
        if text and recognisable and all(map(has_glyph, text)):
            return text
    return name.fallback
