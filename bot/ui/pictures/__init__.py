"""Pictures of a match, a cup or a puzzle: a scene goes in, a PNG comes out. Safe to call from any thread."""

import struct
from functools import lru_cache

from isal import isal_zlib
from PIL.Image import Image

from bot.features.cups.ui.pictures.bracket import draw_bracket
from bot.features.puzzles.ui.picture import draw_puzzle
from bot.ui.pictures.recap import draw_recap
from bot.ui.pictures.review import draw_chances, draw_choice
from bot.ui.pictures.scenes import BracketScene, ChanceScene, ChoiceScene, PuzzleScene, RecapScene, Scene, TableScene
from bot.ui.pictures.table import draw_table, warm_up

__all__ = ["render", "warm_up"]
SIGNATURE = b"\x89PNG\r\n\x1a\n"
COLOUR_TYPES = {"RGB": 2, "P": 3}
# Level 3 takes six times as long, and saves under 1%.
COMPRESS_LEVEL = 2


def render(scene: Scene) -> bytes:
    match scene:
        case TableScene():
            return encode(draw_table(scene))
        case RecapScene():
            return encode(draw_recap(scene))
        case BracketScene():
            return encode(draw_bracket(scene))
        case ChanceScene():
            return encode(draw_chances(scene))
        case ChoiceScene():
            return encode(draw_choice(scene))
        case PuzzleScene():
            return render_puzzle(scene)


@lru_cache(maxsize=128)
def render_puzzle(scene: PuzzleScene) -> bytes:
    """Everyone plays the same puzzle, so most positions have been drawn before."""
    return encode(draw_puzzle(scene))


def encode(picture: Image) -> bytes:
    """As a PNG. For flat colours, one pass of ISA-L over unfiltered rows is far quicker than Pillow's encoder."""
    # Each row starts with its filter, 0 for none. A stride one byte too long ends every row with a 0 for the next.
    stride = picture.width * len(picture.getbands()) + 1
    rows = memoryview(picture.tobytes("raw", picture.mode, stride))[:-1]
    deflate = isal_zlib.compressobj(COMPRESS_LEVEL)
    compressed = deflate.compress(b"\0") + deflate.compress(rows) + deflate.flush()
    palette = picture.getpalette()
    return b"".join(
        (
            SIGNATURE,
            chunk(b"IHDR", struct.pack(">IIBBxxx", *picture.size, 8, COLOUR_TYPES[picture.mode])),
            chunk(b"PLTE", bytes(palette)) if palette else b"",
            chunk(b"IDAT", compressed),
            chunk(b"IEND", b""),
        )
    )


def chunk(kind: bytes, data: bytes) -> bytes:
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", isal_zlib.crc32(data, isal_zlib.crc32(kind)))
