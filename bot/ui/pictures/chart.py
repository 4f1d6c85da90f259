"""A chart over the rounds of a match, with its wars along the foot: of everyone's cards, or of a review's chances."""

from collections.abc import Sequence
from itertools import count, pairwise
from typing import NamedTuple

from PIL import Image, ImageDraw

from bot.ui.pictures.cache import cached_sprite
from bot.ui.pictures.fonts import SMALLEST_SIZE, fit_words, typeset
from bot.ui.pictures.palette import GOLD, MUTED, PANEL, Colour, blend
from bot.ui.pictures.pen import Pen
from bot.ui.pictures.scenes import ChanceScene, Line, RecapScene
from bot.ui.pictures.shapes import CROSS, DIAMOND, HEART, PLUS, STAR, Point, Shape, box, disc, turned
from bot.ui.pictures.stamps import paste_emblem, stamp

LEFT, RIGHT = 76, 690
PLOT_HEIGHT = 196
WARS_HEIGHT = 34
CAPTION_HEIGHT = 44
HEIGHT = PLOT_HEIGHT + WARS_HEIGHT + CAPTION_HEIGHT

GRID = blend(PANEL, MUTED, 0.25)
WAR = (255, 128, 112)
WAR_MARK_WIDTH, WAR_MARK_HEIGHT = 6, 16
SWORDS_SIZE = 30

# More stretches than this only blur a line at a phone's width.
STRETCHES = 50
SUPERSAMPLING = 2
WINNER_WIDTH, LOSER_WIDTH = 7, 5
MARKER_SIZE = 28
MARKER_SPACING = 300

TRIANGLE = ((0, -1), (1, 0.75), (-1, 0.75))
HOURGLASS = ((-0.8, -0.85), (0.8, -0.85), (0.15, 0), (0.8, 0.85), (-0.8, 0.85), (-0.15, 0))
# A line's colour and shape go by finishing position, so the winner's is gold.
MARKERS: tuple[tuple[Colour, Shape], ...] = (
    (GOLD, (disc(0, 0, 0.85),)),
    ((104, 196, 255), (box(-0.75, -0.75, 0.75, 0.75),)),
    ((255, 140, 190), (TRIANGLE,)),
    ((246, 246, 240), (DIAMOND,)),
    ((160, 232, 96), STAR),
    ((255, 146, 72), (turned(TRIANGLE, 180),)),
    ((190, 160, 255), PLUS),
    ((72, 228, 204), CROSS),
    ((255, 104, 104), (HEART,)),
    ((204, 188, 148), (HOURGLASS,)),
)
MARKER_RIM = 3


class Axes(NamedTuple):
    rounds: int
    highest: int
    top: int

    def at(self, round_number: float, value: float) -> Point:
        x = LEFT + (RIGHT - LEFT) * round_number / self.rounds
        return x, self.top + PLOT_HEIGHT * (1 - value / self.highest)


def draw_chart(canvas: Image.Image, scene: RecapScene, lines: Sequence[Line], top: int) -> None:
    """`lines` are the scene's, in finishing order."""
    traces = [trace(line.counts) for line in lines]
    stride = scene.rounds / max(1, max(len(line.counts) for line in lines) - 1)
    most = max(cards for points in traces for _, cards in points)
    axes = Axes(max(1, scene.rounds), max(1, most), top)
    draw_grid(canvas, axes)
    draw_foot(canvas, scene, axes)

    # Winners go last, so that they lie on top.
    positions = range(len(lines))[::-1]
    paths = [[axes.at(index * stride, cards) for index, cards in points] for points in traces]
    for position in positions:
        width = WINNER_WIDTH if lines[position].place == 1 else LOSER_WIDTH
        draw_line(canvas, paths[position], line_colour(position), width)
    for position in positions:
        for point in marker_spots(paths[position], (position + 0.5) / len(positions)):
            paste_marker(canvas, position, point, MARKER_SIZE)


def trace(counts: Sequence[int]) -> list[tuple[int, int]]:
    """(round, cards) until the player is out. A long match keeps each stretch's high and low."""
    last = counts.index(0) if 0 in counts else len(counts) - 1
    stride = max(1, len(counts) // STRETCHES)
    kept = {0, last}
    for start in range(0, last, stride):
        stretch = counts[start : min(start + stride, last)]
        kept |= {start + stretch.index(min(stretch)), start + stretch.index(max(stretch))}
    return [(round_number, counts[round_number]) for round_number in sorted(kept)]


def ticks(highest: int, most: int) -> range:
    """Round numbers from 0 to `highest`, in `most` steps or fewer."""
    steps = (digit * 10**power for power in count() for digit in (1, 2, 5))
    return range(0, highest + 1, next(step for step in steps if highest // step <= most))


def draw_grid(canvas: Image.Image, axes: Axes) -> None:
    for value in ticks(axes.highest, most=3):
        y = round(axes.at(0, value)[1])
        canvas.paste(GRID, (LEFT, y - 1, RIGHT, y + 1))
        label = typeset(str(value), SMALLEST_SIZE)
        stamp(canvas, label, (LEFT - 18 - label.width / 2, y), MUTED)


def draw_foot(canvas: Image.Image, scene: RecapScene | ChanceScene, axes: Axes) -> None:
    """A mark for each war, their number in the same colour, and the round where the chart ends."""
    floor = axes.top + PLOT_HEIGHT + WARS_HEIGHT
    for x in {round(axes.at(number, 0)[0]) - WAR_MARK_WIDTH // 2 for number in scene.wars}:
        canvas.paste(WAR, (x, floor - WAR_MARK_HEIGHT, x + WAR_MARK_WIDTH, floor))

    middle, room = floor + CAPTION_HEIGHT // 2, (RIGHT - LEFT) // 2
    end = typeset(*fit_words(scene.end_label, SMALLEST_SIZE, room))
    stamp(canvas, end, (RIGHT - end.width / 2, middle), MUTED)
    if scene.wars_label:
        wars = typeset(*fit_words(scene.wars_label, SMALLEST_SIZE, room))
        stamp(canvas, wars, (LEFT + wars.width / 2, middle), WAR)
        paste_emblem(canvas, "swords", (LEFT - SWORDS_SIZE, middle), SWORDS_SIZE, WAR)


def draw_line(canvas: Image.Image, path: list[Point], colour: Colour, width: int) -> None:
    # The mask covers only the line's own box, which is small for a player who went out early.
    xs, ys = zip(*path, strict=True)
    left, top = int(min(xs)) - WINNER_WIDTH, int(min(ys)) - WINNER_WIDTH
    right, bottom = int(max(xs)) + WINNER_WIDTH, int(max(ys)) + WINNER_WIDTH
    mask = Image.new("L", ((right - left) * SUPERSAMPLING, (bottom - top) * SUPERSAMPLING))
    points = [((x - left) * SUPERSAMPLING, (y - top) * SUPERSAMPLING) for x, y in path]
    draw = ImageDraw.Draw(mask)
    draw.line(points, 255, width * SUPERSAMPLING)
    # Pillow leaves a notch at every bend.
    for point in points:
        draw.circle(point, (width * SUPERSAMPLING - 1) / 2, 255)
    canvas.paste(colour, (left, top), mask.reduce(SUPERSAMPLING))


def marker_spots(path: list[Point], stagger: float) -> list[Point]:
    """The end of the path, and points along it. `stagger` keeps one line's from hiding another's."""
    spots = [path[-1]]
    x = LEFT + MARKER_SPACING * stagger
    for (x0, y0), (x1, y1) in pairwise(path):
        while x <= min(x1, path[-1][0] - MARKER_SIZE):
            spots.append((x, y0 + (y1 - y0) * (x - x0) / (x1 - x0)))
            x += MARKER_SPACING
    return spots


def line_colour(position: int) -> Colour:
    return MARKERS[position][0]


def paste_marker(canvas: Image.Image, position: int, centre: Point, size: int) -> None:
    # A rim of the background lifts the marker off the lines beneath it.
    stamp(canvas, marker_mask(position, size + 2 * MARKER_RIM), centre, PANEL)
    stamp(canvas, marker_mask(position, size), centre, line_colour(position))


@cached_sprite
def marker_mask(position: int, size: int) -> Image.Image:
    pen = Pen((size, size))
    pen.shape(MARKERS[position][1], (size / 2, size / 2), size / 2, 255)
    return pen.finish()
