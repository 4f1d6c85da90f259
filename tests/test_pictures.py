"""Pictures are judged by their pixels and bytes. `bench/pictures.py` measures their speed."""

import random
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from io import BytesIO

import pytest
from PIL import Image, ImageChops

from bot.rules.cards import JACK, JOKER, KING, QUEEN, Card, Suit, highest_cards
from bot.ui.pictures import render, warm_up
from bot.ui.pictures.cache import BUDGET_BYTES, SPRITES, cached_sprite
from bot.ui.pictures.chart import trace
from bot.ui.pictures.layout import layout_for
from bot.ui.pictures.names import drawable
from bot.ui.pictures.palette import FELT, GOLD, PAPER, PEACE_PALETTE
from bot.ui.pictures.recap import draw_recap
from bot.ui.pictures.scenes import Line, Name, RecapScene, Role, SeatScene, TableScene
from bot.ui.pictures.seat import percentage
from bot.ui.pictures.table import draw_table
from bot.ui.pictures.text import Style, lettering

PACK = highest_cards(54, jokers=True)
PLAYERS = range(2, 11)
MOST_BYTES = 30_000


def named(display, username="username"):
    return Name(display, username, "Player 1")


def seat(**changes):
    return replace(SeatScene(named("Ona"), Role.PLAYER, (Card(7),), 0, 12, 9, 0.4, False, ""), **changes)


def table(*seats, **changes):
    return replace(TableScene(seats, "Round 12", "", 2, "Pot", "draw", "won"), **changes)


def recap(*counts, places=None, wars=()):
    places = places or range(1, len(counts) + 1)
    lines = (Line(named(f"Player {n}"), tuple(counts[n]), place) for n, place in enumerate(places))
    return RecapScene(tuple(lines), wars, max(map(len, counts)) - 1, len(wars), "Winner", "rounds", "cards", "wars")


def picture(scene):
    return Image.open(BytesIO(render(scene)))


def differ_plainly_in_grey(one, other):
    difference = ImageChops.difference(picture(one).convert("L"), picture(other).convert("L"))
    return sum(difference.histogram()[40:]) > 200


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
                draw_pile=rng.randint(25, 99),
                won_pile=rng.randint(25, 99),
                share=rng.random(),
                leads=number == 1,
                badge="" if number else "+52",
            )
            for number in range(players)
        ]
        assert len(render(table(*seats, heading="Raundas 1234", war="TRIGUBAS KARAS!"))) <= MOST_BYTES


@pytest.mark.parametrize("players", PLAYERS)
def test_a_table_keeps_its_size_whatever_happens(players):
    extremes = [
        seat(face_up=(), won_pile=0),
        seat(role=Role.FIGHTER, face_up=PACK, face_down=150, badge="KARAS" * 9),
        seat(role=Role.TAKER, name=named("W" * 32), draw_pile=10**6, share=1, leads=True, badge="+1000"),
        seat(role=Role.OUT, face_up=(), draw_pile=0, won_pile=0, share=0, badge="IŠKRITO"),
        seat(role=Role.OUT, face_up=PACK[:2], face_down=2),
    ]
    scenes = [table(*[extreme] * players, war="KARAS! " * 20, pot=10**9) for extreme in extremes]
    scenes.append(TableScene((seat(),) * players, "", "", 0, "", "", ""))
    assert len({picture(scene).size for scene in scenes}) == 1


@pytest.mark.parametrize("players", PLAYERS)
def test_a_war_stays_within_its_own_seat(players):
    others = [seat()] * (players - 1)
    fighter = seat(role=Role.TAKER, name=named("W" * 32), face_up=PACK, face_down=99, badge="W" * 32)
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
        {"role": Role.FIGHTER, "badge": "WAR"},
        {"face_down": 1},
        {"leads": True},
        {"share": 0.9},
    ],
    ids=str,
)
def test_what_matters_shows_without_colour(players, change):
    others = [seat()] * (players - 1)
    assert differ_plainly_in_grey(table(seat(), *others), table(seat(**change), *others))


def test_a_war_shows_without_colour():
    assert differ_plainly_in_grey(table(seat(), seat()), table(seat(), seat(), war="WAR!"))


@pytest.mark.parametrize("players", [2, 10])
def test_every_count_is_shown(players):
    others = [seat()] * (players - 1)
    scenes = [table(first, *others) for first in (seat(), seat(draw_pile=13), seat(won_pile=10))]
    scenes += [replace(scenes[0], pot=3), replace(scenes[0], heading="Round 13")]
    assert len(set(map(render, scenes))) == len(scenes)


def test_a_share_reads_as_none_or_all_only_when_it_is():
    assert [percentage(share) for share in (0, 0.001, 0.5, 0.999, 1)] == [0, 1, 50, 99, 100]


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
    assert 0 < lettering(text, Style(28, FELT, PAPER), room).width <= room + rounding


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
    wars = tuple((n, 1 + n % 5) for n in range(1, rounds + 1, 7))
    assert picture(recap(*counts, wars=wars)).size == picture(recap(*[(5, 5)] * players)).size


def test_a_recap_is_drawn_when_everyone_falls_together():
    assert picture(recap(*[(1, 0)] * 10, places=[1] * 10, wars=((1, 0),))).format == "PNG"


def test_a_recap_shows_when_a_war_was_and_how_long():
    wars = [(), ((1, 1),), ((2, 1),), ((2, 2),)]
    assert len({render(recap((4, 6, 8), (4, 2, 0), wars=each)) for each in wars}) == len(wars)


def test_the_winners_line_is_gold_from_any_seat():
    chart = picture(recap((4, 0), (4, 8), places=(2, 1)))
    top_right = chart.crop((chart.width - 60, 160, chart.width, 200))
    assert GOLD in [colour for _, colour in top_right.getcolors(10_000)]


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
