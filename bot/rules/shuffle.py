"""The shuffle: unpredictable without the secret, and repeatable with it."""

import hmac
from collections.abc import Iterator
from itertools import count

from bot.rules.cards import Pile

SECRET_BYTES = 32


def random_bytes(secret: bytes, number: int) -> Iterator[int]:
    for block in count():
        yield from hmac.digest(secret, number.to_bytes(8) + block.to_bytes(8), "sha256")


def shuffled(cards: Pile, secret: bytes, number: int) -> Pile:
    """Shuffle number `number` of a match: Fisher–Yates, for up to 256 cards."""
    pile = list(cards)
    stream = random_bytes(secret, number)
    for size in range(len(pile), 1, -1):
        # Bytes past the last whole multiple of `size` would favour the low positions.
        fair = 256 - 256 % size
        while (byte := next(stream)) >= fair:
            pass
        chosen = byte % size
        pile[size - 1], pile[chosen] = pile[chosen], pile[size - 1]
    return tuple(pile)
