"""The picture of a cup's bracket."""

import random
from dataclasses import replace

import pytest
from PIL import ImageChops

from bot.features.cups.ui.picture import CHAMPION_HEIGHT, FINAL_LEFT, LINES_LEFT
from bot.ui.pictures import render
from bot.ui.pictures.layout import HEADER_HEIGHT
from bot.ui.pictures.palette import FELT
from tests.features.cups.scenes import brackets
from tests.ui.pictures.scenes import has_gold, named, picture, plain_difference

SIZES = (4, 5, 9, 16, 17, 45, 100)
MOST_BYTES = 120_000
BEFORE, FIRST_HEAT, SECOND_HEAT, FINAL, AFTER = 0, 1, 2, -2, -1


def cup(entrants):
    return brackets(random.Random(entrants), entrants)


def with_heat(scene, number, **changes):
    heats = list(scene.heats)
    heats[number] = replace(heats[number], **changes)
    return replace(scene, heats=tuple(heats))


def with_final(scene, **changes):
    return replace(scene, final=replace(scene.final, **changes))


def renamed(heat, number):
    return (*heat.entrants[:number], named("Somebody else"), *heat.entrants[number + 1 :])


def shows_entrant(scene, heat, number):
    return render(scene) != render(with_heat(scene, heat, entrants=renamed(scene.heats[heat], number)))


@pytest.mark.parametrize("entrants", SIZES)
def test_a_bracket_is_light_and_about_square_at_most_at_every_stage(entrants):
    stages = cup(entrants)
    assert len(set(map(render, stages))) == len(stages)
    for scene in stages:
        width, height = picture(scene).size
        assert width == 720
        assert height <= 850
        assert len(render(scene)) <= MOST_BYTES


@pytest.mark.parametrize("entrants", [4, 9, 16])
def test_a_small_cup_names_everyone(entrants):
    scene = cup(entrants)[BEFORE]
    for number, heat in enumerate(scene.heats):
        assert all(shows_entrant(scene, number, entrant) for entrant in range(len(heat.entrants)))


def test_a_large_cup_names_the_live_heat_and_counts_the_others():
    scene = cup(100)[SECOND_HEAT]
    assert all(shows_entrant(scene, 1, entrant) for entrant in range(10))
    assert not shows_entrant(scene, 2, 0)
    assert render(scene) != render(with_heat(scene, 2, more=""))


@pytest.mark.parametrize("entrants", [4, 100])
def test_every_finalist_is_named(entrants):
    scene = cup(entrants)[FINAL]
    for number in range(len(scene.heats)):
        assert plain_difference(scene, with_final(scene, entrants=renamed(scene.final, number))) > 25


@pytest.mark.parametrize("entrants", [4, 16])
def test_what_is_live_and_who_won_show_without_colour(entrants):
    stages = cup(entrants)
    assert plain_difference(stages[BEFORE], stages[FIRST_HEAT]) > 300
    assert plain_difference(stages[FINAL], with_final(stages[FINAL], live=False)) > 300
    assert plain_difference(*(with_heat(stages[FINAL], 0, winner=winner) for winner in (0, 1))) > 100


@pytest.mark.parametrize("entrants", [4, 100])
def test_nothing_is_gold_until_there_is_a_champion(entrants):
    *earlier, after = cup(entrants)
    assert has_gold(picture(after))
    assert not any(has_gold(picture(scene)) for scene in earlier)


@pytest.mark.parametrize("champion", [0, 9])
def test_the_champions_heat_and_place_are_gold(champion):
    image = picture(with_final(cup(100)[AFTER], winner=champion))
    top = HEADER_HEIGHT + CHAMPION_HEIGHT
    middle = (top + image.height) // 2
    for left, right in ((0, LINES_LEFT), (LINES_LEFT, FINAL_LEFT), (FINAL_LEFT, image.width)):
        halves = image.crop((left, top, right, middle)), image.crop((left, middle, right, image.height))
        assert [has_gold(half) for half in halves] == [champion == 0, champion == 9]


def test_a_finalist_stands_opposite_their_own_heat_when_an_earlier_one_has_no_winner():
    scene = with_heat(cup(100)[BEFORE], 9, winner=0)
    one, other = (picture(with_final(scene, entrants=(named(name),))) for name in ("Ona", "Jonas"))
    _, top, _, _ = ImageChops.difference(one, other).getbbox()
    assert top > one.height * 0.85


@pytest.mark.parametrize("entrants", [4, 16, 100])
@pytest.mark.parametrize("stage", [SECOND_HEAT, AFTER])
def test_long_words_keep_to_their_plates(entrants, stage):
    def wordy(heat):
        return replace(heat, label="W" * 40, more="W" * 40, entrants=(named("W" * 32),) * len(heat.entrants))

    scene = cup(entrants)[stage]
    plain, long = (
        picture(scene),
        picture(replace(scene, heats=tuple(map(wordy, scene.heats)), final=wordy(scene.final))),
    )
    top = HEADER_HEIGHT + CHAMPION_HEIGHT
    between = (LINES_LEFT, top, FINAL_LEFT, plain.height)
    assert plain.crop(between) == long.crop(between)
    assert [colour for _, colour in long.crop((710, top, *long.size)).getcolors()] == [FELT]


def test_a_champion_whose_name_cannot_be_drawn_goes_by_their_username():
    def won_by(name):
        return render(with_final(cup(4)[AFTER], entrants=(name, named("Ona")), winner=0))

    assert won_by(named("さくら", "sakura")) == won_by(named("sakura"))
