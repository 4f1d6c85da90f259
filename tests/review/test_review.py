"""What the review makes of a duel."""

from itertools import combinations, permutations, product
from operator import ge
from statistics import fmean

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.bots.chances import table
from bot.bots.habits import Habit
from bot.review.choices import Grade, Reason, judge
from bot.review.game import Cause, review_of
from bot.review.remarks import remark_on
from bot.rules.cards import ACE, JOKER, KING
from bot.rules.options import Invalid
from tests.harness.bot_games import duel, swapped, thrown
from tests.harness.stacking import stacked
from tests.harness.strategies import tactics_deals

EVERY_CARD = frozenset(product(range(1, 16), (0, 1)))
# The first cards tie. Each then loses its fourth face down, and seat 0 wins the war with a king.
WAR_FIRST = "9 Q 7 JK K 6 8 10 J A", "9 J 6 A 7 8 10 Q K JK"


def opening(piles, *choices, limit=15, **options):
    return review_of(stacked(*piles, tactics=True, limit=limit, **options), choices, (0,))


@settings(max_examples=40)
@given(tactics_deals(most_seats=2), st.integers(0, 40), st.frozensets(st.sampled_from(sorted(EVERY_CARD))))
def test_the_parts_of_any_duel_add_up_however_early_it_stops(deal, rounds, lots):
    whole = duel("random", "easy", 1, deal)
    review = review_of(whole.deal.begin(), whole.choices[:rounds], whole.outcome.winners, lots)
    assert len(review.rounds) == min(rounds, whole.outcome.rounds)
    assert (review.unfinished is None) == (rounds >= whole.outcome.rounds)
    own, other = review.parts(0), review.parts(1)
    assert 50 + sum(own) == review.result(0) == 100 - review.result(1)
    assert own == tuple(-part for part in (other.opponents_mistakes, other.own_mistakes, *other[2:]))
    for each, seat in product(review.rounds, (0, 1)):
        assert 0 <= each.loss(seat) <= 1
        assert each.options[0].chance + each.options[1].chance == pytest.approx(1, abs=2e-4)


def test_every_card_of_a_good_mix_costs_nothing():
    rounds = [each for seed in range(10) for each in duel("random", "random", seed).review().rounds]
    mixed = [own for each in rounds for own in each.options if max(own.mix) < 0.9]
    assert len(mixed) > 30
    for own in mixed:
        used = [worth for worth, share in zip(own.worths, own.mix, strict=True) if share > 0.01]
        assert used == pytest.approx([max(own.worths)] * len(used), abs=1e-4)


def dominations(position, seat):
    """Pairs of ranks, of which the first is never worse than the second, and sometimes better."""
    rows = zip(position.sides[seat].open, table(position, seat), strict=True)
    for (high, better), (low, worse) in permutations(rows, 2):
        if all(map(ge, better, worse)) and sum(better) > sum(worse) + 1e-9:
            yield high, low


def with_choice(played, seat, rank):
    face_up = ((cards[0]._replace(rank=rank),) if at == seat else cards[:1] for at, cards in enumerate(played.face_up))
    return judge(played._replace(face_up=tuple(face_up)))


@settings(max_examples=60)
@given(st.none() | tactics_deals(most_seats=2), st.integers(0, 10**6))
def test_a_card_that_another_dominates_is_never_preferred_or_called_equal(deal, seed):
    for played, seat in product(duel("random", "easy", seed, deal).memory.rounds[-15:], (0, 1)):
        for high, low in dominations(played.position, seat):
            better, worse = with_choice(played, seat, high), with_choice(played, seat, low)
            assert low not in (better.options[seat].best, better.best_in_hindsight(seat))
            assert worse.grade(seat) in (Grade.DOMINATED, Grade.PUNISHED, Grade.MISTAKE)
            assert better.grade(seat) is not Grade.EQUAL
            assert worse.loss(seat) > 0
            assert worse.loss(seat) >= better.loss(seat)


def test_the_two_choices_that_threw_a_won_match_are_its_costliest():
    review = thrown().review()
    found = [(each.number, each.options[0].best, each.points_lost(0)) for each in review.costliest(0)]
    assert found[:2] == [(13, KING, 44), (15, ACE, 10)]
    assert (review.played_well(0), review.cause(0)) == (False, Cause.OWN_MISTAKES)


def test_no_choice_is_just_approved_when_another_card_would_have_done_far_better():
    reviews = [duel("random", "easy", seed).review() for seed in range(40)]
    rounds = [(review, each) for review in reviews for each in review.rounds]
    swings = [
        (review, each) for review, each in rounds if any(each.hindsight(0, r) >= 20 for r in each.options[0].ranks)
    ]
    grades = {each.grade(0) for _, each in swings}
    assert {Grade.OUTGUESSED, Grade.PUNISHED, Grade.MISTAKE} <= grades
    assert not grades & {Grade.GOOD, Grade.EQUAL, Grade.NEARLY_BEST}
    assert not any(review.played_well(0) for review, each in swings if each.grade(0) is Grade.PUNISHED)


def test_luck_is_never_the_story_of_fifteen_lowest_cards():
    reviews = [review for seed in range(60) if len((review := duel("lowest", "easy", seed).review()).rounds) == 15]
    assert any(review.parts(0).luck == min(review.parts(0)) and not review.result(0) for review in reviews)
    assert not {review.cause(0) for review in reviews} & {Cause.LUCK, Cause.GUESSING, Cause.PLAYED_WELL}


def test_random_choices_lose_about_what_lots_would_have():
    reviews = [duel("random", "hard", seed).review() for seed in range(40)]
    lost, by_lots = sum(each.lost(0) for each in reviews), sum(each.lost_by_lots(0) for each in reviews)
    assert lost == pytest.approx(by_lots, rel=0.2)


def test_a_loss_does_not_depend_on_the_card_that_came():
    losses = {opening(WAR_FIRST, (12, theirs)).rounds[0].loss(0) for theirs in (6, 9, 11)}
    assert len(losses) == 1


def test_no_order_of_the_piles_changes_how_a_round_is_judged():
    game = stacked(*WAR_FIRST, tactics=True, limit=15)
    orders = (swapped(game, seat, *places) for seat in (0, 1) for places in combinations(range(7), 2))
    firsts = {review_of(each, [(9, 9)], (0,)).rounds[0][1:] for each in orders}
    assert len(firsts) == 1


@pytest.mark.parametrize("seat", [0, 1])
def test_a_card_lost_face_down_changes_nothing_but_one_that_was_shown_does(seat):
    game, choices = stacked(*WAR_FIRST, tactics=True, limit=15), [(9, 9), (12, 11), (7, 6)]
    review = review_of(game, choices, (0,))
    assert review_of(swapped(game, seat, 0, 6), choices, (0,)) == review
    assert review_of(swapped(game, seat, 1, 6), choices, (0,)).rounds[1].options != review.rounds[1].options


@pytest.mark.parametrize(
    ("piles", "chosen", "limit", "best", "reason"),
    [
        (("9 A JK 6 7 8 10 J Q K", "6 7 8 9 10 J Q K A JK"), (JOKER, 6), 15, 9, Reason.WINS_CHEAPER),
        (("6 7 Q 8 9 10 J K A JK", "K A JK 6 7 8 9 10 J Q"), (12, KING), 15, 6, Reason.LOSES_CHEAPER),
        (("6 7 A 8", "9 10 K 8"), (6, 9), 1, ACE, Reason.SURE_OF_ROUND),
        (("6 7 A 8", "8 10 JK 8"), (6, 8), 1, ACE, Reason.HAS_A_CHANCE),
        (("6 9 A 8", "8 10 JK 8"), (9, 8), 1, ACE, Reason.TAKES_ROUND),
        (("6 7 K 8 A", "9 10 K 8 A"), (6, 9), 1, KING, Reason.SEEKS_WAR),
    ],
)
def test_a_plain_mistake_is_found_and_explained(piles, chosen, limit, best, reason):
    (first,) = opening(piles, chosen, limit=limit).costliest(0)
    assert (first.options[0].best, first.reason(0)) == (best, reason)


def test_the_last_round_is_exact_and_assumes_the_answer_that_punishes_a_slip():
    (last,) = opening(("6 9 JK", "7 8 10"), (9, 7), limit=1).rounds
    assert last.options[0].gains == ((0, 0, 0), (1, 1, 0), (1, 1, 1))
    assert last.options[0].worths == pytest.approx((0, 0.1, 1))
    assert (last.loss(0), last.loss(1), last.met(0, 9)) == (0.9, 0.05, 100)


def test_lots_are_not_judged():
    played = duel("highest", "random", 3)
    assert played.review().costliest(0)
    assert played.review().habit(0)
    review = played.review(EVERY_CARD)
    assert (review.costliest(0), review.habit(0), review.played_well(0)) == ([], None, False)
    assert review.parts(0) == (0, 0, 0, review.result(0) - 50, 0)


def test_a_duel_lost_on_time_owes_its_last_step_to_the_clock():
    review = review_of(duel("hard", "hard", 1).deal.begin(), (), (1,))
    (chance,) = review.chances(0)
    assert review.parts(0) == (0, 0, 0, chance - 50, -chance)


def test_only_a_habit_that_the_duel_shows_is_named():
    def habits(name):
        return [duel(name, "normal", seed).review().habit(0) for seed in range(20)]

    assert sum(shown is not None for shown in habits("hard") + habits("random")) <= 2
    named = [shown for shown in habits("highest") if shown]
    assert len(named) >= 17
    assert {(shown.habit, shown.occasions - shown.times) for shown in named} == {(Habit.HIGHEST, 0)}


def test_better_players_lose_less():
    """`python -m bench.review` plays enough duels to order every level."""
    names = "random", "normal", "master"
    lost = [fmean(-duel(name, "hard", seed).review().parts(0).own_mistakes for seed in range(20)) for name in names]
    assert lost == sorted(lost, reverse=True)


def test_the_table_remarks_rarely_and_as_the_review_does():
    rounds = [each for seed in range(30) for each in duel("easy", "master", seed).review().rounds]
    remarks = [(each, remark) for each in rounds if (remark := remark_on(each.played))]
    assert len(remarks) < len(rounds) / 12
    assert {remark.chosen == remark.best for _, remark in remarks} == {True, False}
    for each, (seat, chosen, best) in remarks:
        assert (chosen, best) == (each.played.chosen(seat), each.options[seat].best)
        assert each.points_lost(seat) == 0 or each.points_lost(seat) >= 15


@pytest.mark.parametrize(("piles", "options"), [(("A", "K"), {}), (("A", "K", "Q"), {"tactics": True, "limit": 1})])
def test_any_other_game_is_refused(piles, options):
    with pytest.raises(Invalid, match="only Tactics for two"):
        review_of(stacked(*piles, **options), (), (0,))
