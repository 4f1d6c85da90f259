"""One player's place at the table: name, cards, share and piles."""

from PIL import Image

from bot.ui.pictures.cache import cached_sprite
from bot.ui.pictures.cards import card_height
from bot.ui.pictures.laid import draw_laid
from bot.ui.pictures.layout import (
    CARD_FOOTROOM,
    CARD_HEADROOM,
    PILES_HEIGHT,
    PLATE_HEIGHT,
    SHARE_HEIGHT,
    Layout,
)
from bot.ui.pictures.names import drawable
from bot.ui.pictures.palette import FELT, GOLD, INDEX, INK, MUTED, PANEL, PAPER, Colour
from bot.ui.pictures.piles import PILE_COLUMN_WIDTH, draw_pile_counts, draw_piles
from bot.ui.pictures.props import emblem, plate, rays
from bot.ui.pictures.scenes import Role, SeatScene, TableScene
from bot.ui.pictures.text import RIGHT, Style, lettering

RADIUS = 10
PADDING = 8
CROWN_SIZE = 28
SHARE_TEXT_WIDTH = 62
METER_HEIGHT = 16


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
        draw_piles(canvas, scene, seat, piles_left, cards_top)
    if seat.role is Role.TAKER:
        area = (room, share_top - top - PLATE_HEIGHT)
        canvas.paste(rays(area, (room // 2, area[1] // 2), FELT, GOLD), (cards_left, top + PLATE_HEIGHT))

    draw_name(canvas, seat, left, top, layout)
    ink = GOLD if seat.leads else MUTED if seat.role is Role.OUT else PAPER
    canvas.paste(
        share_panel(seat.share, ink, width, SHARE_HEIGHT + (0 if layout.duel else PILES_HEIGHT)), (left, share_top)
    )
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


@cached_sprite
def share_panel(share: float, ink: Colour, width: int, height: int) -> Image.Image:
    panel, middle = plate((width, height), RADIUS, FELT, PANEL).copy(), SHARE_HEIGHT // 2
    percent = lettering(f"{percentage(share)}%", Style(26, PANEL, ink), SHARE_TEXT_WIDTH)
    percent.paste(panel, width - PADDING, middle, RIGHT)

    start, length = PADDING + 2, width - 3 * PADDING - SHARE_TEXT_WIDTH + 4
    top, bottom = middle - METER_HEIGHT // 2, middle + METER_HEIGHT // 2
    panel.paste(INDEX[FELT], (start, top, start + length, bottom))
    if share:
        panel.paste(INDEX[ink], (start, top, start + max(2, round(length * share)), bottom))
    return panel


def percentage(share: float) -> int:
    """Rounded, except that 0 means no cards and 100 means all of them."""
    return min(99, max(1, round(share * 100))) if 0 < share < 1 else round(share * 100)
