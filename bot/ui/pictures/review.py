"""The pictures of a review: the chance of winning over a match for two, and the position of one choice."""

from PIL import Image

from bot.ui.pictures import chart
from bot.ui.pictures.fonts import SMALLEST_SIZE, drawable, fit_words, typeset
from bot.ui.pictures.layout import WIDTH
from bot.ui.pictures.palette import FELT, GOLD, INK, MUTED, PANEL, PAPER, PEACE_PALETTE, Colour
from bot.ui.pictures.props import plate_mask
from bot.ui.pictures.scenes import ChanceScene, ChoiceScene, HandScene
from bot.ui.pictures.shapes import Point
from bot.ui.pictures.stamps import paste_emblem, paste_plate, stamp, write, write_name
from bot.ui.pictures.tray import open_face

INSET = 20
NAME_SIZE = 36
CHART_TOP = 92
DISC, COSTLY_SIZE = 0, 52

CARD = (104, 96)
CARD_RADIUS, CARD_RIM = 11, 7
CARDS_LEFT, COLUMN = 254, 152
NAME_ROOM = CARDS_LEFT - INSET
OPPONENT_HEIGHT, OWN_HEIGHT = 172, 226
WORTH_SIZE = 44


def draw_chances(scene: ChanceScene) -> Image.Image:
    canvas = Image.new("RGB", (WIDTH, CHART_TOP + chart.HEIGHT), PANEL)
    heading = typeset(*fit_words(scene.heading, SMALLEST_SIZE, WIDTH * 3 // 5))
    stamp(canvas, heading, (chart.RIGHT - heading.width / 2, 36), MUTED)
    write_name(canvas, drawable(scene.name), (INSET, 47), NAME_SIZE, GOLD, chart.RIGHT - heading.width - 2 * INSET)

    axes = chart.Axes(max(1, len(scene.chances) - 1), 100, CHART_TOP)
    chart.draw_grid(canvas, axes)
    chart.draw_foot(canvas, scene, axes)
    path = [axes.at(number, chance) for number, chance in enumerate(scene.chances)]
    chart.draw_line(canvas, path, GOLD, chart.WINNER_WIDTH)
    # The costliest goes last, so that it lies on top.
    for number in reversed(scene.costly):
        stamp(canvas, chart.marker_mask(DISC, COSTLY_SIZE), path[number], PAPER)
        centred(canvas, str(number), path[number], SMALLEST_SIZE, INK)
    return canvas


def draw_choice(scene: ChoiceScene) -> Image.Image:
    """The opponent sits across the table, as they would."""
    canvas = Image.new("RGB", (WIDTH, OPPONENT_HEIGHT + OWN_HEIGHT), PANEL)
    canvas.paste(FELT, (0, 0, WIDTH, OPPONENT_HEIGHT))
    draw_hand(canvas, scene.opponent, INSET)
    top = OPPONENT_HEIGHT + INSET
    draw_hand(canvas, scene.own, top)
    write(canvas, scene.worth_label, (INSET, top + CARD[1] + 88), SMALLEST_SIZE, MUTED, NAME_ROOM)
    return canvas


def draw_hand(canvas: Image.Image, hand: HandScene, top: int) -> None:
    write_name(canvas, drawable(hand.name), (INSET, top + 34), NAME_SIZE, PAPER, NAME_ROOM)
    count = typeset(str(hand.held), WORTH_SIZE)
    stamp(canvas, count, (INSET + count.width / 2, top + 74), PAPER)
    paste_emblem(canvas, "cards", (INSET + count.width + 26, top + 74), NAME_SIZE, MUTED)

    width, height = CARD
    for slot, card in enumerate(hand.cards):
        middle = CARDS_LEFT + slot * COLUMN + COLUMN // 2
        left, ink = middle - width // 2, GOLD if card.best else PAPER if card.label else MUTED
        if card.label:
            rim = width + 2 * CARD_RIM, height + 2 * CARD_RIM
            paste_plate(canvas, (left - CARD_RIM, top - CARD_RIM), rim, CARD_RADIUS + CARD_RIM, ink)
            centred(canvas, card.label, (middle, top + height + 28), SMALLEST_SIZE, ink)
        face = open_face(card.rank, CARD).copy()
        face.putpalette(PEACE_PALETTE)
        canvas.paste(face.convert("RGB"), (left, top), plate_mask(CARD, CARD_RADIUS))
        if card.worth:
            centred(canvas, card.worth, (middle, top + height + 76), WORTH_SIZE, ink)


def centred(canvas: Image.Image, text: str, centre: Point, size: int, colour: Colour) -> None:
    stamp(canvas, typeset(*fit_words(text, size, COLUMN)), centre, colour)
