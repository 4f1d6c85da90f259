"""Scenes to draw, and ways to look at the result."""

import random
from dataclasses import replace
from io import BytesIO

from PIL import Image, ImageChops

from bench.pictures import dealt
from bot.locales import words
from bot.match import play
from bot.match.view import play_view
from bot.rules.cards import Card, highest_cards
from bot.ui.names import Names
from bot.ui.pictures import render
from bot.ui.pictures.palette import GOLD
from bot.ui.pictures.scenes import Name, Role, SeatScene, TableScene
from bot.ui.scenery import table_scene

PACK = highest_cards(54, jokers=True)
MOST_BYTES = 30_000
PHONE_SCALE = 3


def named(display, username="username"):
    return Name(display, username, "Player 1")


def seat(**changes):
    return replace(SeatScene(named("Ona"), Role.PLAYER, (Card(7),), 0, 21, False), **changes)


def table(*seats, **changes):
    return replace(TableScene(seats, "Round 12", "", 2, "Pot", "OUT"), **changes)


def picture(scene):
    return Image.open(BytesIO(render(scene)))


def on_a_phone_in_grey(scene):
    return picture(scene).convert("L").reduce(PHONE_SCALE)


def plain_difference(one, other):
    """How many pixels plainly differ, at a phone's size and without colour."""
    return sum(ImageChops.difference(on_a_phone_in_grey(one), on_a_phone_in_grey(other)).histogram()[40:])


def has_gold(image):
    return GOLD in [colour for _, colour in image.convert("RGB").getcolors(100_000)]


def real_scenes(players, language="en"):
    """A match's deal and first steps, each as its view and its scene."""
    match = dealt(random.Random(players), players, 54)
    for _ in range(300):
        view = play_view(match)
        yield view, table_scene(view, Names(match, words(language)), words(language))
        if view.over:
            return
        match = play.step(match)
