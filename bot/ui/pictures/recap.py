"""The picture that closes a match: who won, how it went, and the finishing order.

It is drawn once a match and its lines cross in many colours, so it is plain RGB.
"""

from math import ceil

from PIL import Image

from bot.ui.pictures import chart
from bot.ui.pictures.fonts import SMALLEST_SIZE, drawable, fit, typeset
from bot.ui.pictures.layout import WIDTH
from bot.ui.pictures.palette import FELT, GOLD, INK, MUTED, PANEL, PAPER, blend
from bot.ui.pictures.scenes import Line, RecapScene
from bot.ui.pictures.stamps import paste_emblem, stamp, write, write_name

INSET = 20
HEADER_HEIGHT = 104
CROWN_SIZE = 72
WINNERS_LEFT = 2 * INSET + CROWN_SIZE - 4
WINNERS_WIDTH = WIDTH - WINNERS_LEFT - INSET
MOST_WINNERS_NAMED = 4
CHART_TOP = HEADER_HEIGHT + 26
STANDINGS_TOP = CHART_TOP + chart.HEIGHT + 2
STANDINGS_GROUND = blend(PANEL, FELT, 0.4)
STANDINGS_PADDING = 6
COLUMNS = 2
ROW_HEIGHT = 46
ROW_SIZE = 34
CARDS_SIZE = 30


def draw_recap(scene: RecapScene) -> Image.Image:
    rows = ceil(len(scene.lines) / COLUMNS)
    canvas = Image.new("RGB", (WIDTH, STANDINGS_TOP + rows * ROW_HEIGHT + 2 * STANDINGS_PADDING), PANEL)
    draw_winners(canvas, scene)
    standings = sorted(scene.lines, key=lambda line: line.place)
    chart.draw_chart(canvas, scene, standings, CHART_TOP)
    draw_standings(canvas, standings, rows)
    return canvas


def draw_winners(canvas: Image.Image, scene: RecapScene) -> None:
    canvas.paste(GOLD, (0, 0, WIDTH, HEADER_HEIGHT))
    paste_emblem(canvas, "crown", (INSET + CROWN_SIZE / 2, HEADER_HEIGHT / 2), CROWN_SIZE, INK)
    write(canvas, scene.heading, (WINNERS_LEFT, 36), SMALLEST_SIZE, blend(INK, GOLD, 0.2), WINNERS_WIDTH)

    winners = [drawable(line.name) for line in scene.lines if line.place == 1]
    size = 54 if len(winners) == 1 else 42
    # A crowd of winners is counted here and named in the standings.
    named = winners if len(winners) <= MOST_WINNERS_NAMED else winners[: MOST_WINNERS_NAMED - 1]
    rest = f" +{len(winners) - len(named)}" if named != winners else ""
    text = ", ".join(named) + rest
    if len(named) > 1 and fit(text, size, WINNERS_WIDTH)[0] != text:
        # Each gets an equal share, so that one long name cannot push the others out.
        share = (WINNERS_WIDTH - 3 * size) // len(named)
        text = ", ".join(fit(name, SMALLEST_SIZE, share)[0] for name in named) + rest
    write_name(canvas, text, (WINNERS_LEFT, 87), size, INK, WINNERS_WIDTH)


def draw_standings(canvas: Image.Image, standings: list[Line], rows: int) -> None:
    """Each player's place, marker and name, and the cards of those who still held some."""
    canvas.paste(STANDINGS_GROUND, (0, STANDINGS_TOP, WIDTH, canvas.height))
    width = WIDTH // COLUMNS
    # Without a divide, a count would read as part of the place to its right.
    canvas.paste(PANEL, (width - 4, STANDINGS_TOP, width + 4, canvas.height))
    for position, line in enumerate(standings):
        column, row = divmod(position, rows)
        left, right = column * width, (column + 1) * width - 14
        middle = STANDINGS_TOP + STANDINGS_PADDING + row * ROW_HEIGHT + ROW_HEIGHT // 2
        ink = GOLD if line.place == 1 else PAPER
        stamp(canvas, typeset(str(line.place), SMALLEST_SIZE), (left + 24, middle), MUTED)
        chart.paste_marker(canvas, position, (left + 59, middle), chart.MARKER_SIZE)
        if held := line.counts[-1]:
            count = typeset(str(held), ROW_SIZE)
            paste_emblem(canvas, "cards", (right - CARDS_SIZE / 2, middle), CARDS_SIZE, MUTED)
            stamp(canvas, count, (right - CARDS_SIZE - 4 - count.width / 2, middle), ink)
            right -= CARDS_SIZE + count.width + 14
        write_name(canvas, drawable(line.name), (left + 80, middle + 12), ROW_SIZE, ink, right - left - 80)
