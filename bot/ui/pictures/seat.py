"""One player's place at the table: name, cards, share and piles."""

from math import ceil

from PIL import Image

from bot.ui.pictures.cards import card_height, paste_back
from bot.ui.pictures.fonts import drawable
from bot.ui.pictures.laid import draw_laid
from bot.ui.pictures.layout import (
    CARD_FOOTROOM,
    CARD_HEADROOM,
    PILES_HEIGHT,
    PLATE_HEIGHT,
    SHARE_HEIGHT,
    Layout,
)
from bot.ui.pictures.palette import FELT, GOLD, INDEX, INK, MUTED, PANEL, PAPER
from bot.ui.pictures.props import emblem, plate, plate_outline, rays, ring
from bot.ui.pictures.scenes import Role, SeatScene, TableScene
from bot.ui.pictures.text import CENTRE, RIGHT, Style, lettering

RADIUS = 10
PADDING = 8
CROWN_SIZE = 28
SHARE_TEXT_WIDTH = 62
METER_HEIGHT = 16
PILE_EMBLEM_SIZE = 24

PILE_COLUMN_WIDTH = 104
PILE_CARD_WIDTH = 50
PILE_PITCH = 110
CARDS_PER_LAYER = 8
MOST_LAYERS = 4
LAYER_OFFSET = 3
WON_TILTS = (-16, 12, -7, 3)


def draw_seat(canvas: Image.Image, scene: TableScene, number: int, layout: Layout) -> None:
    seat = scene.seats[number]
    left, top = layout.corners[number]
    width = layout.seat_width
    cards_top = top + PLATE_HEIGHT + CARD_HEADROOM
    share_top = cards_top + card_height(layout.card_width) + CARD_FOOTROOM

    cards_left, room = left, width
    if layout.duel:
        # The piles go on the outside, so that the two cards meet in the middle.
        room -= PILE_COLUMN_WIDTH
        cards_left, piles_left = (left, left + room) if number else (left + PILE_COLUMN_WIDTH, left)
        draw_piles(canvas, scene, seat, piles_left + PILE_COLUMN_WIDTH // 2, cards_top)
    if seat.role is Role.TAKER:
        area = (room, share_top - top - PLATE_HEIGHT)
        canvas.paste(rays(area, (room // 2, area[1] // 2), FELT, GOLD), (cards_left, top + PLATE_HEIGHT))

    draw_name(canvas, seat, left, top, layout)
    panel_height = SHARE_HEIGHT + (0 if layout.duel else PILES_HEIGHT)
    canvas.paste(plate((width, panel_height), RADIUS, FELT, PANEL), (left, share_top))
    draw_share(canvas, seat, left, share_top + SHARE_HEIGHT // 2, width)
    if not layout.duel:
        draw_pile_counts(canvas, seat, left, share_top + SHARE_HEIGHT + PILES_HEIGHT // 2 - 3, width)
    draw_laid(canvas, seat, cards_left, cards_top, room, layout.card_width)


def draw_name(canvas: Image.Image, seat: SeatScene, left: int, top: int, layout: Layout) -> None:
    ground, ink = (GOLD, INK) if seat.leads else (PANEL, MUTED if seat.role is Role.OUT else PAPER)
    canvas.paste(plate((layout.seat_width, PLATE_HEIGHT), RADIUS, FELT, ground), (left, top))
    indent = CROWN_SIZE + 4 if seat.leads else 0
    room = layout.seat_width - 2 * PADDING - indent
    name = lettering(drawable(seat.name), Style(layout.name_size, ground, ink), room)
    x = left + (layout.seat_width - name.width - indent) // 2
    middle = top + PLATE_HEIGHT // 2
    name.paste(canvas, x + indent, middle)
    if seat.leads:
        canvas.paste(emblem("crown", CROWN_SIZE, ground, ink), (x, middle - CROWN_SIZE // 2 - 1))
    if seat.role is Role.OUT:
        canvas.paste(INDEX[ink], (x - 3, middle, x + indent + name.width + 3, middle + 2))


def draw_share(canvas: Image.Image, seat: SeatScene, left: int, middle: int, width: int) -> None:
    ink = GOLD if seat.leads else MUTED if seat.role is Role.OUT else PAPER
    percent = lettering(f"{percentage(seat.share)}%", Style(26, PANEL, ink), SHARE_TEXT_WIDTH)
    percent.paste(canvas, left + width - PADDING, middle, RIGHT)

    start, length = left + PADDING + 2, width - 3 * PADDING - SHARE_TEXT_WIDTH + 4
    top, bottom = middle - METER_HEIGHT // 2, middle + METER_HEIGHT // 2
    canvas.paste(INDEX[FELT], (start, top, start + length, bottom))
    if seat.share:
        canvas.paste(INDEX[ink], (start, top, start + max(2, round(length * seat.share)), bottom))


def percentage(share: float) -> int:
    """Rounded, except that 0 means no cards and 100 means all of them."""
    return min(99, max(1, round(share * 100))) if 0 < share < 1 else round(share * 100)


def draw_pile_counts(canvas: Image.Image, seat: SeatScene, left: int, middle: int, width: int) -> None:
    style = Style(22, PANEL, MUTED if seat.role is Role.OUT else PAPER)
    half = width // 2 - 3
    for x, pile, count in ((left + 3, "draw", seat.draw_pile), (left + half + 3, "won", seat.won_pile)):
        number = lettering(str(count), style, half - PILE_EMBLEM_SIZE - 3)
        x += (half - PILE_EMBLEM_SIZE - 3 - number.width) // 2
        canvas.paste(emblem(pile, PILE_EMBLEM_SIZE, PANEL, MUTED), (x, middle - PILE_EMBLEM_SIZE // 2))
        number.paste(canvas, x + PILE_EMBLEM_SIZE + 3, middle)


def draw_piles(canvas: Image.Image, scene: TableScene, seat: SeatScene, centre: int, top: int) -> None:
    """A squared-up draw pile above an untidy won pile, each as thick as it is large."""
    piles = ((seat.draw_pile, scene.draw_label, False), (seat.won_pile, scene.won_label, True))
    size = (PILE_CARD_WIDTH, card_height(PILE_CARD_WIDTH))
    for count, label, untidy in piles:
        x, y = centre - size[0] // 2, top
        if not count:
            canvas.paste(ring(size, 6, 2, FELT, PANEL), (x, y))
        layers = min(MOST_LAYERS, ceil(count / CARDS_PER_LAYER))
        for depth in reversed(range(layers)):
            if untidy:
                paste_back(canvas, size[0], (x, y), False, WON_TILTS[-1 - depth])
            else:
                paste_back(canvas, size[0], (x + depth * LAYER_OFFSET, y + depth), False)

        middle = y + size[1] // 2
        number = lettering(str(count), Style(26, INK, PAPER), size[0] - 6)
        tag = plate_outline((max(36, number.width + 10), 36), 10)
        canvas.paste(INDEX[INK], (centre - tag.width // 2, middle - tag.height // 2), tag)
        number.paste(canvas, centre, middle, CENTRE)
        caption = lettering(label, Style(21, FELT, PAPER, heavy=False), PILE_COLUMN_WIDTH)
        caption.paste(canvas, centre, y + size[1] + 18, CENTRE)
        top += PILE_PITCH
