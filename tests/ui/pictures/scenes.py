"""Scenes to draw, which `bench.pictures` uses too, and ways to look at the result."""

import random
from dataclasses import replace
from io import BytesIO

from PIL import Image, ImageChops

from bot.core import Act, Member, Place
from bot.locales import ENGLISH, words
from bot.match import lobby, play
from bot.match.setup import Setup
from bot.match.state import Kind, Lobby, MatchHeader, Playing, Seat
from bot.match.view import play_view
from bot.rules.cards import Card, highest_cards
from bot.rules.shuffle import SECRET_BYTES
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


def nickname(rng: random.Random) -> str:
    return "".join(rng.choices("aeiouąėįūbdgjklmnprsštvž", k=rng.randint(4, 16)))


def dealt(rng: random.Random, players: int, cards: int) -> Playing:
    names = (nickname(rng) for _ in range(players))
    members = [Member(number, name.title(), name) for number, name in enumerate(names, 1)]
    seats = tuple(Seat(Kind.PERSON, member) for member in members)
    match = Lobby(
        MatchHeader(1, Place(1, 1, ENGLISH, pictures=True), Setup(options={"cards": cards}), seats), touched_at=0
    )
    return lobby.deal(match, Act(members[0], 0, rng.randbytes(SECRET_BYTES))).state


def as_tactics(rng: random.Random, scene: TableScene) -> TableScene:
    """The same frame with open cards at every seat, and a bot at every other, so that the two games compare."""
    seats = []
    for number, seat in enumerate(scene.seats):
        cards = sorted(rng.sample(PACK, 0 if seat.role is Role.OUT else 3), key=lambda card: card.rank)
        seats.append(replace(seat, open=tuple(cards), chosen=rng.random() < 0.5, tag="normal" if number % 2 else ""))
    return replace(scene, seats=tuple(seats), tactics=True)


def real_scenes(players, language="en"):
    """A match's deal and first steps, each as its view and its scene."""
    match = dealt(random.Random(players), players, 54)
    for _ in range(300):
        view = play_view(match)
        yield view, table_scene(view, Names(match, words(language)), words(language))
        if view.over:
            return
        match = play.step(match)
