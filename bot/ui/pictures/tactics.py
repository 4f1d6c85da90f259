"""One player's place at a Tactics table: the round just played above, and the cards for the next in a tray below."""

from typing import NamedTuple

from PIL import Image

from bot.ui.pictures.cache import cached_sprite
from bot.ui.pictures.cards import card_height
from bot.ui.pictures.fonts import SMALLEST_SIZE, drawable, fit_words
from bot.ui.pictures.layout import LARGE, MEDIUM, ROOMY, Layout, Tile
from bot.ui.pictures.props import emblem, ring
from bot.ui.pictures.scenes import Role, SeatScene, TableScene
from bot.ui.pictures.seat import COLOURS, CROWN_INDENT, CROWN_SIZE, RIM, draw_laid, seat_plate
from bot.ui.pictures.text import Style, name_sprite, numeral, piece_sprite
from bot.ui.pictures.tray import Tray, draw_tray

INSET = 12
MARK_GAP = 6
# How far a count moves up when there is no tag above it.
UNTAGGED_LIFT = 14


class Measures(NamedTuple):
    """The name, the tag and the count are a column, with the cards played beside it."""

    name_size: int
    name_room: int
    column_width: int
    count_size: int
    middles: tuple[int, int, int]  # how far down the name, the tag and the count are
    card_width: int
    card_top: int
    tray: Tray


MEASURES = {
    LARGE: Measures(38, 180, 180, 60, (30, 69, 114), 96, 9, Tray((340, 89), 80, (72, 79), 10)),
    ROOMY: Measures(34, 196, 196, 48, (25, 59, 97), 80, 6, Tray((340, 72), 80, (72, 64), 10)),
    # The name needs this tile's whole width, so the card starts below it and its foot is behind the tray.
    MEDIUM: Measures(34, 207, 129, 48, (25, 59, 97), 80, 47, Tray((221, 72), 44, (55, 64), 4)),
}


def draw_tactics_seat(canvas: Image.Image, scene: TableScene, number: int, layout: Layout) -> None:
    seat, tile = scene.seats[number], layout.tile
    measures, (left, top) = MEASURES[tile], layout.corners[number]
    canvas.paste(backdrop(tile, seat.role), (left, top))

    # The second of two seats is a mirror of the first, so that the two cards meet in the middle.
    mirrored = tile is LARGE and number == 1
    room = tile.width - INSET - measures.column_width - RIM
    cards_left = left + (RIM if mirrored else INSET + measures.column_width)
    width, cards_top = measures.card_width, top + measures.card_top
    if seat.face_up:
        draw_laid(canvas, seat, cards_left, cards_top, room, width)
    else:
        # An empty space, since the blue back of a card would pass for an open joker.
        ground, _, quiet = COLOURS[seat.role]
        space = ring((width, card_height(width)), 8, 2, ground, quiet)
        canvas.paste(space, (cards_left + (room - width) // 2, cards_top))

    edge = left + (tile.width - INSET if mirrored else INSET)
    for sprites, middle in column(seat, measures):
        x = edge - (sum(sprite.width + MARK_GAP for sprite in sprites) - MARK_GAP if mirrored else 0)
        for sprite in sprites:
            canvas.paste(sprite, (x, top + middle - sprite.height // 2))
            x += sprite.width + MARK_GAP

    tray_top = top + tile.height - RIM - measures.tray.size[1]
    draw_tray(canvas, seat, measures.tray, (left + RIM, tray_top), choosing=not scene.undecided_war)


@cached_sprite
def backdrop(tile: Tile, role: Role) -> Image.Image:
    return seat_plate((tile.width, tile.height), role)


def column(seat: SeatScene, measures: Measures) -> list[tuple[list[Image.Image], int]]:
    """The lines of the name, the tag and the count: each as its sprites, and how far down it is."""
    ground, ink, quiet = COLOURS[seat.role]
    name_at, tag_at, count_at = measures.middles
    crown = [emblem("crown", CROWN_SIZE, ground, quiet)] if seat.leads else []
    name_room = measures.name_room - (CROWN_INDENT if seat.leads else 0)
    name = name_sprite(drawable(seat.name), Style(measures.name_size, ground, ink), name_room)

    count = numeral(seat.held, Style(measures.count_size, ground, ink), measures.column_width // 2)
    if seat.role is Role.FIGHTER:
        mark = emblem("swords", measures.count_size * 3 // 4, ground, ink)
    else:
        mark = emblem("cards", measures.count_size * 3 // 4, ground, quiet)

    if not seat.tag:
        return [([*crown, name], name_at), ([count, mark], count_at - UNTAGGED_LIFT)]
    # The tag goes first, or its ground would cover the tails of the name.
    level, size, narrowed = fit_words(seat.tag, SMALLEST_SIZE, measures.column_width)
    tag = piece_sprite(level, Style(size, ground, quiet), narrowed)
    return [([tag], tag_at), ([*crown, name], name_at), ([count, mark], count_at)]
