"""A cup's bracket: the heats on the left, each with a line to its winner's place in the final.

It is drawn about once a heat, so it is plain RGB.
"""

from dataclasses import dataclass
from math import cos, pi

from PIL import Image

from bot.features.cups.ui.pictures import heats
from bot.features.cups.ui.pictures.heats import BracketHeat
from bot.ui.pictures import encode, render
from bot.ui.pictures.layout import GAP, HEADER_HEIGHT, WIDTH
from bot.ui.pictures.names import drawable
from bot.ui.pictures.palette import BRASS, FELT, GOLD, INK, MUTED, PANEL, PAPER, Colour, blend
from bot.ui.pictures.pen import Pen
from bot.ui.pictures.scenes import Scene
from bot.ui.pictures.stamps import paste_emblem, paste_plate, write, write_name

INSET = 16
MARGIN = 12
CHAMPION_HEIGHT = 128
TROPHY_SIZE = 92
LINES_LEFT = MARGIN + heats.WIDTH
FINAL_WIDTH = 256
FINAL_LEFT = WIDTH - MARGIN - FINAL_WIDTH
PLACE_HEIGHT, PLACE_GAP, PLACE_INSET = 46, 6, 10
# Beside heats that list their entrants there is room for a trophy on top of the final.
TOPPING_HEIGHT = 96
LINE_WIDTH, LINE_STEPS = 5, 24


@dataclass(frozen=True, slots=True)
class BracketScene(Scene):
    heading: str
    heats: tuple[BracketHeat, ...]
    final: BracketHeat  # its entrants are the winners so far, in the heats' order; its winner is the champion
    champion_label: str  # "Champion"


@render.register
def render_bracket(scene: BracketScene) -> bytes:
    return encode(draw_bracket(scene))


def draw_bracket(scene: BracketScene) -> Image.Image:
    columns = heats.columns_of_names(scene.heats)
    heights = [heats.height(heat, count) for heat, count in zip(scene.heats, columns, strict=True)]
    final_height = heats.LABEL_HEIGHT + len(heights) * (PLACE_HEIGHT + PLACE_GAP) + PLACE_GAP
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
        champions = number == champions_heat(scene)
        heats.draw_heat(canvas, heat, columns[number], (MARGIN, top), champions)
        draw_line(canvas, top + heats.exit_level(heat, columns[number]), places[number], line_colour(heat, champions))
        top += heights[number] + gap
    return canvas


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
    ground, quiet = heats.draw_plate(canvas, final, (FINAL_LEFT, top), (FINAL_WIDTH, height))
    first = top + height - PLACE_GAP - places * (PLACE_HEIGHT + PLACE_GAP)
    label_top, centre = first - heats.LABEL_HEIGHT, FINAL_LEFT + FINAL_WIDTH // 2
    if label_top > top:
        paste_emblem(canvas, "trophy", (centre, top + 56), 76, PAPER if final.live else BRASS)
    heats.write_label(canvas, final, (FINAL_LEFT, label_top), FINAL_WIDTH, PAPER, centred=True)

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


def line_colour(heat: BracketHeat, champions: bool) -> Colour:
    if champions:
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
