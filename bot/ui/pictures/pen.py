"""Smooth drawing. Pillow's shapes have jagged edges, so they are drawn large and then reduced."""

from PIL import Image, ImageDraw

from bot.ui.pictures.fonts import font
from bot.ui.pictures.palette import Colour
from bot.ui.pictures.shapes import Point, Polygon, Shape

SUPERSAMPLING = 3

Box = tuple[float, float, float, float]
Paint = Colour | int
"""A colour, or a coverage from 0 to 255 when drawing a mask."""


class Pen:
    """Draws in units of its own: `unit` pixels each, counted from `origin`. Edges are one unit wide."""

    def __init__(self, size: tuple[int, int], ground: Paint = 0, unit: float = 1) -> None:
        mode = "L" if isinstance(ground, int) else "RGB"
        self._sheet = Image.new(mode, (size[0] * SUPERSAMPLING, size[1] * SUPERSAMPLING), ground)
        self.origin: Point = (0, 0)
        self._draw = ImageDraw.Draw(self._sheet)
        self._scale = unit * SUPERSAMPLING

    def finish(self) -> Image.Image:
        return self._sheet.reduce(SUPERSAMPLING)

    def polygon(self, polygon: Polygon, fill: Paint, edge: Paint | None = None) -> None:
        self._draw.polygon(self._placed(polygon), fill)
        if edge is not None:
            self.line((*polygon, polygon[0]), edge)

    def line(self, points: Polygon, fill: Paint, width: float = 1) -> None:
        self._draw.line(self._placed(points), fill, round(width * self._scale))

    def shape(self, shape: Shape, centre: Point, radius: float, fill: Paint) -> None:
        for polygon in shape:
            self.polygon(tuple((centre[0] + x * radius, centre[1] + y * radius) for x, y in polygon), fill)

    def dot(self, centre: Point, radius: float, fill: Paint, edge: Paint | None = None) -> None:
        self._draw.circle(self._placed((centre,))[0], radius * self._scale, fill, edge, round(self._scale))

    def rounded(self, box: Box, radius: float, fill: Paint) -> None:
        (left, top), (right, bottom) = self._placed((box[:2], box[2:]))
        corners = round(left), round(top), round(right) - 1, round(bottom) - 1
        self._draw.rounded_rectangle(corners, round(radius * self._scale), fill)

    def text(self, text: str, baseline: Point, size: float, fill: Paint, tracking: float = 0) -> None:
        face = font(round(size * self._scale))
        x, y = self._placed((baseline,))[0]
        for letter in text:
            self._draw.text((round(x), round(y)), letter, fill, face, anchor="ls")
            x += face.getlength(letter) + tracking * self._scale

    def _placed(self, points: Polygon) -> list[Point]:
        left, top = self.origin
        return [((left + x) * self._scale, (top + y) * self._scale) for x, y in points]
