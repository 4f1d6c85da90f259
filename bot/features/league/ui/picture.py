"""The league's table: a block for each division, and a row for each player. It is drawn once a day, so it is RGB."""

from dataclasses import dataclass

from PIL import Image

from bot.ui.pictures import encode, render
from bot.ui.pictures.fonts import SMALLEST_SIZE, drawable, fit_words, typeset
from bot.ui.pictures.layout import GAP, WIDTH
from bot.ui.pictures.palette import FELT, GOLD, INK, MUTED, PANEL, PAPER, Colour, blend
from bot.ui.pictures.scenes import Name, Scene
from bot.ui.pictures.stamps import paste_plate, write, write_name

RADIUS, INSET = 14, 24
HEAD_HEIGHT, ROW_HEIGHT, ROW_SIZE = 52, 48, 36
NAME_LEFT = 76
COLUMN_WIDTH = 132
CARDS_RIGHT = WIDTH - INSET
POINTS_RIGHT = CARDS_RIGHT - COLUMN_WIDTH - GAP


@dataclass(frozen=True, slots=True)
class TableRow:
    place: str
    name: Name
    points: str
    cards: str
    leads: bool
    out: bool


@dataclass(frozen=True, slots=True)
class LeagueScene(Scene):
    divisions: tuple[tuple[str, tuple[TableRow, ...]], ...]
    """Each with its heading."""
    points_label: str
    cards_label: str


@render.register
def render_league(scene: LeagueScene) -> bytes:
    heights = [HEAD_HEIGHT + ROW_HEIGHT * len(rows) + GAP for _, rows in scene.divisions]
    canvas, top = Image.new("RGB", (WIDTH, sum(heights) + GAP * (len(heights) + 1)), FELT), GAP
    for (heading, rows), height in zip(scene.divisions, heights, strict=True):
        paste_plate(canvas, (GAP, top), (WIDTH - 2 * GAP, height), RADIUS, PANEL)
        write(canvas, heading, (INSET, top + 38), SMALLEST_SIZE, MUTED, POINTS_RIGHT - COLUMN_WIDTH - INSET)
        write_in_column(canvas, scene.points_label, (POINTS_RIGHT, top + 38), SMALLEST_SIZE, MUTED)
        write_in_column(canvas, scene.cards_label, (CARDS_RIGHT, top + 38), SMALLEST_SIZE, MUTED)
        for number, row in enumerate(rows):
            draw_row(canvas, row, top + HEAD_HEIGHT + number * ROW_HEIGHT)
        top += height + GAP
    return encode(canvas)


def draw_row(canvas: Image.Image, row: TableRow, top: int) -> None:
    if row.leads:
        paste_plate(canvas, (2 * GAP, top + 1), (WIDTH - 4 * GAP, ROW_HEIGHT - 2), 10, GOLD)
    ink, baseline = INK if row.leads else blend(PANEL, MUTED, 0.7) if row.out else PAPER, top + 37
    write(canvas, row.place, (INSET + GAP, baseline), ROW_SIZE, ink)
    # The points are a digit or two, so a name may reach into their column.
    room = POINTS_RIGHT - GAP - typeset(*fit_words(row.points, ROW_SIZE, COLUMN_WIDTH)).width - INSET - NAME_LEFT
    write_name(canvas, drawable(row.name), (NAME_LEFT, baseline), ROW_SIZE, ink, room)
    write_in_column(canvas, row.points, (POINTS_RIGHT, baseline), ROW_SIZE, ink)
    write_in_column(canvas, row.cards, (CARDS_RIGHT - GAP, baseline), ROW_SIZE, ink)


def write_in_column(canvas: Image.Image, text: str, end: tuple[int, int], size: int, ink: Colour) -> None:
    """`end` is the right end of the baseline."""
    width = typeset(*fit_words(text, size, COLUMN_WIDTH)).width
    write(canvas, text, (end[0] - width, end[1]), size, ink, COLUMN_WIDTH)
