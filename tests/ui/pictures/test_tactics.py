"""The picture of a Tactics table."""

import random
from dataclasses import replace
from itertools import combinations

import pytest
from PIL import ImageChops

from bot.rules.cards import ACE, JOKER, KING, QUEEN, Card
from bot.ui.pictures import render
from bot.ui.pictures.cache import SPRITES
from bot.ui.pictures.layout import layout_for
from bot.ui.pictures.palette import BLUE, PAPER
from bot.ui.pictures.scenes import Role
from tests.ui.pictures.scenes import (
    MOST_BYTES,
    PACK,
    as_tactics,
    has_gold,
    named,
    picture,
    plain_difference,
    real_scenes,
    seat,
    table,
)

PLAYERS = range(2, 7)
TILE_SHAPES = (2, 3, 4)
HAND = (Card(6), Card(9), Card(KING))


def tactics(players, war="", pot=2, **changes):
    """`changes` are to the first seat."""
    plain = seat(open=HAND)
    return table(replace(plain, **changes), *[plain] * (players - 1), war=war, pot=pot, tactics=True)


def changed_box(one, other):
    return ImageChops.difference(picture(one).convert("RGB"), picture(other).convert("RGB")).getbbox()


def commonest_colour(scene, box):
    return max(picture(scene).convert("RGB").crop(box).getcolors())[1]


@pytest.mark.parametrize(("players", "as_tall_as"), [(2, 2), (3, 3), (4, 6), (5, 5), (6, 6)])
def test_a_table_keeps_one_size_no_taller_than_a_traditional_one(players, as_tall_as):
    extremes = [
        seat(face_up=(), open=HAND),
        seat(role=Role.FIGHTER, face_up=PACK, face_down=80, open=HAND[:2]),
        seat(role=Role.TAKER, name=named("W" * 32), held=84, leads=True, open=HAND[:1], tag="W" * 32),
        seat(role=Role.OUT, held=0),
        seat(role=Role.TAKER),
    ]
    sizes = {picture(table(*[extreme] * players, war="WAR!", tactics=True)).size for extreme in extremes}
    assert sizes == {picture(table(*[seat()] * as_tall_as)).size}


@pytest.mark.parametrize("players", [2, 3, 4])
def test_a_small_table_stays_within_the_size_limit(players):
    rng = random.Random(players)
    assert max(len(render(as_tactics(rng, scene))) for _, scene in real_scenes(players)) <= MOST_BYTES


@pytest.mark.parametrize("players", TILE_SHAPES)
def test_any_two_open_ranks_differ_plainly_on_a_phone(players):
    scenes = [tactics(players, open=(Card(rank),)) for rank in range(2, JOKER + 1)]
    assert min(plain_difference(*pair) for pair in combinations(scenes, 2)) > 15


@pytest.mark.parametrize("players", TILE_SHAPES)
def test_open_cards_run_from_low_to_high_as_the_buttons_do(players):
    hands = [(*HAND[:slot], Card(HAND[slot].rank + 1), *HAND[slot + 1 :]) for slot in range(3)]
    low, middle, high = (changed_box(tactics(players), tactics(players, open=hand)) for hand in hands)
    assert low[2] < middle[0] < middle[2] < high[0]


@pytest.mark.parametrize("players", TILE_SHAPES)
def test_an_open_card_is_blue_and_lies_below_the_white_card_that_was_played(players):
    scene = tactics(players, face_up=(Card(7),), open=(Card(7),))
    played = changed_box(scene, tactics(players, face_up=(Card(ACE),), open=(Card(7),)))
    coming = changed_box(scene, tactics(players, face_up=(Card(7),), open=()))
    assert played[3] <= coming[1]
    assert (commonest_colour(scene, played), commonest_colour(scene, coming)) == (PAPER, BLUE)


@pytest.mark.parametrize("players", TILE_SHAPES)
@pytest.mark.parametrize(
    "change",
    [
        {"chosen": True},
        {"role": Role.TAKER},
        {"role": Role.FIGHTER},
        {"role": Role.BYSTANDER},
        {"role": Role.OUT},
        {"leads": True},
        {"held": 12},
        {"tag": "hard"},
        {"face_up": ()},
        {"face_up": (Card(QUEEN),)},
        {"open": HAND[:2]},
    ],
    ids=str,
)
def test_what_matters_shows_without_colour(players, change):
    assert plain_difference(tactics(players), tactics(players, **change)) > 25


@pytest.mark.parametrize("players", TILE_SHAPES)
def test_the_mark_of_having_chosen_touches_no_card(players):
    _, _, mark_right, _ = changed_box(tactics(players), tactics(players, chosen=True))
    cards = picture(tactics(players)).convert("RGB")
    assert BLUE not in [colour for _, colour in cards.crop((0, 0, mark_right, cards.height)).getcolors()]


def test_nobody_is_shown_to_have_chosen_until_a_war_is_won():
    def shows_choice(role):
        return render(tactics(2, "WAR!", role=role)) != render(tactics(2, "WAR!", role=role, chosen=True))

    assert not shows_choice(Role.FIGHTER)
    assert shows_choice(Role.TAKER)


@pytest.mark.parametrize("players", TILE_SHAPES)
@pytest.mark.parametrize("role", [Role.FIGHTER, Role.TAKER])
def test_every_pot_is_shown(players, role):
    assert len({render(tactics(players, "WAR!", pot, role=role, held=84)) for pot in range(2, 85)}) == 83


@pytest.mark.parametrize("players", PLAYERS)
def test_the_busiest_seat_keeps_to_its_own_place(players):
    busy = {"name": named("W" * 32), "tag": "W" * 32, "face_up": PACK, "face_down": 80, "held": 84, "leads": True}
    layout = layout_for(players, tactics=True)
    left, top, right, bottom = changed_box(tactics(players), tactics(players, role=Role.TAKER, **busy))
    assert (left, top) == layout.corners[0]
    assert (right - left, bottom - top) == (layout.tile.width, layout.tile.height)


def test_the_call_to_choose_is_as_blue_as_the_open_cards_and_above_the_seats():
    calling = replace(tactics(2), call="Round 13: choose")
    box = changed_box(tactics(2), calling)
    assert box[3] < layout_for(2, tactics=True).corners[0][1]
    assert commonest_colour(calling, box) == BLUE


def test_only_the_taker_is_gold():
    assert has_gold(picture(tactics(3, role=Role.TAKER)))
    assert not has_gold(picture(tactics(3, chosen=True, leads=True, tag="hard")))


def test_a_last_frame_with_no_open_cards_is_a_traditional_one_with_the_bots_level():
    last = table(seat(role=Role.TAKER), seat(), tactics=True)
    assert render(last) == render(replace(last, tactics=False))
    assert render(last) != render(replace(last, seats=(seat(role=Role.TAKER), seat(tag="hard"))))


def test_new_names_and_hands_take_no_room_in_the_cache():
    rng = random.Random(1)

    def play_under(numbers):
        for number in numbers:
            render(tactics(2, name=named(f"Ona {number}"), open=tuple(rng.sample(PACK, 3)), chosen=number % 2 == 0))

    play_under(range(100))
    held = SPRITES.currsize
    play_under(range(100, 200))
    assert SPRITES.currsize == held
