"""Pictures: a scene goes in, a PNG comes out. Safe to call from any thread."""

import struct
from functools import singledispatch

from isal import isal_zlib
from PIL.Image import Image

from bot.ui.pictures.recap import draw_recap
from bot.ui.pictures.review import draw_chances, draw_choice
from bot.ui.pictures.scenes import ChanceScene, ChoiceScene, RecapScene, Scene, TableScene
from bot.ui.pictures.table import draw_table, warm_up

__all__ = ["encode", "render", "warm_up"]
SIGNATURE = b"\x89PNG\r\n\x1a\n"
COLOUR_TYPES = {"RGB": 2, "P": 3}
# Level 3 takes six times as long, and saves under 1%.
COMPRESS_LEVEL = 2


@singledispatch
def render(scene: Scene) -> bytes:
    raise TypeError(f"nothing draws a {type(scene).__name__}")


render.register(TableScene, lambda scene: encode(draw_table(scene)))
render.register(RecapScene, lambda scene: encode(draw_recap(scene)))
render.register(ChanceScene, lambda scene: encode(draw_chances(scene)))
render.register(ChoiceScene, lambda scene: encode(draw_choice(scene)))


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
