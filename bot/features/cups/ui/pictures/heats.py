"""A heat in a cup's bracket: its label, over its entrants' names or beside their number."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil

from PIL import Image

from bot.ui.pictures.fonts import SMALLEST_SIZE, fit_words, typeset
from bot.ui.pictures.layout import GAP
from bot.ui.pictures.names import drawable
from bot.ui.pictures.palette import AT_WAR, FELT, GOLD, INK, MUTED, PANEL, PAPER, Colour, blend
from bot.ui.pictures.scenes import Name
from bot.ui.pictures.stamps import paste_emblem, paste_plate, write, write_name

WIDTH = 384
INSET = 16
RADIUS, RIM = 14, 4
LABEL_HEIGHT, LABEL_BASELINE, LABEL_SIZE = 48, 35, 32
SWORDS_SIZE = 30
ROW_HEIGHT, FOOT = 40, 8
LIVE = AT_WAR[FELT]
# All the heats together. A chat shrinks a picture that is much taller than it is wide, and its names with it.
MOST_HEIGHT = 640


@dataclass(frozen=True, slots=True)
class BracketHeat:
    label: str  # "Heat 3", "Final"
    entrants: tuple[Name, ...]
    winner: int | None  # an index into the entrants
    live: bool
    more: str = ""  # "10 players", for where the names do not fit


def columns_of_names(heats: Sequence[BracketHeat]) -> list[int]:
    """In how many columns each heat lists its entrants. If they cannot all fit, only a live heat lists any."""
    for columns in (1, 2):
        if sum(height(heat, columns) + GAP for heat in heats) <= MOST_HEIGHT:
            return [columns] * len(heats)
    return [2 if heat.live else 0 for heat in heats]


def height(heat: BracketHeat, columns: int) -> int:
    return LABEL_HEIGHT + (ceil(len(heat.entrants) / columns) * ROW_HEIGHT + FOOT if columns else 0)


def exit_level(heat: BracketHeat, columns: int) -> int:
    """How far down the heat its line to the final starts: at its winner, if they are listed."""
    if columns and heat.winner is not None:
        return LABEL_HEIGHT + heat.winner // columns * ROW_HEIGHT + ROW_HEIGHT // 2
    return height(heat, columns) // 2


def draw_heat(canvas: Image.Image, heat: BracketHeat, columns: int, at: tuple[int, int], champions: bool) -> None:
    """`champions` says that the champion came from this heat."""
    if not columns:
        draw_counted(canvas, heat, at, champions)
        return

    ground, quiet = draw_plate(canvas, heat, at, (WIDTH, height(heat, columns)))
    write_label(canvas, heat, at, WIDTH, PAPER if heat.live else quiet)
    width, padding = (WIDTH - 2 * GAP) // columns, INSET - GAP
    for number, name in enumerate(heat.entrants):
        row, column = divmod(number, columns)
        x, y = at[0] + GAP + column * width, at[1] + LABEL_HEIGHT + row * ROW_HEIGHT
        if number == heat.winner:
            paste_plate(canvas, (x, y), (width, ROW_HEIGHT), 10, GOLD if champions else blend(ground, quiet, 0.25))
            ink = INK if champions else PAPER
        else:
            ink = PAPER if heat.winner is None else blend(ground, quiet, 0.8)
        size = LABEL_SIZE if columns == 1 else SMALLEST_SIZE
        write_name(canvas, drawable(name), (x + padding, y + 31), size, ink, width - padding - 4)


def draw_counted(canvas: Image.Image, heat: BracketHeat, at: tuple[int, int], champions: bool) -> None:
    """The label, and the number of entrants if the label leaves room."""
    paste_plate(canvas, at, (WIDTH, LABEL_HEIGHT), RADIUS, GOLD if champions else PANEL)
    write_label(canvas, heat, at, WIDTH, INK if champions else PAPER)
    count = typeset(heat.more, SMALLEST_SIZE)
    if typeset(heat.label, LABEL_SIZE).width + GAP + count.width <= WIDTH - 2 * INSET:
        start = (at[0] + WIDTH - INSET - count.width, at[1] + LABEL_BASELINE)
        write(canvas, heat.more, start, SMALLEST_SIZE, INK if champions else MUTED)


def draw_plate(
    canvas: Image.Image, heat: BracketHeat, at: tuple[int, int], size: tuple[int, int]
) -> tuple[Colour, Colour]:
    """A live heat looks like a seat at war. Returns the ground, and the ink for quiet words on it."""
    if not heat.live:
        paste_plate(canvas, at, size, RADIUS, PANEL)
        return PANEL, MUTED
    paste_plate(canvas, at, size, RADIUS, PAPER)
    inside = (size[0] - 2 * RIM, size[1] - 2 * RIM)
    paste_plate(canvas, (at[0] + RIM, at[1] + RIM), inside, RADIUS - RIM, LIVE)
    return LIVE, AT_WAR[MUTED]


def write_label(
    canvas: Image.Image, heat: BracketHeat, at: tuple[int, int], width: int, ink: Colour, centred: bool = False
) -> None:
    indent = SWORDS_SIZE + GAP if heat.live else 0
    room = width - 2 * INSET - indent
    spare = room - typeset(*fit_words(heat.label, LABEL_SIZE, room)).width
    left = at[0] + INSET + (spare // 2 if centred else 0)
    if heat.live:
        paste_emblem(canvas, "swords", (left + SWORDS_SIZE / 2, at[1] + LABEL_HEIGHT / 2), SWORDS_SIZE, ink)
    write(canvas, heat.label, (left + indent, at[1] + LABEL_BASELINE), LABEL_SIZE, ink, room)
