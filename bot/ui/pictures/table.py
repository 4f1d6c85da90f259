"""The picture of a table during a match."""

from PIL import Image

from bot.rules.cards import highest_cards, pack_size
from bot.ui.pictures.cards import face
from bot.ui.pictures.layout import CARD_WIDTHS, HEADER_HEIGHT, WIDTH, layout_for
from bot.ui.pictures.palette import (
    FELT,
    GOLD,
    INDEX,
    MUTED,
    PANEL,
    PAPER,
    PEACE_PALETTE,
    RED,
    WAR_PALETTE,
)
from bot.ui.pictures.piles import draw_legend
from bot.ui.pictures.props import emblem, plate
from bot.ui.pictures.scenes import TableScene
from bot.ui.pictures.seat import draw_seat
from bot.ui.pictures.text import CENTRE, RIGHT, Style, lettering

INSET = 16
HEADER_MIDDLE = HEADER_HEIGHT // 2
CORNER_TEXT_WIDTH = 164
BANNER_SIZE = (344, 46)
SWORDS_SIZE = 32


def draw_table(scene: TableScene) -> Image.Image:
    layout = layout_for(len(scene.seats))
    canvas = Image.new("L", (WIDTH, layout.height), INDEX[FELT])
    draw_header(canvas, scene)
    for number in range(len(scene.seats)):
        draw_seat(canvas, scene, number, layout)
    if not layout.duel:
        draw_legend(canvas, scene)
    canvas.putpalette(WAR_PALETTE if scene.war else PEACE_PALETTE)
    return canvas


def draw_header(canvas: Image.Image, scene: TableScene) -> None:
    canvas.paste(INDEX[PANEL], (0, 0, WIDTH, HEADER_HEIGHT))
    heading_room = CORNER_TEXT_WIDTH + (0 if scene.war else BANNER_SIZE[0])
    lettering(scene.heading, Style(28, PANEL, PAPER), heading_room).paste(canvas, INSET, HEADER_MIDDLE)

    pot = lettering(str(scene.pot), Style(36, PANEL, GOLD), CORNER_TEXT_WIDTH // 2)
    pot.paste(canvas, WIDTH - INSET, HEADER_MIDDLE, RIGHT)
    label_room = CORNER_TEXT_WIDTH - pot.width - 8
    label = lettering(scene.pot_label, Style(24, PANEL, MUTED, heavy=False), label_room)
    label.paste(canvas, WIDTH - INSET - pot.width - 8, HEADER_MIDDLE + 2, RIGHT)

    if scene.war:
        draw_banner(canvas, scene.war)


def draw_banner(canvas: Image.Image, war: str) -> None:
    width, height = BANNER_SIZE
    left = (WIDTH - width) // 2
    canvas.paste(plate(BANNER_SIZE, 12, PANEL, PAPER), (left, HEADER_MIDDLE - height // 2))
    words = lettering(war, Style(36, PAPER, RED), width - 2 * (SWORDS_SIZE + 14))
    words.paste(canvas, WIDTH // 2, HEADER_MIDDLE, CENTRE)
    swords = emblem("swords", SWORDS_SIZE, PAPER, RED)
    for x in (left + 9, left + width - 9 - SWORDS_SIZE):
        canvas.paste(swords, (x, HEADER_MIDDLE - SWORDS_SIZE // 2))


def warm_up() -> None:
    """Draw every card face ahead of time: one costs as much as a few whole frames."""
    for width in set(CARD_WIDTHS.values()):
        for card in highest_cards(pack_size(jokers=True), jokers=True):
            face(card, width)
