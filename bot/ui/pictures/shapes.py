"""Outlines of suits and emblems. Each is a few polygons within the square from -1 to 1."""

from math import cos, radians, sin

from bot.rules.cards import Suit

Point = tuple[float, float]
Polygon = tuple[Point, ...]
Shape = tuple[Polygon, ...]

CURVE_STEPS = 10


def curve(start: Point, *controls: Point) -> Polygon:
    """A chain of quadratic Bézier curves: after the start, a control point and an end point for each."""
    points = [start]
    for (x1, y1), (x2, y2) in zip(controls[::2], controls[1::2], strict=True):
        x0, y0 = points[-1]
        for step in range(1, CURVE_STEPS + 1):
            t = step / CURVE_STEPS
            a, b, c = (1 - t) ** 2, 2 * t * (1 - t), t**2
            points.append((a * x0 + b * x1 + c * x2, a * y0 + b * y1 + c * y2))
    return tuple(points)


def mirrored(half: Polygon) -> Polygon:
    """Complete a polygon that is symmetric about x = 0."""
    return half + tuple((-x, y) for x, y in reversed(half))


def turned(polygon: Polygon, degrees: float) -> Polygon:
    c, s = cos(radians(degrees)), sin(radians(degrees))
    return tuple((x * c - y * s, x * s + y * c) for x, y in polygon)


def star(points: int, inner: float) -> Polygon:
    corners = range(2 * points)
    return tuple(turned(((0, -inner if n % 2 else -1),), 180 * n / points)[0] for n in corners)


def disc(x: float, y: float, radius: float) -> Polygon:
    return tuple((x + radius * dx, y + radius * dy) for dx, dy in star(16, inner=1))


def box(left: float, top: float, right: float, bottom: float) -> Polygon:
    return (left, top), (right, top), (right, bottom), (left, bottom)


STEM = mirrored(curve((0.07, 0.1), (0.07, 0.8), (0.38, 1)))
HEART = mirrored(
    curve((0, -0.48), (0.14, -0.92), (0.5, -0.92), (0.95, -0.9), (0.95, -0.38), (0.95, -0.05), (0.55, 0.35),
          (0.2, 0.68), (0, 0.98))
)  # fmt: skip
SPADE = mirrored(
    curve((0, -1), (0.2, -0.7), (0.55, -0.42), (0.9, -0.12), (0.9, 0.2), (0.88, 0.62), (0.48, 0.62),
          (0.16, 0.62), (0, 0.26))
)  # fmt: skip
DIAMOND = mirrored(curve((0, -1), (0.34, -0.44), (0.8, 0), (0.34, 0.44), (0, 1)))
SUITS: dict[Suit, Shape] = {
    Suit.SPADES: (SPADE, STEM),
    Suit.HEARTS: (HEART,),
    Suit.DIAMONDS: (DIAMOND,),
    Suit.CLUBS: (disc(0, -0.54, 0.44), disc(-0.51, 0.2, 0.44), disc(0.51, 0.2, 0.44), disc(0, 0, 0.25), STEM),
}

STAR: Shape = (star(5, inner=0.46),)
CROWN: Shape = (
    mirrored(((0, -0.68), (0.38, 0.02), (0.86, -0.42), (0.68, 0.46))),
    box(-0.68, 0.58, 0.68, 0.8),
    disc(0, -0.68, 0.16),
    disc(-0.84, -0.42, 0.15),
    disc(0.84, -0.42, 0.15),
)
SWORD = mirrored(
    ((0, -1.36), (0.15, -1.1), (0.13, 0.52), (0.4, 0.52), (0.4, 0.7), (0.08, 0.7), (0.08, 1), (0.15, 1.1),
     (0, 1.25))
)  # fmt: skip
SWORDS: Shape = (turned(SWORD, 45), turned(SWORD, -45))
TICK: Shape = (((-0.95, 0.1), (-0.62, -0.23), (-0.26, 0.13), (0.62, -0.75), (0.95, -0.42), (-0.26, 0.79)),)
HANDLE = curve((0.55, -0.76), (0.8, -0.76), (0.98, -0.76), (1.02, -0.02), (0.36, 0.08), (0.38, 0), (0.42, -0.08),
               (0.8, -0.18), (0.82, -0.6), (0.7, -0.6), (0.55, -0.6))  # fmt: skip
TROPHY: Shape = (
    mirrored(curve((0.6, -0.94), (0.66, 0.14), (0.12, 0.3), (0.08, 0.62), (0.36, 0.68))),
    box(-0.5, 0.74, 0.5, 0.96),
    HANDLE,
    tuple((-x, y) for x, y in HANDLE),
)
PLUS: Shape = (box(-1, -0.3, 1, 0.3), box(-0.3, -1, 0.3, 1))
CROSS: Shape = tuple(turned(bar, 45) for bar in PLUS)
