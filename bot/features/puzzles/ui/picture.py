"""The picture of a puzzle: both players' cards as two rows, in the columns in which they will meet."""

from dataclasses import dataclass
from functools import lru_cache

from PIL import Image

from bot.rules.game import OPEN_CARDS
from bot.ui.pictures import encode, render
from bot.ui.pictures.fonts import SMALLEST_SIZE
from bot.ui.pictures.layout import HEADER_HEIGHT, WIDTH
from bot.ui.pictures.palette import BLUE, BRASS, FELT, GOLD, INDEX, INK, MUTED, PANEL, PAPER, PEACE_PALETTE, RED, Colour
from bot.ui.pictures.props import plate_outline
from bot.ui.pictures.scenes import Scene
from bot.ui.pictures.table import HEADER_MIDDLE, HEADER_ROOM, HEADING, INSET
from bot.ui.pictures.text import RIGHT, Style, lettering, share_of
from bot.ui.pictures.tray import open_face

MARGIN = 8
RIM = 3
"""Around each card. A mark shows in it."""
PILE_GAP = 14
LABEL_HEIGHT, TAG_PADDING = 44, 8
ROW_GAP = 6
CARD_RADIUS, MARK_RADIUS = 7, 9
WIDEST_COLUMN = 76
RIGHT_EDGE = WIDTH - MARGIN
# A card's ground and ink.
OPEN, IN_PILE, DECIDING, PLAYED_NEXT = (BLUE, PAPER), (PAPER, INK), (RED, PAPER), (BRASS, INK)


@dataclass(frozen=True, slots=True)
class PuzzleScene(Scene):
    quick = True

    own: tuple[int, ...]  # ranks: the open cards, then the pile
    rivals: tuple[int, ...]  # the same, in the order of play
    war_column: int | None  # the one that would decide a war
    heading: str  # "Round 2 of 4"
    score: str  # "Score: +1 · Goal: +6"
    plays_label: str  # "Rival plays"
    own_label: str  # "Your cards"
    piles_label: str  # "Piles, drawn from the left"
    war_label: str  # "Decides a war"


@render.register
@lru_cache(maxsize=128)
def render_puzzle(scene: PuzzleScene) -> bytes:
    """Cached, since everyone plays the same puzzle."""
    return encode(draw_puzzle(scene))


def draw_puzzle(scene: PuzzleScene) -> Image.Image:
    across = min((WIDTH - 2 * MARGIN - PILE_GAP) // len(scene.own), WIDEST_COLUMN)
    size = across - 2 * RIM, (across - 2 * RIM) * 5 // 4
    down = size[1] + 2 * RIM
    rivals_top = HEADER_HEIGHT + MARGIN + LABEL_HEIGHT
    own_top = rivals_top + down + ROW_GAP
    foot = own_top + down
    canvas = Image.new("L", (WIDTH, foot + LABEL_HEIGHT + MARGIN), INDEX[FELT])
    draw_header(canvas, scene)

    def left_of(column: int) -> int:
        return MARGIN + column * across + PILE_GAP * (column >= OPEN_CARDS)

    mark(canvas, GOLD, MARGIN, rivals_top - LABEL_HEIGHT // 2, across, down + LABEL_HEIGHT // 2)
    above = rivals_top - LABEL_HEIGHT
    _, plays_end = tag(
        canvas, scene.plays_label, Style(SMALLEST_SIZE, GOLD, INK), (MARGIN, above), MARGIN, WIDTH * 2 // 5
    )
    if len(scene.own) > OPEN_CARDS:
        at = left_of(OPEN_CARDS) - RIM, above
        tag(canvas, scene.piles_label, Style(SMALLEST_SIZE, FELT, MUTED), at, plays_end, RIGHT_EDGE)
    own_end = RIGHT_EDGE
    if scene.war_column:
        left = left_of(scene.war_column)
        mark(canvas, RED, left, rivals_top, across, foot - rivals_top + LABEL_HEIGHT // 2)
        own_end, _ = tag(
            canvas, scene.war_label, Style(SMALLEST_SIZE, RED, PAPER), (left, foot), min(left, WIDTH // 2), RIGHT_EDGE
        )
    tag(canvas, scene.own_label, Style(SMALLEST_SIZE, FELT, PAPER), (MARGIN - RIM, foot), MARGIN - RIM, own_end)

    for column, (rivals, own) in enumerate(zip(scene.rivals, scene.own, strict=True)):
        look = OPEN if column < OPEN_CARDS else DECIDING if column == scene.war_column else IN_PILE
        faces = open_face(rivals, size, *(look if column else PLAYED_NEXT)), open_face(own, size, *look)
        for face, top in zip(faces, (rivals_top, own_top), strict=True):
            canvas.paste(face, (left_of(column) + RIM, top + RIM), plate_outline(size, CARD_RADIUS))
    canvas.putpalette(PEACE_PALETTE)
    return canvas


def draw_header(canvas: Image.Image, scene: PuzzleScene) -> None:
    canvas.paste(INDEX[PANEL], (0, 0, WIDTH, HEADER_HEIGHT))
    score = lettering(scene.score, HEADING, share_of(HEADER_ROOM - INSET, scene.score, scene.heading))
    score.paste(canvas, WIDTH - INSET, HEADER_MIDDLE, RIGHT)
    lettering(scene.heading, HEADING, HEADER_ROOM - score.width - INSET).paste(canvas, INSET, HEADER_MIDDLE)


def mark(canvas: Image.Image, colour: Colour, left: int, top: int, width: int, height: int) -> None:
    canvas.paste(INDEX[colour], (left, top), plate_outline((width, height), MARK_RADIUS))


def tag(canvas: Image.Image, text: str, style: Style, at: tuple[int, int], start: int, end: int) -> tuple[int, int]:
    """A label on a plate, moved and fitted to lie between `start` and `end`. Returns where it starts and ends."""
    words = lettering(text, style, end - start - 2 * TAG_PADDING)
    width = words.width + 2 * TAG_PADDING
    left, top = max(start, min(at[0], end - width)), at[1]
    mark(canvas, style.ground, left, top, width, LABEL_HEIGHT)
    words.paste(canvas, left + TAG_PADDING, top + LABEL_HEIGHT // 2)
    return left, left + width
