"""Pictures are judged by their pixels and bytes. `bench/pictures.py` measures their speed."""

import random
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest
from PIL import Image, ImageChops

from bot.locales import words
from bot.rules.cards import JACK, JOKER, KING, QUEEN, Card, Suit
from bot.ui import phrases
from bot.ui.pictures import render
from bot.ui.pictures.cache import BUDGET_BYTES, SPRITES, cached_sprite
from bot.ui.pictures.chart import trace
from bot.ui.pictures.fonts import SMALLEST_SIZE, drawable, fit
from bot.ui.pictures.layout import layout_for
from bot.ui.pictures.palette import FELT, PAPER, PEACE_PALETTE
from bot.ui.pictures.recap import CHART_TOP, HEADER_HEIGHT, STANDINGS_TOP, draw_recap
from bot.ui.pictures.scenes import Line, RecapScene, Role, TableScene
from bot.ui.pictures.table import draw_table, warm_up
from bot.ui.pictures.text import Style, lettering, name_sprite
from bot.ui.scenery import alt_text
from tests.ui.pictures.scenes import (
    MOST_BYTES,
    PACK,
    has_gold,
    named,
    picture,
    plain_difference,
    real_scenes,
    seat,
    table,
)

PLAYERS = range(2, 11)


def recap(*counts, places=None, wars=()):
    places = places or range(1, len(counts) + 1)
    lines = (Line(named(f"Player {n}"), tuple(counts[n]), place) for n, place in enumerate(places))
    return RecapScene(tuple(lines), wars, max(map(len, counts)) - 1, "Winner", "", "Round 2")


@pytest.mark.parametrize("players", [2, 3, 4])
def test_the_busiest_small_table_stays_within_the_size_limit(players):
    rng = random.Random(players)
    courts = [card for card in PACK if card.rank in (JACK, QUEEN, KING, JOKER)]
    for _ in range(20):
        seats = [
            seat(
                name=named("".join(rng.choices("aąbcčdeęėgkmsšžWQ", k=32))),
                role=Role.PLAYER if number else Role.TAKER,
                face_up=tuple(rng.sample(courts, 4)),
                face_down=9,
                held=rng.randint(25, 99),
                leads=number == 1,
            )
            for number in range(players)
        ]
        assert len(render(table(*seats, heading="Raundas 1234", war="TRIGUBAS KARAS!"))) <= MOST_BYTES


@pytest.mark.parametrize("players", PLAYERS)
def test_a_table_keeps_its_size_whatever_happens(players):
    extremes = [
        seat(face_up=()),
        seat(role=Role.FIGHTER, face_up=PACK, face_down=150),
        seat(role=Role.TAKER, name=named("W" * 32), held=10**6, leads=True),
        seat(role=Role.OUT, face_up=(), held=0),
        seat(role=Role.OUT, face_up=PACK[:2], face_down=2),
    ]
    scenes = [table(*[extreme] * players, war="KARAS! " * 20, pot=10**9) for extreme in extremes]
    scenes.append(TableScene((seat(),) * players, "", "", 0, "", ""))
    assert len({picture(scene).size for scene in scenes}) == 1


@pytest.mark.parametrize(("players", "tallest"), [(2, 320), (3, 320), (4, 480), (5, 480), (6, 480)])
def test_a_table_leaves_room_on_a_phone_for_the_news_and_the_buttons(players, tallest):
    width, height = picture(table(*[seat()] * players)).size
    assert width == 720
    assert height <= tallest


@pytest.mark.parametrize("players", PLAYERS)
def test_a_war_stays_within_its_own_seat(players):
    others = [seat()] * (players - 1)
    fighter = seat(role=Role.TAKER, name=named("W" * 32), face_up=PACK, face_down=99, held=108, leads=True)
    calm, busy = (picture(table(first, *others)).convert("RGB") for first in (seat(), fighter))
    _, _, right, _ = ImageChops.difference(calm, busy).getbbox()
    assert right <= layout_for(players).corners[1][0]


@pytest.mark.parametrize("players", [2, 10])
def test_every_card_looks_different(players):
    warm_up()
    pictures = {render(table(seat(face_up=(card,)), *[seat()] * (players - 1))) for card in PACK}
    assert len(pictures) == len(PACK)


@pytest.mark.parametrize("players", [2, 3, 10])
@pytest.mark.parametrize(
    "change",
    [
        {"role": Role.TAKER},
        {"role": Role.BYSTANDER},
        {"role": Role.OUT},
        {"role": Role.FIGHTER},
        {"leads": True},
        {"held": 12},
    ],
    ids=str,
)
def test_what_matters_shows_without_colour(players, change):
    others = [seat()] * (players - 1)
    assert plain_difference(table(seat(), *others), table(seat(**change), *others)) > 25


def test_a_war_shows_without_colour():
    assert plain_difference(table(seat(), seat()), table(seat(), seat(), war="WAR!")) > 1000


@pytest.mark.parametrize("players", PLAYERS)
def test_the_taker_stands_out_far_more_than_the_leader_without_colour(players):
    others = [seat()] * (players - 1)
    plain, taker, leader = (table(first, *others) for first in (seat(), seat(role=Role.TAKER), seat(leads=True)))
    assert plain_difference(plain, taker) > 5 * plain_difference(plain, leader) > 0


@pytest.mark.parametrize("war", ["", "WAR!"])
def test_only_the_taker_is_gold(war):
    assert has_gold(picture(table(seat(role=Role.TAKER), seat(), war=war)))
    for role in set(Role) - {Role.TAKER}:
        for face_up in [(), *((card,) for card in PACK[:20])]:
            assert not has_gold(picture(table(seat(role=role, face_up=face_up, leads=True), seat(), war=war)))


@pytest.mark.parametrize("players", [2, 6, 10])
def test_every_number_of_cards_looks_different(players):
    others = [seat()] * (players - 1)
    assert len({render(table(seat(held=held), *others)) for held in range(109)}) == 109


@pytest.mark.parametrize("players", [2, 6, 10])
@pytest.mark.parametrize("role", [Role.FIGHTER, Role.TAKER])
def test_the_pot_is_shown_in_the_header_and_never_beside_a_count(players, role):
    scenes = [table(seat(role=role), *[seat()] * (players - 1), war="WAR!", pot=pot) for pot in (107, 108)]
    *_, bottom = ImageChops.difference(*(picture(scene).convert("RGB") for scene in scenes)).getbbox()
    assert bottom < layout_for(players).corners[0][1]


def test_the_round_is_shown():
    assert render(table(seat(), seat())) != render(table(seat(), seat(), heading="Round 13"))


@pytest.mark.parametrize("players", [2, 3, 6])
def test_the_counts_and_the_pot_add_up_and_the_crown_is_on_the_highest_count(players):
    for view, scene in real_scenes(players):
        counts = [each.held for each in scene.seats]
        assert sum(counts) + (scene.pot if view.fighters else 0) == 54
        for each in scene.seats:
            assert not each.leads or sum(count >= each.held for count in counts) == 1


@pytest.mark.parametrize("language", ["en", "lt"])
def test_alt_text_tells_the_round_the_cards_the_counts_and_the_pot(language):
    _ = words(language)
    for view, scene in real_scenes(10, language):
        text = alt_text(replace(scene, seats=[replace(each, name=named("W" * 32)) for each in scene.seats]), _)
        assert text.startswith(scene.heading)
        assert len(text) < 1024
        assert (_("Pot: {cards}", cards=phrases.cards(scene.pot, _)) in text) == bool(view.reveal)
        for hand in view.hands:
            assert phrases.cards(hand.held, _) in text
            assert not hand.face_up or phrases.rank_name(hand.face_up[-1].rank, _) in text


@pytest.mark.parametrize(
    ("display", "shown"),
    [
        ("Ąžuolas Ėė Ųū", "Ąžuolas Ėė Ųū"),
        ("Дмитрий", "Дмитрий"),
        (":-)", ":-)"),
        ("🔥 Rūta ❤️ 👨‍👩‍👧", "Rūta"),
        ("𝓑𝓸𝓫", "Bob"),
        ("Z\u030cemaitis", "Žemaitis"),
        ("さくら", "username"),
        ("Ali علي", "username"),
        ("🔥_🔥", "username"),
        ("\u3164", "username"),
        ("", "username"),
    ],
)
def test_a_name_is_shown_as_far_as_the_font_can_draw_it(display, shown):
    assert drawable(named(display)) == shown


def test_a_name_that_cannot_be_drawn_gives_way_to_the_username_then_the_fallback():
    def with_name(name):
        return render(table(seat(name=name), seat()))

    assert with_name(named("さくら", "sakura")) == with_name(named("sakura"))
    assert with_name(named("さくら", "桜")) == with_name(named("Player 1"))


@pytest.mark.parametrize("text", ["W" * 32, "Raundas 1234", "1234567890" * 3, "a1" * 16, "TRIGUBAS KARAS!"])
@pytest.mark.parametrize("room", [60, 120, 300])
def test_text_keeps_to_its_room(text, room):
    rounding = 4
    assert 0 < lettering(text, Style(36, FELT, PAPER), room).width <= room + rounding
    assert 0 < name_sprite(text, Style(36, FELT, PAPER), room).width <= room + rounding


def test_text_is_cut_short_rather_than_shrunk_past_reading():
    assert fit("Žygimantas Ąžuolaitis", 40, 190) == ("Žygimantas…", SMALLEST_SIZE)


@pytest.mark.parametrize(
    ("draw", "scene"), [(draw_table, table(seat(), seat(), war="WAR!")), (draw_recap, recap((4, 6, 8), (4, 2, 0)))]
)
def test_a_png_is_sound_and_holds_exactly_what_was_drawn(draw, scene):
    picture(scene).verify()
    assert not ImageChops.difference(picture(scene).convert("RGB"), draw(scene).convert("RGB")).getbbox()


def test_the_palette_fits_a_png():
    assert len(PEACE_PALETTE) <= 3 * 256


@pytest.mark.parametrize("rounds", [0, 1, 1_500, 50_000])
@pytest.mark.parametrize("players", [2, 10])
def test_a_recap_is_drawn_for_a_match_of_any_length(players, rounds):
    counts = [[1 + (n + offset) % 20 for n in range(rounds + 1)] for offset in range(players)]
    wars = tuple(range(1, rounds + 1, 7))
    assert picture(recap(*counts, wars=wars)).size == picture(recap(*[(5, 5)] * players)).size


def test_a_recap_is_drawn_when_everyone_falls_together():
    assert picture(recap(*[(1, 0)] * 10, places=[1] * 10, wars=(1,))).format == "PNG"


def test_a_recap_shows_when_a_war_was():
    wars = [(), (1,), (2,), (1, 2)]
    assert len({render(recap((4, 6, 8), (4, 2, 0), wars=each)) for each in wars}) == len(wars)


@pytest.mark.parametrize("players", range(2, 7))
def test_a_recap_fits_a_phone(players):
    assert picture(recap(*[(5, 5)] * players)).height <= 560


def test_a_recap_gives_each_players_own_cards_and_not_the_packs():
    def parts(*counts):
        image = picture(recap(*counts))
        return image.crop((0, 0, image.width, HEADER_HEIGHT)), image.crop((0, STANDINGS_TOP, *image.size))

    assert parts((10, 14), (10, 6)) == parts((27, 14), (27, 6))
    assert parts((10, 14), (10, 6)) != parts((10, 14), (10, 5))


def test_the_winners_line_is_gold_from_any_seat():
    chart = picture(recap((4, 0), (4, 8), places=(2, 1)))
    assert has_gold(chart.crop((chart.width - 60, CHART_TOP, chart.width, CHART_TOP + 20)))


def test_a_long_line_keeps_its_peak_and_its_narrowest_escape():
    counts = [20] * 50_000
    counts[12_345], counts[33_333] = 53, 1
    points = trace(counts)
    assert {(12_345, 53), (33_333, 1)} <= set(points)
    assert len(points) < 300


def test_a_line_ends_where_its_player_went_out():
    assert trace((2, 1, 0, 0, 0)) == [(0, 2), (1, 1), (2, 0)]


@cached_sprite
def two_fifths_of_the_cache(shade):
    return Image.new("L", (2000, BUDGET_BYTES // 5000), shade)


def test_the_cache_forgets_the_least_recently_used():
    sprite = two_fifths_of_the_cache
    first, second = sprite(1), sprite(2)
    sprite(1)
    sprite(3)
    assert sprite(1) is first
    assert sprite(2) is not second
    assert SPRITES.currsize <= BUDGET_BYTES


def test_new_names_take_no_room_in_the_cache():
    def play_under(numbers):
        for number in numbers:
            render(table(seat(name=named(f"Ona {number}"), role=Role.TAKER), seat(name=named(f"Jonas {number}"))))

    play_under(range(10))
    held = SPRITES.currsize
    play_under(range(10, 100))
    assert SPRITES.currsize == held


def test_threads_that_overflow_the_cache_draw_the_same_pictures():
    scenes = [table(seat(name=named(f"Ona {n}")), seat(face_up=(Card(n, Suit.CLUBS),))) for n in range(2, 15)]
    scenes += [recap((4, 6, 8), (4, 2, 0))] * 3
    expected = list(map(render, scenes))

    def render_and_overflow(numbered):
        two_fifths_of_the_cache(numbered[0])
        return render(numbered[1])

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(render_and_overflow, enumerate(scenes * 2))) == expected * 2
    assert SPRITES.currsize <= BUDGET_BYTES
