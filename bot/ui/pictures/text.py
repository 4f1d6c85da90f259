"""Writing on a table picture. Text is pasted from cached pieces, already inked."""

import re
from functools import lru_cache
from typing import NamedTuple

from isal import isal_zlib
from PIL import Image

from bot.ui.pictures.cache import cached_sprite
from bot.ui.pictures.fonts import CACHED_TEXTS, ELLIPSIS, fit, fit_words, length, typeset
from bot.ui.pictures.palette import RAMP_STEPS, RAMP_TABLES, Colour, inked

# Numbers go two digits at a time, so a hundred or so sprites serve every round and pot of every table.
PIECE = re.compile(r"[0-9]{1,2}|[^0-9]+")
DIGITS_AS_ZEROS = str.maketrans("123456789", "0" * 9)

# Each coverage as that of the nearest shade in a ramp.
NEAREST_SHADE = bytes(round(coverage / 255 * RAMP_STEPS) * 255 // RAMP_STEPS for coverage in range(256))

LEFT, CENTRE, RIGHT = 0.0, 0.5, 1.0


class Style(NamedTuple):
    size: int
    ground: Colour
    ink: Colour


class Lettering(NamedTuple):
    pieces: list[Image.Image]
    width: int

    def paste(self, canvas: Image.Image, x: int, middle: int, align: float = LEFT) -> None:
        x -= round(self.width * align)
        for piece in self.pieces:
            canvas.paste(piece, (x, middle - piece.height // 2))
            x += piece.width


def lettering(text: str, style: Style, room: int) -> Lettering:
    """`text` on its ground, fitted to `room` pixels."""
    # Roboto's digits are all one width, so one measurement serves every number of that length.
    pattern = text.translate(DIGITS_AS_ZEROS)
    fitted, size, narrowed = fit_words(pattern, style.size, room)
    if fitted != pattern:
        text = text[: len(fitted) - 1] + ELLIPSIS
    if size != style.size:
        style = style._replace(size=size)
    pieces = [piece_sprite(piece, style, narrowed) for piece in PIECE.findall(text)]
    return Lettering(pieces, sum(piece.width for piece in pieces))


def share_of(room: int, text: str, beside: str) -> int:
    """How much of a line `text` may take, so that a long translation shrinks both texts alike."""
    own, other = (length(each.translate(DIGITS_AS_ZEROS)) for each in (text, beside))
    return int(room * own / (own + other))


@cached_sprite
def piece_sprite(text: str, style: Style, narrowed: float = 1) -> Image.Image:
    return inked(typeset(text, style.size, narrowed), style.ground, style.ink)


@cached_sprite
def numeral(number: int, style: Style, room: int) -> Image.Image:
    """A number without the space for accents and tails, which would cover whatever is just above and below."""
    mask = typeset(*fit(str(number), style.size, room))
    return inked(mask.crop(mask.getbbox()), style.ground, style.ink)


def name_sprite(name: str, style: Style, room: int) -> Image.Image:
    """Inked afresh for every frame: as sprites, the names at a thousand tables would overflow the cache."""
    size, packed = packed_name(name, style.size, room)
    return Image.frombytes("L", size, isal_zlib.decompress(packed).translate(RAMP_TABLES[style.ground, style.ink]))


@lru_cache(maxsize=CACHED_TEXTS)
def packed_name(name: str, size: int, room: int) -> tuple[tuple[int, int], bytes]:
    """A name's mask, in about a kilobyte that serves for every ink."""
    mask = typeset(*fit(name, size, room))
    return mask.size, isal_zlib.compress(mask.tobytes().translate(NEAREST_SHADE))
