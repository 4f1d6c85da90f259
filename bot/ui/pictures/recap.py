"""The picture that closes a match: who won, how it went, and the finishing order.

It is drawn once a match and its lines cross in many colours, so it is plain RGB.
"""

from math import ceil

from PIL import Image

from bot.ui.pictures import chart
from bot.ui.pictures.fonts import BASELINE, fit, typeset
from bot.ui.pictures.layout import WIDTH
from bot.ui.pictures.markers import paste_emblem, paste_marker
from bot.ui.pictures.names import drawable
from bot.ui.pictures.palette import FELT, GOLD, INK, MUTED, PANEL, PAPER, Colour, blend
from bot.ui.pictures.scenes import Line, RecapScene

INSET = 20
HEADER_HEIGHT = 104
CROWN_SIZE = 72
WINNERS_LEFT = 2 * INSET + CROWN_SIZE - 4
WINNERS_WIDTH = WIDTH - WINNERS_LEFT - INSET
MOST_WINNERS_NAMED = 4
TOTALS_HEIGHT = 68
CHART_TOP = HEADER_HEIGHT + TOTALS_HEIGHT
STANDINGS_TOP = CHART_TOP + chart.HEIGHT + 6
STANDINGS_GROUND = blend(PANEL, FELT, 0.4)
STANDINGS_PADDING = 10
ROW_HEIGHT = 38


def draw_recap(scene: RecapScene) -> Image.Image:
    columns = 2 if len(scene.lines) in (2, 4) else 3
    rows = ceil(len(scene.lines) / columns)
    canvas = Image.new("RGB", (WIDTH, STANDINGS_TOP + rows * ROW_HEIGHT + 2 * STANDINGS_PADDING), PANEL)
    draw_winners(canvas, scene)
    draw_totals(canvas, scene)
    standings = sorted(scene.lines, key=lambda line: line.place)
    chart.draw_chart(canvas, standings, scene.wars, scene.rounds, CHART_TOP)
    draw_standings(canvas, standings, columns, rows)
    return canvas


def write(canvas: Image.Image, text: str, at: tuple[int, int], size: int, colour: Colour, room: int = WIDTH) -> int:
    """Write from `at`, the left end of the baseline, and return the x at which the text ends."""
    text, size = fit(text, size, True, room)
    mask = typeset(text, size, heavy=True)
    canvas.paste(colour, (at[0], at[1] - round(size * BASELINE)), mask)
    return at[0] + mask.width


def draw_winners(canvas: Image.Image, scene: RecapScene) -> None:
    canvas.paste(GOLD, (0, 0, WIDTH, HEADER_HEIGHT))
    paste_emblem(canvas, "crown", (INSET + CROWN_SIZE / 2, HEADER_HEIGHT / 2), CROWN_SIZE, INK)
    write(canvas, scene.heading, (WINNERS_LEFT, 35), 26, blend(INK, GOLD, 0.2), WINNERS_WIDTH)

    winners = [drawable(line.name) for line in scene.lines if line.place == 1]
    size = 50 if len(winners) == 1 else 34
    # A crowd of winners is counted here and named in the standings.
    named = winners if len(winners) <= MOST_WINNERS_NAMED else winners[: MOST_WINNERS_NAMED - 1]
    rest = f" +{len(winners) - len(named)}" if named != winners else ""
    text = ", ".join(named) + rest
    if len(named) > 1 and fit(text, size, True, WINNERS_WIDTH)[0] != text:
        # Each gets an equal share, so that one long name cannot push the others out.
        share = (WINNERS_WIDTH - 3 * size) // len(named)
        text = ", ".join(fit(name, size, True, share)[0] for name in named) + rest
    write(canvas, text, (WINNERS_LEFT, 84), size, INK, WINNERS_WIDTH)


def draw_totals(canvas: Image.Image, scene: RecapScene) -> None:
    totals = (
        (scene.cards_label, sum(line.counts[0] for line in scene.lines)),
        (scene.rounds_label, scene.rounds),
        (scene.wars_label, scene.war_count),
    )
    width = (WIDTH - 2 * INSET) // len(totals)
    baseline = HEADER_HEIGHT + 38
    for column, (label, total) in enumerate(totals):
        # The label comes first, so that no language needs it to agree with the number.
        end = write(canvas, label, (INSET + column * width, baseline), 22, MUTED, width // 2)
        write(canvas, str(total), (end + 10, baseline), 30, PAPER, width // 2 - 14)


def draw_standings(canvas: Image.Image, standings: list[Line], columns: int, rows: int) -> None:
    canvas.paste(STANDINGS_GROUND, (0, STANDINGS_TOP, WIDTH, canvas.height))
    width = (WIDTH - INSET) // columns
    for position, line in enumerate(standings):
        column, row = divmod(position, rows)
        x = INSET + column * width
        middle = STANDINGS_TOP + STANDINGS_PADDING + row * ROW_HEIGHT + ROW_HEIGHT // 2
        won = line.place == 1
        place_left = x - 7 if line.place >= 10 else x + 4
        write(canvas, str(line.place), (place_left, middle + 9), 24, GOLD if won else MUTED)
        paste_marker(canvas, position, (x + 41, middle), chart.MARKER_SIZE)
        write(canvas, drawable(line.name), (x + 62, middle + 9), 25, GOLD if won else PAPER, width - 72)
