"""The pure rules: accuracy over matches, each feat, and the nearest thing to earn."""

from dataclasses import replace
from functools import cache

import pytest

from bot.core import Place
from bot.features.progress.model.feats import MATCH_FEATS, PUZZLE_FEATS, REVIEW_FEATS, Feat, match_feats, review_feats
from bot.features.progress.model.form import Measured, form_of
from bot.features.progress.model.progress import NextStar, Progress
from bot.match.ladder import RUNGS, Attempt, LevelScore, level_reached
from bot.match.setup import Setup
from bot.match.state import Cause, Chooser, Finished, Kind, MatchHeader, Seat
from bot.match.story import begin, replay
from bot.match.summary import summarise
from bot.review.accuracy import Losses, accuracy
from tests.harness.bot_games import duel
from tests.harness.world import ANN, BOB


def whole(lost, by_lots=0.4):
    return Measured(Losses(lost, by_lots), whole=True)


def test_accuracy_divides_the_sums_and_is_never_below_zero():
    assert accuracy([Losses(0, 0.1), Losses(0.3, 0.3)]) == 25
    assert accuracy([Losses(0.9, 0.3)]) == 0
    assert accuracy([Losses(0, 0.001)]) is None


def test_the_form_is_of_the_latest_ten_matches_beside_the_ten_before():
    form = form_of([whole(0.06)] * 10 + [whole(0.3)] * 10)
    assert (form.accuracy, form.matches, form.before, form.plays_like) == (85, 10, 25, "hard")
    assert form.history == tuple(range(31, 86, 6))


def test_two_matches_are_too_few_for_a_trend_or_a_comparison():
    form = form_of([whole(0.2)] * 2)
    assert (form.accuracy, form.before, form.plays_like) == (50, None, None)


def test_matches_given_up_early_neither_push_out_bad_ones_nor_hide_a_mistake():
    played, easy_choice, blunder = [whole(0.2)] * 10, Losses(0, 0.01), Losses(0.4, 0.2)
    assert form_of([Measured(easy_choice, whole=False)] * 10 + played).accuracy == 51
    assert form_of([Measured(blunder, whole=False), *played]).accuracy == 43
    assert form_of([Measured(easy_choice, whole=False)] * 10) is None


def finished(played):
    header = MatchHeader(1, Place(1, 1, "en", True), Setup("tactics"), (Seat(Kind.PERSON, ANN), Seat(Kind.BOT)))
    ended = {"steps": 0, "picks": (), "cause": None, "dealt_at": 0, "ended_at": 0}
    chosen_by = ((Chooser.PERSON, Chooser.BOT),) * len(played.choices)
    return Finished(
        header, deal=played.deal, outcome=played.outcome, choices=played.choices, chosen_by=chosen_by, **ended
    )


def earned(match, played, feat):
    if feat in REVIEW_FEATS:
        return feat in review_feats(match, played.review(), 0)
    return feat in match_feats(match, summarise(played.deal, played.choices), 0)


@cache
def duel_earning(feat):
    duels = (duel("normal", "normal", seed) for seed in range(3000))
    return next(each for each in duels if earned(finished(each), each, feat))


def test_every_feat_has_one_test():
    assert sorted([*MATCH_FEATS, *REVIEW_FEATS, *PUZZLE_FEATS, Feat.LEAGUE_CHAMPION]) == sorted(Feat)


@pytest.mark.parametrize("feat", [*MATCH_FEATS, *REVIEW_FEATS])
def test_a_feat_can_be_earned_but_not_by_skipping_by_absence_or_with_a_friends_help(feat):
    match = finished(played := duel_earning(feat))
    absent = replace(match, chosen_by=((Chooser.LOT, Chooser.BOT),) * len(match.choices))
    with_friend = match.with_header(seats=(Seat(Kind.PERSON, ANN), Seat(Kind.PERSON, BOB)))
    assert not earned(replace(match, cause=Cause.ASKED), played, feat)
    assert not earned(absent, played, feat)
    assert not earned(match.with_header(setup=Setup("tactics", options={"limit": 1})), played, feat)
    assert earned(with_friend, played, feat) == (feat is Feat.FLAWLESS)


@pytest.mark.parametrize(("feat", "battles"), [(Feat.DOUBLE_WAR, 2), (Feat.TRIPLE_WAR, 3)])
def test_a_long_war_is_a_feat_for_its_taker_alone(feat, battles):
    played = duel_earning(feat)
    stories = replay(begin(played.deal), choices=played.choices)
    assert {each.reveal.taker for each in stories if each.battles >= battles and not each.game.fighters} == {0}
    other_side = finished(played).with_header(seats=(Seat(Kind.BOT), Seat(Kind.PERSON, ANN)))
    assert feat not in match_feats(other_side, summarise(played.deal, played.choices), 1)


def rungs(*runs):
    """For each level, its latest results, such as "WLW", or None for both stars."""

    def score(run):
        if run is None:
            return LevelScore(3, 3, (), 1, 2)
        recent = tuple(Attempt(at, result == "W") for at, result in enumerate(run))
        return LevelScore(run.count("W"), len(run), recent, 1 if "W" in run else None)

    return dict(zip(RUNGS, map(score, runs), strict=True))


@pytest.mark.parametrize(
    ("runs", "level", "nearest"),
    [
        (("", "", "", ""), "easy", NextStar("easy", False, 1)),
        (("W", "", "", ""), "normal", NextStar("normal", False, 1)),
        (("WLW", "L", "", ""), "normal", NextStar("easy", True, 1)),
        ((None, None, None, "WLL"), "master", NextStar("master", True, 3)),
        (("", "", "W", ""), "master", NextStar("easy", False, 1)),
        ((None,) * 4, "master", Feat.DOUBLE_WAR),
    ],
)
def test_the_present_level_and_the_nearest_thing_to_earn(runs, level, nearest):
    assert level_reached(rungs(*runs)) == level
    assert Progress(rungs(*runs), None, frozenset({Feat.FIRST_TRY}), 0).nearest == nearest
