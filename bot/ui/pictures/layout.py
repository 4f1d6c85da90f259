"""Where things go on a table. It depends only on the game and the number of seats, so it holds through a match."""

from functools import lru_cache
from math import ceil
from typing import NamedTuple

from bot.ui.pictures.cards import card_height

# Three times the width that a phone shows it at.
WIDTH = 720
GAP = 8
HEADER_HEIGHT = 56
NAME_HEIGHT = 52
PADDING = 8


class Tile(NamedTuple):
    """A seat's measures. The name runs along the top, and below it the cards lie beside a column for the count."""

    width: int
    card_width: int
    count_width: int
    count_size: int
    name_size: int

    @property
    def height(self) -> int:
        return NAME_HEIGHT + card_height(self.card_width) + PADDING + 2

    @property
    def cards_room(self) -> int:
        return self.width - self.count_width - 2 * PADDING


LARGE = Tile(348, card_width=128, count_width=116, count_size=84, name_size=40)
WIDE = Tile(348, card_width=80, count_width=140, count_size=56, name_size=36)
MEDIUM = Tile(229, card_width=96, count_width=76, count_size=60, name_size=36)
NARROW = Tile(170, card_width=80, count_width=72, count_size=52, name_size=32)
TILES = {2: LARGE, 3: MEDIUM, 4: WIDE, 5: MEDIUM, 6: MEDIUM, 7: NARROW, 8: NARROW, 9: MEDIUM, 10: NARROW}
"""By the number of seats."""
ROOMY = Tile(348, card_width=96, count_width=140, count_size=60, name_size=36)
TACTICS_TILES = {2: LARGE, 3: MEDIUM, 4: ROOMY, 5: MEDIUM, 6: MEDIUM}


class Layout(NamedTuple):
    height: int
    tile: Tile
    corners: tuple[tuple[int, int], ...]  # top left, by seat


@lru_cache(maxsize=len(TILES) + len(TACTICS_TILES))
def layout_for(seats: int, tactics: bool = False) -> Layout:
    tile = (TACTICS_TILES if tactics else TILES)[seats]
    across, down = tile.width + GAP, tile.height + GAP
    rows = ceil(seats / (WIDTH // across))
    columns = ceil(seats / rows)

    corners = []
    for seat in range(seats):
        row, column = divmod(seat, columns)
        in_row = min(columns, seats - row * columns)
        left = (WIDTH + GAP - in_row * across) // 2
        corners.append((left + column * across, HEADER_HEIGHT + GAP + row * down))
    return Layout(HEADER_HEIGHT + GAP + rows * down, tile, tuple(corners))
