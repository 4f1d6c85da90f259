"""Where things go on a table. It depends only on the number of seats, so it holds through a match."""

from dataclasses import dataclass
from functools import lru_cache
from math import ceil

from bot.ui.pictures.cards import card_height

# Twice a phone's width, so type of 20 pixels is about the smallest that can be read there.
WIDTH = 720
MARGIN = 10
GAP = 8
HEADER_HEIGHT = 58
LEGEND_HEIGHT = 34
PLATE_HEIGHT = 40
CARD_HEADROOM = 14
CARD_FOOTROOM = 26
SHARE_HEIGHT = 38
PILES_HEIGHT = 34

MOST_IN_ONE_ROW = 4
CARD_WIDTHS = {2: 140, 3: 110, 4: 110, 5: 85}
"""By the number of columns."""


@dataclass(frozen=True, slots=True)
class Layout:
    height: int
    seat_width: int
    card_width: int
    name_size: int
    corners: tuple[tuple[int, int], ...]  # top left, by seat
    duel: bool  # two seats have room for their piles beside the card; more share a legend


@lru_cache(maxsize=16)
def layout_for(seats: int) -> Layout:
    rows = 1 if seats <= MOST_IN_ONE_ROW else 2
    columns = ceil(seats / rows)
    duel = seats == 2
    card_width = CARD_WIDTHS[columns]
    seat_width = (WIDTH - 2 * MARGIN + GAP) // columns - GAP
    seat_height = PLATE_HEIGHT + CARD_HEADROOM + card_height(card_width) + CARD_FOOTROOM + SHARE_HEIGHT
    seat_height += 0 if duel else PILES_HEIGHT

    corners = []
    for seat in range(seats):
        row, column = divmod(seat, columns)
        in_row = min(columns, seats - row * columns)
        left = (WIDTH + GAP - in_row * (seat_width + GAP)) // 2
        top = HEADER_HEIGHT + MARGIN + row * (seat_height + MARGIN)
        corners.append((left + column * (seat_width + GAP), top))

    height = HEADER_HEIGHT + MARGIN + rows * (seat_height + MARGIN) + (0 if duel else LEGEND_HEIGHT - MARGIN)
    name_size = {2: 30, 3: 28, 4: 26, 5: 24}[columns]
    return Layout(height, seat_width, card_width, name_size, tuple(corners), duel)
