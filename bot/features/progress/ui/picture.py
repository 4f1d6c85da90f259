"""The picture of a profile: accuracy with its trend, the streak, the stars of each level, and a medal for each feat."""

from dataclasses import dataclass
from functools import cache

from PIL import Image

from bot.match.ladder import STARS_A_LEVEL
from bot.ui.pictures import encode, render
from bot.ui.pictures.fonts import fit_words, typeset
from bot.ui.pictures.layout import GAP, WIDTH
from bot.ui.pictures.palette import FELT, GOLD, MUTED, PANEL, PAPER, Colour
from bot.ui.pictures.pen import Pen
from bot.ui.pictures.scenes import Scene
from bot.ui.pictures.shapes import STAR, Point
from bot.ui.pictures.stamps import paste_plate, stamp, write

RADIUS, INSET = 14, 18
LABEL_SIZE, FIGURE_SIZE = 34, 84
TOP_HEIGHT, LEVEL_HEIGHT, FEATS_HEIGHT = 160, 132, 112
ACCURACY_WIDTH, FIGURE_ROOM = 456, 200
TREND_SIZE, TREND_DOT = (216, 88), 8
LEAST_SPAN = 30
"""The trend's height stands for at least this many points, so that a small change looks small."""
STAR_SIZE, MEDAL_SIZE = 68, 44


@dataclass(frozen=True, slots=True)
class ProfileScene(Scene):
    accuracy: str  # "62%"
    history: tuple[int, ...]  # in per cent, oldest first
    streak: int
    levels: tuple[tuple[str, int], ...]  # each one's name and stars
    feats: int
    all_feats: int
    accuracy_label: str
    streak_label: str
    feats_label: str


@render.register
def render_profile(scene: ProfileScene) -> bytes:
    canvas = Image.new("RGB", (WIDTH, TOP_HEIGHT + LEVEL_HEIGHT + FEATS_HEIGHT + 4 * GAP), FELT)
    draw_figures(canvas, scene)
    draw_levels(canvas, scene, TOP_HEIGHT + 2 * GAP)
    draw_feats(canvas, scene, TOP_HEIGHT + LEVEL_HEIGHT + 3 * GAP)
    return encode(canvas)


def draw_figures(canvas: Image.Image, scene: ProfileScene) -> None:
    label, figure = GAP + 46, GAP + TOP_HEIGHT - 26
    paste_plate(canvas, (GAP, GAP), (ACCURACY_WIDTH, TOP_HEIGHT), RADIUS, PANEL)
    write(canvas, scene.accuracy_label, (GAP + INSET, label), LABEL_SIZE, MUTED, ACCURACY_WIDTH - 2 * INSET)
    write(canvas, scene.accuracy, (GAP + INSET, figure), FIGURE_SIZE, PAPER, FIGURE_ROOM)
    if len(scene.history) > 1:
        corner = GAP + ACCURACY_WIDTH - INSET - TREND_SIZE[0], figure + TREND_DOT - TREND_SIZE[1]
        canvas.paste(GOLD, corner, trend_mask(scene.history))

    left = ACCURACY_WIDTH + 2 * GAP
    width = WIDTH - GAP - left
    paste_plate(canvas, (left, GAP), (width, TOP_HEIGHT), RADIUS, PANEL)
    write(canvas, scene.streak_label, (left + INSET, label), LABEL_SIZE, MUTED, width - 2 * INSET)
    write(canvas, str(scene.streak), (left + INSET, figure), FIGURE_SIZE, PAPER, width - 2 * INSET)


def trend_mask(history: tuple[int, ...]) -> Image.Image:
    width, height = (side - 2 * TREND_DOT for side in TREND_SIZE)
    middle, span = (max(history) + min(history)) / 2, max(LEAST_SPAN, max(history) - min(history))
    path = tuple(
        (TREND_DOT + width * at / (len(history) - 1), TREND_DOT + height * (0.5 - (value - middle) / span))
        for at, value in enumerate(history)
    )
    pen = Pen(TREND_SIZE)
    pen.line(path, 255, width=6)
    for point in path:
        pen.dot(point, 3, 255)
    pen.dot(path[-1], TREND_DOT, 255)
    return pen.finish()


def draw_levels(canvas: Image.Image, scene: ProfileScene, top: int) -> None:
    across = (WIDTH - GAP) // len(scene.levels)
    for column, (name, stars) in enumerate(scene.levels):
        left, width = GAP + column * across, across - GAP
        paste_plate(canvas, (left, top), (width, LEVEL_HEIGHT), RADIUS, PANEL)
        for star in range(STARS_A_LEVEL):
            centre = left + width / 2 + (star - (STARS_A_LEVEL - 1) / 2) * STAR_SIZE, top + 48
            stamp(canvas, star_mask(), centre, GOLD if star < stars else FELT)
        centred(canvas, name, (left + width / 2, top + 104), PAPER if stars else MUTED, width - GAP)


def draw_feats(canvas: Image.Image, scene: ProfileScene, top: int) -> None:
    paste_plate(canvas, (GAP, top), (WIDTH - 2 * GAP, FEATS_HEIGHT), RADIUS, PANEL)
    left, room = GAP + INSET, WIDTH - 2 * (GAP + INSET)
    write(canvas, scene.feats_label, (left, top + 42), LABEL_SIZE, MUTED, room)
    for medal in range(scene.all_feats):
        centre = left + MEDAL_SIZE / 2 + medal * (room - MEDAL_SIZE) / (scene.all_feats - 1), top + 78
        stamp(canvas, medal_mask(), centre, GOLD if medal < scene.feats else FELT)


def centred(canvas: Image.Image, text: str, centre: Point, colour: Colour, room: int) -> None:
    stamp(canvas, typeset(*fit_words(text, LABEL_SIZE, room)), centre, colour)


@cache
def star_mask() -> Image.Image:
    pen, radius = Pen((STAR_SIZE, STAR_SIZE)), STAR_SIZE / 2
    pen.shape(STAR, (radius, radius), radius, 255)
    return pen.finish()


@cache
def medal_mask() -> Image.Image:
    pen, radius = Pen((MEDAL_SIZE, MEDAL_SIZE)), MEDAL_SIZE / 2
    for share, coverage in ((0.98, 255), (0.76, 110), (0.62, 255)):
        pen.dot((radius, radius), share * radius, coverage)
    return pen.finish()
