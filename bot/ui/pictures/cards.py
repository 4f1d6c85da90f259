"""Card faces and backs, as sprites. The artwork is laid out on a card 100 units wide and 140 high."""

from PIL import Image

from bot.rules.cards import ACE, JOKER, RANK_NAMES, Card, Suit
from bot.ui.pictures.cache import cached_sprite
from bot.ui.pictures.courts import FIGURES
from bot.ui.pictures.palette import BLUE, BRASS, INK, PAPER, RED, Colour, dimmed, indexed
from bot.ui.pictures.pen import Pen
from bot.ui.pictures.shapes import DIAMOND, STAR, SUITS, star

WIDTH, HEIGHT, CORNER = 100, 140, 9
MIDDLE = WIDTH // 2
PIPS_MIDDLE = 90
RED_SUITS = {Suit.HEARTS, Suit.DIAMONDS}
# For each rank: the radius of a pip, and how many are in each row.
PIPS = {
    2: (19, (2,)),
    3: (17, (1, 2)),
    4: (17, (2, 2)),
    5: (14, (2, 1, 2)),
    6: (13, (3, 3)),
    7: (12, (2, 3, 2)),
    8: (12, (3, 2, 3)),
    9: (12, (3, 3, 3)),
    10: (10, (3, 4, 3)),
}
SUNBURST = (star(24, inner=0.86),)


def card_height(width: int) -> int:
    return width * HEIGHT // WIDTH


def paste_face(canvas: Image.Image, card: Card, width: int, at: tuple[int, int], dim: bool) -> None:
    canvas.paste(dim_face(card, width) if dim else face(card, width), at, outline(width))


def paste_back(canvas: Image.Image, width: int, at: tuple[int, int], dim: bool) -> None:
    canvas.paste(back(width, dim), at, outline(width))


@cached_sprite
def face(card: Card, width: int) -> Image.Image:
    pen = blank(width)
    red = card.suit in RED_SUITS
    colour = RED if red else INK
    if card.rank == JOKER:
        pen.shape(STAR, (19, 23), 15, colour)
        pen.text("JOKER", (36, 30), 18.5, colour, tracking=-0.4)
    else:
        pen.text(RANK_NAMES[card.rank], (5 if card.rank == 10 else 8, 41), 46, colour, tracking=-3)
        pen.shape(SUITS[card.suit], (78, 23), 14, colour)

    pen.origin = (MIDDLE, 0)
    if card.rank in FIGURES:
        robe, trim = (RED, BLUE) if red else (BLUE, RED)
        FIGURES[card.rank](pen, robe, trim)
    elif card.rank == ACE:
        draw_ace(pen, card.suit, colour)
    else:
        draw_pips(pen, card, colour)
    return indexed(pen.finish())


@cached_sprite
def dim_face(card: Card, width: int) -> Image.Image:
    return dimmed(face(card, width))


def draw_ace(pen: Pen, suit: Suit, colour: Colour) -> None:
    centre = (0, PIPS_MIDDLE)
    pen.shape(SUNBURST, centre, 44, BRASS)
    pen.dot(centre, 35, PAPER, colour)
    pen.shape(SUITS[suit], centre, 26, colour)


def draw_pips(pen: Pen, card: Card, colour: Colour) -> None:
    radius, rows = PIPS[card.rank]
    across, down = 2.2 * radius, 2 * radius + 4
    if card.rank == 5:
        # The middle pip sits between the others, as on a die.
        across, down = 1.8 * across, down - 6
    for row, count in enumerate(rows):
        y = PIPS_MIDDLE + (row - (len(rows) - 1) / 2) * down
        for column in range(count):
            pen.shape(SUITS[card.suit], ((column - (count - 1) / 2) * across, y), radius, colour)


@cached_sprite
def back(width: int, dim: bool) -> Image.Image:
    pen = blank(width)
    pen.rounded((3.5, 3.5, WIDTH - 3.5, HEIGHT - 3.5), 6, BLUE)
    for x in (20, WIDTH - 20):
        for y in (24, HEIGHT - 24):
            pen.shape((DIAMOND,), (x, y), 10, PAPER)
    centre = (MIDDLE, HEIGHT / 2)
    pen.shape((star(8, inner=0.55),), centre, 32, PAPER)
    pen.dot(centre, 8, BLUE)
    sprite = indexed(pen.finish())
    return dimmed(sprite) if dim else sprite


def blank(width: int) -> Pen:
    # The dark rim hides the hard edge of the outline, and parts cards that overlap.
    pen = Pen((width, card_height(width)), INK, unit=width / WIDTH)
    pen.rounded((1.2, 1.2, WIDTH - 1.2, HEIGHT - 1.2), CORNER - 1, PAPER)
    return pen


@cached_sprite
def outline(width: int) -> Image.Image:
    """Which pixels are the card's. All or nothing, because palette indices cannot be blended."""
    pen = Pen((width, card_height(width)), unit=width / WIDTH)
    pen.rounded((0, 0, WIDTH, HEIGHT), CORNER, 255)
    return pen.finish().convert("1", dither=Image.Dither.NONE)
