"""A cup's bracket: the heats on the left, each with a line to its winner's place in the final.

It is drawn about once a heat, so it is plain RGB.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil, cos, pi

from PIL import Image

from bot.ui.pictures import encode, render
from bot.ui.pictures.fonts import SMALLEST_SIZE, drawable, fit_words, typeset
from bot.ui.pictures.layout import GAP, HEADER_HEIGHT, WIDTH
from bot.ui.pictures.palette import AT_WAR, BRASS, FELT, GOLD, INK, MUTED, PANEL, PAPER, Colour, blend
from bot.ui.pictures.pen import Pen
from bot.ui.pictures.scenes import Name, Scene
from bot.ui.pictures.stamps import paste_emblem, paste_plate, write, write_name

HEAT_WIDTH = 384
RADIUS, RIM = 14, 4
LABEL_HEIGHT, LABEL_BASELINE, LABEL_SIZE = 48, 35, 32
SWORDS_SIZE = 30
ROW_HEIGHT, FOOT = 40, 8
LIVE = AT_WAR[FELT]
# All the heats together. A chat shrinks a picture that is much taller than it is wide, and its names with it.
MOST_HEIGHT = 640

INSET = 16
MARGIN = 12
CHAMPION_HEIGHT = 128
TROPHY_SIZE = 92
LINES_LEFT = MARGIN + HEAT_WIDTH
FINAL_WIDTH = 256
FINAL_LEFT = WIDTH - MARGIN - FINAL_WIDTH
PLACE_HEIGHT, PLACE_GAP, PLACE_INSET = 46, 6, 10
# Beside heats that list their entrants there is room for a trophy on top of the final.
TOPPING_HEIGHT = 96
LINE_WIDTH, LINE_STEPS = 5, 24


@dataclass(frozen=True, slots=True)
class BracketHeat:
    label: str  # "Heat 3", "Final"
    entrants: tuple[Name, ...]
    winner: int | None  # an index into the entrants
    live: bool
    more: str = ""  # "10 players", for where the names do not fit


@dataclass(frozen=True, slots=True)
class BracketScene(Scene):
    heading: str
    heats: tuple[BracketHeat, ...]
    final: BracketHeat  # its entrants are the winners so far, in the heats' order; its winner is the champion
    champion_label: str  # "Champion"


def columns_of_names(heats: Sequence[BracketHeat]) -> list[int]:
    """In how many columns each heat lists its entrants. If they cannot all fit, only a live heat lists any."""
    for columns in (1, 2):
        if sum(heat_height(heat, columns) + GAP for heat in heats) <= MOST_HEIGHT:
            return [columns] * len(heats)
    return [2 if heat.live else 0 for heat in heats]


def heat_height(heat: BracketHeat, columns: int) -> int:
    return LABEL_HEIGHT + (ceil(len(heat.entrants) / columns) * ROW_HEIGHT + FOOT if columns else 0)


def exit_level(heat: BracketHeat, columns: int) -> int:
    """How far down the heat its line to the final starts: at its winner, if they are listed."""
    if columns and heat.winner is not None:
        return LABEL_HEIGHT + heat.winner // columns * ROW_HEIGHT + ROW_HEIGHT // 2
    return heat_height(heat, columns) // 2


def draw_heat(canvas: Image.Image, heat: BracketHeat, columns: int, at: tuple[int, int], has_champion: bool) -> None:
    """`has_champion` says that the champion came from this heat."""
    if not columns:
        draw_counted(canvas, heat, at, has_champion)
        return

    ground, quiet = draw_plate(canvas, heat, at, (HEAT_WIDTH, heat_height(heat, columns)))
    write_label(canvas, heat, at, HEAT_WIDTH, PAPER if heat.live else quiet)
    width, padding = (HEAT_WIDTH - 2 * GAP) // columns, INSET - GAP
    for number, name in enumerate(heat.entrants):
        row, column = divmod(number, columns)
        x, y = at[0] + GAP + column * width, at[1] + LABEL_HEIGHT + row * ROW_HEIGHT
        if number == heat.winner:
            paste_plate(canvas, (x, y), (width, ROW_HEIGHT), 10, GOLD if has_champion else blend(ground, quiet, 0.25))
            ink = INK if has_champion else PAPER
        else:
            ink = PAPER if heat.winner is None else blend(ground, quiet, 0.8)
        size = LABEL_SIZE if columns == 1 else SMALLEST_SIZE
        write_name(canvas, drawable(name), (x + padding, y + 31), size, ink, width - padding - 4)


def draw_counted(canvas: Image.Image, heat: BracketHeat, at: tuple[int, int], has_champion: bool) -> None:
    """The label, and the number of entrants if the label leaves room."""
    paste_plate(canvas, at, (HEAT_WIDTH, LABEL_HEIGHT), RADIUS, GOLD if has_champion else PANEL)
    write_label(canvas, heat, at, HEAT_WIDTH, INK if has_champion else PAPER)
    count = typeset(heat.more, SMALLEST_SIZE)
    if typeset(heat.label, LABEL_SIZE).width + GAP + count.width <= HEAT_WIDTH - 2 * INSET:
        start = (at[0] + HEAT_WIDTH - INSET - count.width, at[1] + LABEL_BASELINE)
        write(canvas, heat.more, start, SMALLEST_SIZE, INK if has_champion else MUTED)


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


@render.register
def render_bracket(scene: BracketScene) -> bytes:
    columns = columns_of_names(scene.heats)
    heights = [heat_height(heat, count) for heat, count in zip(scene.heats, columns, strict=True)]
    final_height = LABEL_HEIGHT + len(heights) * (PLACE_HEIGHT + PLACE_GAP) + PLACE_GAP
    if all(columns):
        final_height += TOPPING_HEIGHT
    height = max(sum(heights) + GAP * (len(heights) - 1), final_height)
    top = HEADER_HEIGHT + (0 if scene.final.winner is None else CHAMPION_HEIGHT) + MARGIN

    canvas = Image.new("RGB", (WIDTH, top + height + MARGIN), FELT)
    draw_header(canvas, scene)
    places = draw_final(canvas, scene, top + (height - final_height) // 2, final_height)
    # Short heats spread out to stand as tall as the final.
    gap = (height - sum(heights)) // (len(heights) - 1)
    for number, heat in enumerate(scene.heats):
        has_champion = number == champions_heat(scene)
        draw_heat(canvas, heat, columns[number], (MARGIN, top), has_champion)
        draw_line(canvas, top + exit_level(heat, columns[number]), places[number], line_colour(heat, has_champion))
        top += heights[number] + gap
    return encode(canvas)


def decided_heats(scene: BracketScene) -> list[int]:
    """The heat that each finalist came from."""
    return [number for number, heat in enumerate(scene.heats) if heat.winner is not None]


def champions_heat(scene: BracketScene) -> int | None:
    return None if scene.final.winner is None else decided_heats(scene)[scene.final.winner]


def draw_header(canvas: Image.Image, scene: BracketScene) -> None:
    canvas.paste(PANEL, (0, 0, WIDTH, HEADER_HEIGHT))
    write(canvas, scene.heading, (INSET, 40), 34, PAPER, WIDTH - 2 * INSET)
    if scene.final.winner is None:
        return
    top, left = HEADER_HEIGHT, TROPHY_SIZE + 44
    canvas.paste(GOLD, (0, top, WIDTH, top + CHAMPION_HEIGHT))
    paste_emblem(canvas, "trophy", (left / 2, top + CHAMPION_HEIGHT / 2), TROPHY_SIZE, INK)
    room = WIDTH - left - INSET
    write(canvas, scene.champion_label, (left, top + 42), 32, blend(INK, GOLD, 0.2), room)
    write_name(canvas, drawable(scene.final.entrants[scene.final.winner]), (left, top + 106), 66, INK, room)


def draw_final(canvas: Image.Image, scene: BracketScene, top: int, height: int) -> list[int]:
    """A place for each heat's winner, empty until there is one. Returns how far down each is."""
    final, places = scene.final, len(scene.heats)
    ground, quiet = draw_plate(canvas, final, (FINAL_LEFT, top), (FINAL_WIDTH, height))
    first = top + height - PLACE_GAP - places * (PLACE_HEIGHT + PLACE_GAP)
    label_top, centre = first - LABEL_HEIGHT, FINAL_LEFT + FINAL_WIDTH // 2
    if label_top > top:
        paste_emblem(canvas, "trophy", (centre, top + 56), 76, PAPER if final.live else BRASS)
    write_label(canvas, final, (FINAL_LEFT, label_top), FINAL_WIDTH, PAPER, centred=True)

    left, width = FINAL_LEFT + PLACE_INSET, FINAL_WIDTH - 2 * PLACE_INSET
    tops = [first + place * (PLACE_HEIGHT + PLACE_GAP) for place in range(places)]
    finalists = dict(zip(decided_heats(scene), final.entrants, strict=False))
    for place, place_top in enumerate(tops):
        if place not in finalists:
            fill, ink = blend(ground, quiet, 0.1), quiet
        elif place == champions_heat(scene):
            fill, ink = GOLD, INK
        else:
            fill, ink = (PAPER, INK) if final.winner is None else (blend(ground, quiet, 0.2), PAPER)
        paste_plate(canvas, (left, place_top), (width, PLACE_HEIGHT), 10, fill)
        if place in finalists:
            write_name(canvas, drawable(finalists[place]), (left + 10, place_top + 34), 32, ink, width - 18)
    return [place_top + PLACE_HEIGHT // 2 for place_top in tops]


def line_colour(heat: BracketHeat, has_champion: bool) -> Colour:
    if has_champion:
        return GOLD
    if heat.live:
        return PAPER
    return PANEL if heat.winner is None else MUTED


def draw_line(canvas: Image.Image, start: int, end: int, colour: Colour) -> None:
    """An S across the gap between a heat and the final."""
    width, top = FINAL_LEFT - LINES_LEFT, min(start, end) - LINE_WIDTH
    pen = Pen((width, abs(end - start) + 2 * LINE_WIDTH))
    pen.origin = (0, -top)
    along = [step / LINE_STEPS for step in range(LINE_STEPS + 1)]
    path = tuple((width * part, start + (end - start) * (1 - cos(pi * part)) / 2) for part in along)
    pen.line(path, 255, LINE_WIDTH)
    # Pillow leaves a notch at every bend.
    for point in path:
        pen.dot(point, LINE_WIDTH / 2 - 0.2, 255)
    canvas.paste(colour, (LINES_LEFT, top), pen.finish())
