"""One store for everything drawn ahead of time, bounded in bytes."""

from collections import OrderedDict
from collections.abc import Callable, Hashable
from functools import wraps
from threading import Lock
from typing import ParamSpec

from PIL.Image import Image

P = ParamSpec("P")

BUDGET_BYTES = 20_000_000
# What an entry costs beside its pixels: the key, Python's objects and Pillow's row pointers.
OVERHEAD_BYTES = 1_200


class SpriteCache:
    """Remembers the images that functions return, and forgets the least recently used.

    The images are shared between callers and threads, so nobody may draw on one.
    """

    def __init__(self, budget_bytes: int) -> None:
        self.budget_bytes = budget_bytes
        self.held_bytes = 0
        self._sprites: OrderedDict[Hashable, Image] = OrderedDict()
        self._lock = Lock()

    def keep(self, draw: Callable[P, Image]) -> Callable[P, Image]:
        @wraps(draw)
        def cached(*args: P.args, **kwargs: P.kwargs) -> Image:
            key = (draw, args, *kwargs.items())
            with self._lock:
                if (sprite := self._sprites.get(key)) is not None:
                    self._sprites.move_to_end(key)
                    return sprite
            # Drawn outside the lock, so that a worker thread never holds up the event loop.
            sprite = draw(*args, **kwargs)
            self._store(key, sprite)
            return sprite

        return cached

    def _store(self, key: Hashable, sprite: Image) -> None:
        with self._lock:
            if key not in self._sprites:
                self._sprites[key] = sprite
                self.held_bytes += weigh(sprite)
            while self.held_bytes > self.budget_bytes:
                _, oldest = self._sprites.popitem(last=False)
                self.held_bytes -= weigh(oldest)


def weigh(sprite: Image) -> int:
    # Pillow pads every pixel of several bands to four bytes.
    pixel_bytes = 1 if len(sprite.getbands()) == 1 else 4
    return sprite.width * sprite.height * pixel_bytes + OVERHEAD_BYTES


SPRITES = SpriteCache(BUDGET_BYTES)
