"""The picture of a puzzle: both players' cards as two rows, in the columns in which they will be drawn."""

from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from PIL import Image

from bot.features.puzzles.model.puzzle import Rival
from bot.features.puzzles.ui.faces import face
from bot.rules.game import OPEN_CARDS
from bot.ui.pictures import encode, render
from bot.ui.pictures.cache import cached_sprite
from bot.ui.pictures.fonts import SMALLEST_SIZE
from bot.ui.pictures.layout import HEADER_HEIGHT, WIDTH
from bot.ui.pictures.palette import (
    BLUE,
    BRASS,
    FELT,
    GOLD,
    INDEX,
    INK,
    MUTED,
    PANEL,
    PAPER,
    PEACE_PALETTE,
    RED,
    Colour,
    inked,
)
from bot.ui.pictures.pen import Pen
from bot.ui.pictures.props import plate_outline
from bot.ui.pictures.scenes import Scene
from bot.ui.pictures.table import HEADER_MIDDLE, HEADER_ROOM, HEADING, INSET
from bot.ui.pictures.text import CENTRE, RIGHT, Style, lettering, share_of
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
FACE_SIZE = 52
REPLY_CARD, REPLY_HEIGHT, REPLY_PADDING = (50, 62), 78, 6
ARROW_WIDTH = 24


class Reply(NamedTuple):
    """What the answering rival would do about one card."""

    own: int
    rivals: int
    gain: str  # "+3"


@dataclass(frozen=True, slots=True)
class PuzzleScene(Scene):
    quick = True

    rival: Rival
    own: tuple[int, ...]  # ranks: the open cards, then the pile
    rivals: tuple[int, ...]  # the same
    war_column: int | None  # the one that would decide a war
    heading: str  # "Round 2 of 4"
    score: str  # "Score: +1 · Goal: +6"
    rivals_label: str  # "Bruno plays", or "Roxy's cards"
    own_label: str  # "Your cards"
    piles_label: str  # "Piles, drawn from the left"
    war_label: str  # "Decides a war"
    replies: tuple[Reply, ...]  # none for the in-order rival
    replies_label: str  # "Roxy's answer to each of your cards"
    tie_label: str  # "War"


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
    replies_top = foot + LABEL_HEIGHT + MARGIN
    height = replies_top + (LABEL_HEIGHT + REPLY_HEIGHT + MARGIN if scene.replies else 0)
    canvas = Image.new("L", (WIDTH, height), INDEX[FELT])
    draw_header(canvas, scene)
    if scene.replies:
        draw_replies(canvas, scene, replies_top)

    def left_of(column: int) -> int:
        return MARGIN + column * across + PILE_GAP * (column >= OPEN_CARDS)

    in_order, above = scene.rival is Rival.IN_ORDER, rivals_top - LABEL_HEIGHT
    if in_order:
        mark(canvas, GOLD, MARGIN, rivals_top - LABEL_HEIGHT // 2, across, down + LABEL_HEIGHT // 2)
    style = Style(SMALLEST_SIZE, GOLD, INK) if in_order else Style(SMALLEST_SIZE, FELT, PAPER)
    start = MARGIN if in_order else MARGIN - RIM
    _, plays_end = tag(canvas, scene.rivals_label, style, (start, above), start, WIDTH * 2 // 5)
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
        left = left_of(column) + RIM
        draw_card(canvas, rivals, size, PLAYED_NEXT if in_order and not column else look, (left, rivals_top + RIM))
        draw_card(canvas, own, size, look, (left, own_top + RIM))
    canvas.putpalette(PEACE_PALETTE)
    return canvas


def draw_header(canvas: Image.Image, scene: PuzzleScene) -> None:
    canvas.paste(INDEX[PANEL], (0, 0, WIDTH, HEADER_HEIGHT))
    tile = plate_outline((FACE_SIZE, FACE_SIZE), MARK_RADIUS)
    canvas.paste(face(scene.rival, FACE_SIZE), (MARGIN, (HEADER_HEIGHT - FACE_SIZE) // 2), tile)
    room = HEADER_ROOM - FACE_SIZE - INSET
    score = lettering(scene.score, HEADING, share_of(room, scene.score, scene.heading))
    score.paste(canvas, WIDTH - INSET, HEADER_MIDDLE, RIGHT)
    lettering(scene.heading, HEADING, room - score.width).paste(canvas, INSET + FACE_SIZE, HEADER_MIDDLE)


def draw_replies(canvas: Image.Image, scene: PuzzleScene, top: int) -> None:
    """A band with a plate for each open card: that card, an arrow, the rival's reply and the round's score."""
    canvas.paste(INDEX[PANEL], (0, top, WIDTH, canvas.height))
    at = MARGIN - RIM, top
    tag(canvas, scene.replies_label, Style(SMALLEST_SIZE, PANEL, PAPER), at, MARGIN - RIM, RIGHT_EDGE)
    across, (card_width, card_height) = (WIDTH - MARGIN) // OPEN_CARDS, REPLY_CARD
    top += LABEL_HEIGHT
    middle, card_top = top + REPLY_HEIGHT // 2, top + (REPLY_HEIGHT - card_height) // 2
    for slot, reply in enumerate(scene.replies):
        war, left = reply.own == reply.rivals, MARGIN + slot * across
        ground, right = RED if war else FELT, left + across - MARGIN
        mark(canvas, ground, left, top, right - left, REPLY_HEIGHT)
        left += REPLY_PADDING
        draw_card(canvas, reply.own, REPLY_CARD, OPEN, (left, card_top))
        left += card_width
        canvas.paste(arrow(ground), (left, middle - ARROW_WIDTH // 2))
        left += ARROW_WIDTH
        draw_card(canvas, reply.rivals, REPLY_CARD, PLAYED_NEXT, (left, card_top))
        left += card_width
        rows = {middle - 18: scene.tie_label, middle + 18: reply.gain} if war else {middle: reply.gain}
        for y, text in rows.items():
            style = Style(SMALLEST_SIZE if war else HEADING.size, ground, PAPER)
            lettering(text, style, right - left - REPLY_PADDING).paste(canvas, (left + right) // 2, y, CENTRE)


@cached_sprite
def arrow(ground: Colour) -> Image.Image:
    pen = Pen((ARROW_WIDTH, ARROW_WIDTH), unit=ARROW_WIDTH / 12)
    pen.polygon(((1, 5), (5, 5), (5, 1.5), (11, 6), (5, 10.5), (5, 7), (1, 7)), 255)
    return inked(pen.finish(), ground, PAPER)


def draw_card(
    canvas: Image.Image, rank: int, size: tuple[int, int], look: tuple[Colour, Colour], at: tuple[int, int]
) -> None:
    canvas.paste(open_face(rank, size, *look), at, plate_outline(size, CARD_RADIUS))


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
