"""Draw piles and won piles: stacks of cards in a duel, emblems and a legend at a fuller table."""

from math import ceil

from PIL import Image

from bot.ui.pictures.cache import cached_sprite
from bot.ui.pictures.cards import card_height, paste_back
from bot.ui.pictures.layout import LEGEND_HEIGHT, WIDTH
from bot.ui.pictures.palette import FELT, INDEX, INK, MUTED, PANEL, PAPER, Colour
from bot.ui.pictures.props import emblem, plate_outline, ring
from bot.ui.pictures.scenes import Role, SeatScene, TableScene
from bot.ui.pictures.text import CENTRE, Style, lettering

CAPTION = Style(21, FELT, PAPER, heavy=False)
COUNT_SIZE = 22
EMBLEM_GAP = 3
TALLY_HEIGHT = 28
LEGEND_GAP = 16
PILE_EMBLEM_SIZE = 24

PILE_COLUMN_WIDTH = 104
PILE_CARD_WIDTH = 50
PILE_PITCH = 110
# The corners of a tilted card rise above the pile.
PILE_HEADROOM = 7
CARDS_PER_LAYER = 8
MOST_LAYERS = 4
LAYER_OFFSET = 3
WON_TILTS = (-16, 12, -7, 3)


def draw_piles(canvas: Image.Image, scene: TableScene, seat: SeatScene, left: int, top: int) -> None:
    """A squared-up draw pile above an untidy won pile."""
    canvas.paste(stack(seat.draw_pile, scene.draw_label, False), (left, top - PILE_HEADROOM))
    canvas.paste(stack(seat.won_pile, scene.won_label, True), (left, top - PILE_HEADROOM + PILE_PITCH))


@cached_sprite
def stack(count: int, label: str, untidy: bool) -> Image.Image:
    """A pile that is as thick as it is large, with its count on it and its name below."""
    sprite = Image.new("L", (PILE_COLUMN_WIDTH, PILE_PITCH), INDEX[FELT])
    size = (PILE_CARD_WIDTH, card_height(PILE_CARD_WIDTH))
    centre = PILE_COLUMN_WIDTH // 2
    x, y = centre - size[0] // 2, PILE_HEADROOM
    if not count:
        sprite.paste(ring(size, 6, 2, FELT, PANEL), (x, y))
    for depth in reversed(range(min(MOST_LAYERS, ceil(count / CARDS_PER_LAYER)))):
        if untidy:
            paste_back(sprite, size[0], (x, y), False, WON_TILTS[-1 - depth])
        else:
            paste_back(sprite, size[0], (x + depth * LAYER_OFFSET, y + depth), False)

    middle = y + size[1] // 2
    number = lettering(str(count), Style(26, INK, PAPER), size[0] - 6)
    tag = plate_outline((max(36, number.width + 10), 36), 10)
    sprite.paste(INDEX[INK], (centre - tag.width // 2, middle - tag.height // 2), tag)
    number.paste(sprite, centre, middle, CENTRE)
    lettering(label, CAPTION, PILE_COLUMN_WIDTH).paste(sprite, centre, y + size[1] + 18, CENTRE)
    return sprite


def draw_pile_counts(canvas: Image.Image, seat: SeatScene, left: int, middle: int, width: int) -> None:
    ink = MUTED if seat.role is Role.OUT else PAPER
    half = width // 2 - EMBLEM_GAP
    for pile, count, x in (("draw", seat.draw_pile, EMBLEM_GAP), ("won", seat.won_pile, width // 2)):
        sprite = tally(pile, str(count), COUNT_SIZE, PANEL, ink, half)
        canvas.paste(sprite, (left + x + (half - sprite.width) // 2, middle - TALLY_HEIGHT // 2))


def draw_legend(canvas: Image.Image, scene: TableScene) -> None:
    """Say once what the two emblems under every seat stand for."""
    top = canvas.height - (LEGEND_HEIGHT + TALLY_HEIGHT) // 2
    draw = tally("draw", scene.draw_label, CAPTION.size, FELT, PAPER, WIDTH // 3)
    won = tally("won", scene.won_label, CAPTION.size, FELT, PAPER, WIDTH // 3)
    canvas.paste(draw, (WIDTH // 2 - LEGEND_GAP - draw.width, top))
    canvas.paste(won, (WIDTH // 2 + LEGEND_GAP, top))


@cached_sprite
def tally(pile: str, text: str, size: int, ground: Colour, ink: Colour, room: int) -> Image.Image:
    """A pile's emblem, followed by its count or its name."""
    indent = PILE_EMBLEM_SIZE + EMBLEM_GAP
    words = lettering(text, Style(size, ground, ink), room - indent)
    sprite = Image.new("L", (indent + words.width, TALLY_HEIGHT), INDEX[ground])
    sprite.paste(emblem(pile, PILE_EMBLEM_SIZE, ground, MUTED), (0, (TALLY_HEIGHT - PILE_EMBLEM_SIZE) // 2))
    words.paste(sprite, indent, TALLY_HEIGHT // 2)
    return sprite
