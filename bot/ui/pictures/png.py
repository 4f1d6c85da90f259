"""Writing a PNG. For flat colours, one pass of zlib-ng over unfiltered rows is quicker than Pillow's encoder."""

import struct

from PIL.Image import Image
from zlib_ng import zlib_ng

SIGNATURE = b"\x89PNG\r\n\x1a\n"
COLOUR_TYPES = {"RGB": 2, "P": 3}
# Level 1 is two fifths larger, and level 3 saves a kilobyte for two thirds more CPU.
COMPRESS_LEVEL = 2


def encode(picture: Image) -> bytes:
    # Each row starts with its filter, 0 for none. A stride one byte too long ends every row with a 0 for the next.
    stride = picture.width * len(picture.getbands()) + 1
    rows = b"\0" + picture.tobytes("raw", picture.mode, stride)[:-1]
    palette = picture.getpalette()
    return b"".join(
        (
            SIGNATURE,
            chunk(b"IHDR", struct.pack(">IIBBxxx", *picture.size, 8, COLOUR_TYPES[picture.mode])),
            chunk(b"PLTE", bytes(palette)) if palette else b"",
            chunk(b"IDAT", zlib_ng.compress(rows, COMPRESS_LEVEL)),
            chunk(b"IEND", b""),
        )
    )


def chunk(kind: bytes, data: bytes) -> bytes:
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib_ng.crc32(kind + data))
