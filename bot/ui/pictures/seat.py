"""One player's place at the table: a name, the cards laid, and the number held."""

from PIL import Image

from bot.ui.pictures.cache import cached_sprite
from bot.ui.pictures.cards import paste_back, paste_face
from bot.ui.pictures.fonts import SMALLEST_SIZE, drawable
from bot.ui.pictures.layout import LARGE, NAME_HEIGHT, PADDING, Layout, Tile
from bot.ui.pictures.palette import FELT, GOLD, INDEX, INK, MUTED, PANEL, PAPER, inked
from bot.ui.pictures.props import emblem, plate_mask, plate_outline, ring
from bot.ui.pictures.scenes import Role, SeatScene, TableScene
from bot.ui.pictures.text import CENTRE, Style, lettering, name_sprite, numeral, piece_sprite

# The ground, the ink of the name and count, and the ink of the quiet marks.
COLOURS = {
    Role.PLAYER: (PANEL, PAPER, MUTED),
    Role.TAKER: (GOLD, INK, INK),
    Role.FIGHTER: (PANEL, PAPER, MUTED),
    Role.BYSTANDER: (PANEL, MUTED, MUTED),
    Role.OUT: (FELT, MUTED, MUTED),
}
RADIUS = 14
RIM = 4
CROWN_SIZE = 30
CROWN_INDENT = CROWN_SIZE + 5
# How far down the cards each thing is. The word for being out keeps clear of their ranks.
BADGE_AT, COUNT_AT, EMBLEM_AT, OUT_AT = 0.14, 0.54, 0.88, 0.68
JUST_OUT, LONG_OUT = Style(32, INK, PAPER), Style(32, FELT, MUTED)
OUT_WIDTH, OUT_HEIGHT = 150, 44

# How much shows of a card that lies under another, as a fraction of its width.
TIED_PEEK = 0.42
TWO_DIGIT_PEEK = 0.54
BACK_PEEK = 0.14


def draw_seat(canvas: Image.Image, scene: TableScene, number: int, layout: Layout) -> None:
    seat, tile = scene.seats[number], layout.tile
    left, top = layout.corners[number]
    # With two seats the counts go on the outside, so that the two cards meet in the middle.
    count_first = tile is LARGE and number == 0
    canvas.paste(backdrop(tile, seat.role, count_first), (left, top))
    draw_name(canvas, seat, left, top, tile)
    if seat.role is Role.OUT:
        draw_laid(canvas, seat, left + PADDING, top + NAME_HEIGHT, tile.width - 2 * PADDING, tile.card_width)
        draw_out(canvas, seat, scene.out_label, left + tile.width // 2, top, tile)
        return

    cards_left = left + PADDING + (tile.count_width if count_first else 0)
    draw_laid(canvas, seat, cards_left, top + NAME_HEIGHT, tile.cards_room, tile.card_width)
    ground, ink, _ = COLOURS[seat.role]
    centre = left + count_centre(tile, count_first)
    count = numeral(seat.held, Style(tile.count_size, ground, ink), tile.count_width)
    paste_centred(canvas, count, centre, top + level(tile, COUNT_AT))


def paste_centred(canvas: Image.Image, sprite: Image.Image, x: int, y: int) -> None:
    canvas.paste(sprite, (x - sprite.width // 2, y - sprite.height // 2))


def count_centre(tile: Tile, count_first: bool) -> int:
    return PADDING + (0 if count_first else tile.cards_room) + tile.count_width // 2


def level(tile: Tile, fraction: float) -> int:
    """From the top of a tile to `fraction` of the way down its cards."""
    return NAME_HEIGHT + int((tile.height - NAME_HEIGHT - PADDING) * fraction)


@cached_sprite
def backdrop(tile: Tile, role: Role, count_first: bool) -> Image.Image:
    """All of a seat that its role decides, so that it takes one paste."""
    size, (ground, ink, quiet) = (tile.width, tile.height), COLOURS[role]
    if role is Role.OUT:
        return ring(size, RADIUS, RIM, FELT, PANEL)
    sprite = seat_plate(size, role)
    centre = count_centre(tile, count_first)
    if role is Role.FIGHTER:
        paste_centred(sprite, emblem("swords", tile.card_width * 3 // 8, ground, ink), centre, level(tile, BADGE_AT))
    paste_centred(sprite, emblem("cards", tile.card_width * 3 // 8, ground, quiet), centre, level(tile, EMBLEM_AT))
    return sprite


def seat_plate(size: tuple[int, int], role: Role) -> Image.Image:
    """A new plate in the role's colour, to draw on. A fighter's has a rim."""
    ground = COLOURS[role][0]
    sprite = inked(plate_mask(size, RADIUS), FELT, PAPER if role is Role.FIGHTER else ground)
    if role is Role.FIGHTER:
        sprite.paste(INDEX[ground], (RIM, RIM), plate_outline((size[0] - 2 * RIM, size[1] - 2 * RIM), RADIUS - RIM))
    return sprite


def draw_name(canvas: Image.Image, seat: SeatScene, left: int, top: int, tile: Tile) -> None:
    ground, ink, quiet = COLOURS[seat.role]
    indent = CROWN_INDENT if seat.leads else 0
    name = name_sprite(drawable(seat.name), Style(tile.name_size, ground, ink), tile.width - 2 * PADDING - indent)
    tag = piece_sprite(f"  {seat.tag}", Style(SMALLEST_SIZE, ground, quiet)) if seat.tag else None
    width = indent + name.width
    middle = top + (RIM + NAME_HEIGHT) // 2
    # The name matters more, so a tag takes only the room that it leaves.
    if tag and width + tag.width <= tile.width - 2 * PADDING:
        width += tag.width
        canvas.paste(tag, (left + (tile.width + width) // 2 - tag.width, middle - tag.height // 2 + 2))
    x = left + (tile.width - width) // 2
    canvas.paste(name, (x + indent, middle - name.height // 2))
    if seat.leads:
        canvas.paste(emblem("crown", CROWN_SIZE, ground, quiet), (x, middle - CROWN_SIZE // 2 - 1))


def draw_out(canvas: Image.Image, seat: SeatScene, label: str, centre: int, top: int, tile: Tile) -> None:
    """A stamp across the last card in the round of a knock-out, and a quiet word from then on."""
    if seat.face_up:
        style, middle = JUST_OUT, top + level(tile, OUT_AT)
        stamp = plate_outline((OUT_WIDTH, OUT_HEIGHT), 12)
        canvas.paste(INDEX[INK], (centre - stamp.width // 2, middle - stamp.height // 2), stamp)
    else:
        style, middle = LONG_OUT, top + tile.height // 2 + PADDING
    lettering(label, style, OUT_WIDTH - 2 * PADDING).paste(canvas, centre, middle, CENTRE)


def draw_laid(canvas: Image.Image, seat: SeatScene, left: int, top: int, room: int, width: int) -> None:
    """Centre the cards, each `width` wide, in the `room` pixels from `left`. Those that no longer count are dim.

    However many battles there were, only the last tied card and one back lie under the showing card, if they fit.
    """
    dim = seat.role in (Role.BYSTANDER, Role.OUT)
    if not seat.face_up:
        if seat.role is not Role.OUT:
            paste_back(canvas, width, (left + (room - width) // 2, top), dim)
        return

    spare = room - width
    tied = 0
    if len(seat.face_up) > 1:
        peek = int(width * (TWO_DIGIT_PEEK if seat.face_up[-2].rank == 10 else TIED_PEEK))
        tied = peek if peek <= spare else 0
    back = int(width * BACK_PEEK) if seat.face_down and spare - tied >= width * BACK_PEEK else 0
    x = left + (spare - tied - back) // 2
    if tied:
        paste_face(canvas, seat.face_up[-2], width, (x, top), dim=True)
    if back:
        paste_back(canvas, width, (x + tied, top), dim)
    paste_face(canvas, seat.face_up[-1], width, (x + tied + back, top), dim)
