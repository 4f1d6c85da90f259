"""Writing a PNG. For flat colours, one pass of zlib over unfiltered rows is quicker than Pillow's encoder."""

import struct
import zlib

from PIL.Image import Image

SIGNATURE = b"\x89PNG\r\n\x1a\n"
COLOUR_TYPES = {"RGB": 2, "P": 3}
# As quick as level 1 and smaller. Higher levels save a few kilobytes for several times the CPU.
COMPRESS_LEVEL = 2
# Below zlib's default: its hash table is swept after every 32 KB, and a small one finds as much here.
MEMORY_LEVEL = 6


def encode(picture: Image) -> bytes:
    # Each row starts with its filter, 0 for none. A stride one byte too long ends every row with a 0 for the next.
    stride = picture.width * len(picture.getbands()) + 1
    rows = b"\0" + picture.tobytes("raw", picture.mode, stride)[:-1]
    compressor = zlib.compressobj(COMPRESS_LEVEL, memLevel=MEMORY_LEVEL)
    palette = picture.getpalette()
    return b"".join(
        (
            SIGNATURE,
            chunk(b"IHDR", struct.pack(">IIBBxxx", *picture.size, 8, COLOUR_TYPES[picture.mode])),
            chunk(b"PLTE", bytes(palette)) if palette else b"",
            chunk(b"IDAT", compressor.compress(rows) + compressor.flush()),
            chunk(b"IEND", b""),
        )
    )


def chunk(kind: bytes, data: bytes) -> bytes:
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))
