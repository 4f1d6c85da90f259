"""One LRU cache for all sprites, bounded in bytes."""

from collections.abc import Callable
from functools import partial
from threading import Lock
from typing import ParamSpec

from cachetools import LRUCache, cached
from cachetools.keys import hashkey
from PIL.Image import Image

P = ParamSpec("P")

BUDGET_BYTES = 20_000_000
# What an entry costs beside its pixels: the key, Python's objects and Pillow's row pointers.
OVERHEAD_BYTES = 1_200


def weigh(image: Image) -> int:
    # Pillow pads every pixel of several bands to four bytes.
    pixel_bytes = 1 if len(image.getbands()) == 1 else 4
    return image.width * image.height * pixel_bytes + OVERHEAD_BYTES


SPRITES: LRUCache[object, Image] = LRUCache(BUDGET_BYTES, getsizeof=weigh)
LOCK = Lock()


def cached_sprite(draw: Callable[P, Image]) -> Callable[P, Image]:
    """Cache the images that a function returns. Callers and threads share them, so nobody may draw on one."""
    return cached(SPRITES, key=partial(hashkey, draw), lock=LOCK)(draw)
