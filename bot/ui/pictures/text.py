"""Writing on a table picture. Text is pasted from cached pieces, already inked."""

import re
from typing import NamedTuple

from PIL import Image

from bot.ui.pictures.cache import cached_sprite
from bot.ui.pictures.fonts import ELLIPSIS, fit, typeset
from bot.ui.pictures.palette import Colour, inked

# Numbers go two digits at a time, so a hundred or so sprites serve every round and count of every table.
PIECE = re.compile(r"[0-9]{1,2}%?|[^0-9]+")
DIGITS_AS_ZEROS = str.maketrans("123456789", "0" * 9)

LEFT, CENTRE, RIGHT = 0.0, 0.5, 1.0


class Style(NamedTuple):
    size: int
    ground: Colour
    ink: Colour
    heavy: bool = True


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
    fitted, size = fit(pattern, style.size, style.heavy, room)
    if fitted != pattern:
        text = text[: len(fitted) - 1] + ELLIPSIS
    if size != style.size:
        style = style._replace(size=size)
    pieces = [piece_sprite(piece, style) for piece in PIECE.findall(text)]
    return Lettering(pieces, sum(piece.width for piece in pieces))


@cached_sprite
def piece_sprite(text: str, style: Style) -> Image.Image:
    return inked(typeset(text, style.size, style.heavy), style.ground, style.ink)
