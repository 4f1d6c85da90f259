"""The chart of everyone's cards over a match, with its wars along the foot."""

from collections.abc import Sequence
from itertools import count, pairwise
from typing import NamedTuple

from PIL import Image, ImageDraw

from bot.ui.pictures.fonts import typeset
from bot.ui.pictures.markers import line_colour, paste_emblem, paste_marker, stamp
from bot.ui.pictures.palette import MUTED, PANEL, PAPER, blend
from bot.ui.pictures.scenes import Line
from bot.ui.pictures.shapes import Point

LEFT, RIGHT = 62, 692
PLOT_HEIGHT = 230
WARS_HEIGHT = 44
AXIS_HEIGHT = 32
HEIGHT = PLOT_HEIGHT + WARS_HEIGHT + AXIS_HEIGHT

LABEL_SIZE = 20
GRID = blend(PANEL, MUTED, 0.2)
WAR = (255, 128, 112)
TALLEST_WAR_BATTLES = 3
WAR_BATTLE_HEIGHT = 9
WAR_MARK_WIDTH = 3

# More stretches than this only blur a line at a phone's width.
STRETCHES = 70
SUPERSAMPLING = 2
WINNER_WIDTH, LOSER_WIDTH = 4, 2.5
MARKER_SIZE = 22
MARKER_SPACING = 210


Wars = Sequence[tuple[int, int]]


class Axes(NamedTuple):
    rounds: int
    cards: int
    top: int

    def at(self, round_number: float, cards: float) -> Point:
        x = LEFT + (RIGHT - LEFT) * round_number / self.rounds
        return x, self.top + PLOT_HEIGHT * (1 - cards / self.cards)


def draw_chart(canvas: Image.Image, lines: Sequence[Line], wars: Wars, rounds: int, top: int) -> None:
    """`lines` are in finishing order."""
    traces = [trace(line.counts) for line in lines]
    stride = rounds / max(1, max(len(line.counts) for line in lines) - 1)
    most = max(cards for points in traces for _, cards in points)
    axes = Axes(max(1, rounds), max(1, most), top)
    draw_grid(canvas, axes)
    draw_wars(canvas, wars, axes)

    # Winners go last, so that they lie on top.
    positions = range(len(lines))[::-1]
    paths = [[axes.at(index * stride, cards) for index, cards in points] for points in traces]
    for position in positions:
        draw_line(canvas, lines[position], position, paths[position])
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
    draw = ImageDraw.Draw(canvas)
    for cards in ticks(axes.cards, most=5):
        y = round(axes.at(0, cards)[1])
        draw.line((LEFT, y, RIGHT, y), GRID, 2 if cards == 0 else 1)
        label = typeset(str(cards), LABEL_SIZE, heavy=False)
        stamp(canvas, label, (LEFT - 14 - label.width / 2, y), MUTED)
    for round_number in ticks(axes.rounds, most=6):
        label = typeset(str(round_number), LABEL_SIZE, heavy=False)
        x = min(axes.at(round_number, 0)[0], canvas.width - 4 - label.width / 2)
        stamp(canvas, label, (x, axes.top + HEIGHT - AXIS_HEIGHT / 2), MUTED)


def draw_wars(canvas: Image.Image, wars: Wars, axes: Axes) -> None:
    """A mark for each war, taller for more battles. Of wars that share a spot, the longest shows."""
    floor = axes.top + PLOT_HEIGHT + WARS_HEIGHT - 2
    paste_emblem(canvas, "swords", (LEFT - 26, floor - 12), 24, WAR)
    longest: dict[int, int] = {}
    for round_number, battles in wars:
        x = LEFT + (RIGHT - LEFT) * round_number // axes.rounds
        longest[x] = max(battles, longest.get(x, 1))
    for x, battles in sorted(longest.items(), key=lambda mark: mark[1]):
        height = min(battles, TALLEST_WAR_BATTLES) * WAR_BATTLE_HEIGHT
        colour = PAPER if battles >= TALLEST_WAR_BATTLES else WAR
        canvas.paste(colour, (x - 1, floor - height, x - 1 + WAR_MARK_WIDTH, floor))


def draw_line(canvas: Image.Image, line: Line, position: int, path: list[Point]) -> None:
    width = WINNER_WIDTH if line.place == 1 else LOSER_WIDTH
    # The mask covers only the line's own box, which is small for a player who went out early.
    xs, ys = zip(*path, strict=True)
    left, top = int(min(xs)) - WINNER_WIDTH, int(min(ys)) - WINNER_WIDTH
    right, bottom = int(max(xs)) + WINNER_WIDTH, int(max(ys)) + WINNER_WIDTH
    mask = Image.new("L", ((right - left) * SUPERSAMPLING, (bottom - top) * SUPERSAMPLING))
    points = [((x - left) * SUPERSAMPLING, (y - top) * SUPERSAMPLING) for x, y in path]
    draw = ImageDraw.Draw(mask)
    draw.line(points, 255, round(width * SUPERSAMPLING))
    if line.place == 1:
        # Pillow leaves a notch at every bend, which shows only in a thick line.
        for point in points:
            draw.circle(point, (width * SUPERSAMPLING - 1) / 2, 255)
    canvas.paste(line_colour(position), (left, top), mask.reduce(SUPERSAMPLING))


def marker_spots(path: list[Point], stagger: float) -> list[Point]:
    """The end of the path, and points along it. `stagger` keeps one line's from hiding another's."""
    spots = [path[-1]]
    x = LEFT + MARKER_SPACING * stagger
    for (x0, y0), (x1, y1) in pairwise(path):
        while x <= min(x1, path[-1][0] - MARKER_SIZE):
            spots.append((x, y0 + (y1 - y0) * (x - x0) / (x1 - x0)))
            x += MARKER_SPACING
    return spots
