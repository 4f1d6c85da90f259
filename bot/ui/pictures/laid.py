"""The cards that one seat has laid this round, and the badge across them."""

from PIL import Image

from bot.ui.pictures.cards import card_height, paste_back, paste_face
from bot.ui.pictures.palette import FELT, GOLD, INDEX, INK, PANEL, PAPER, RED
from bot.ui.pictures.props import emblem, plate_outline, ring
from bot.ui.pictures.scenes import Role, SeatScene
from bot.ui.pictures.text import CENTRE, Style, lettering

HALO = 7
# However many battles there were, the fan shows the last tied card and a few backs.
FAN_TILTS = (2, 4, 6)
# As fractions of a card's width.
TIED_PEEK = 0.46
BACK_PEEK = 0.2

BADGE_HEIGHT = 38
BADGE_PADDING = 14
BADGE_WIDTH_STEP = 8
BADGE_STYLES = {
    Role.TAKER: Style(28, GOLD, INK),
    Role.FIGHTER: Style(24, PAPER, RED),
}
PLAIN_BADGE = Style(24, INK, PAPER)


def draw_laid(canvas: Image.Image, seat: SeatScene, left: int, top: int, room: int, width: int) -> None:
    """Centre the cards, each `width` wide, in the `room` pixels from `left`."""
    dim = seat.role in (Role.BYSTANDER, Role.OUT)
    height = card_height(width)
    tied = seat.face_up[-2:-1]
    tilts = FAN_TILTS[: seat.face_down][::-1]
    if width * (1 + TIED_PEEK + BACK_PEEK) > room and tilts:
        # A narrow seat has room for the tied card or the backs, and the backs are what says war.
        tied = ()

    spread = width * (TIED_PEEK * len(tied) + BACK_PEEK * len(tilts))
    squeeze = min(1, (room - width - HALO) / spread) if spread else 1
    x = left + (room - width - spread * squeeze) / 2
    for card in tied:
        paste_face(canvas, card, width, (round(x), top - HALO), dim)
        x += width * TIED_PEEK * squeeze
    for tilt in tilts:
        # Tilted clockwise, the top corner swings clear of the tied card's rank.
        paste_back(canvas, width, (round(x), top), dim, -tilt)
        x += width * BACK_PEEK * squeeze

    draw_showing(canvas, seat, round(x), top, width, dim)
    if seat.badge:
        draw_badge(canvas, seat, left + room // 2, top + height + 2, room)


def draw_showing(canvas: Image.Image, seat: SeatScene, x: int, y: int, width: int, dim: bool) -> None:
    height = card_height(width)
    if seat.role is Role.TAKER:
        halo = (width + 2 * HALO, height + 2 * HALO)
        canvas.paste(INDEX[GOLD], (x - HALO, y - HALO), plate_outline(halo, width // 11 + HALO))

    if seat.face_up:
        paste_face(canvas, seat.face_up[-1], width, (x, y), dim)
    elif seat.role is Role.OUT and not seat.face_down:
        canvas.paste(ring((width, height), width // 10, 3, FELT, PANEL), (x, y))
        cross = emblem("cross", width // 2, FELT, PANEL)
        canvas.paste(cross, (x + (width - cross.width) // 2, y + (height - cross.height) // 2))
    else:
        paste_back(canvas, width, (x, y), dim)


def draw_badge(canvas: Image.Image, seat: SeatScene, centre: int, middle: int, room: int) -> None:
    style = BADGE_STYLES.get(seat.role, PLAIN_BADGE)
    words = lettering(seat.badge, style, room - 2 * BADGE_PADDING)
    # A few widths serve every badge, which keeps the cached plates few.
    width = words.width // BADGE_WIDTH_STEP * BADGE_WIDTH_STEP + 2 * BADGE_PADDING + BADGE_WIDTH_STEP
    rim = plate_outline((width + 4, BADGE_HEIGHT + 4), 14)
    canvas.paste(INDEX[INK], (centre - rim.width // 2, middle - rim.height // 2), rim)
    body = plate_outline((width, BADGE_HEIGHT), 12)
    canvas.paste(INDEX[style.ground], (centre - width // 2, middle - BADGE_HEIGHT // 2), body)
    words.paste(canvas, centre, middle, CENTRE)
