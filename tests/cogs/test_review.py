"""The Review button, and the private pages behind it."""

import re
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.core import Member, Place
from bot.locales import languages, words
from bot.match.setup import Setup
from bot.match.state import BaseMatch, Kind, MatchHeader, Seat
from bot.review.choices import Grade
from bot.review.game import review_of
from bot.ui.pictures import render
from bot.ui.review import Page, review_frame
from tests.features.duels.visits import DAY, accepted, choose, play_rounds
from tests.harness.bot_games import duel, thrown
from tests.harness.limits import BIG_ID, assert_fits, names
from tests.harness.sim import button_id, controls, forged, labels, private, said, text_of
from tests.harness.strategies import tactics_deals
from tests.harness.tactics import played_out


def page_of(review, seat=0, number=0, name="Ann", pictures=True):
    seats = Seat(Kind.PERSON, Member(1, name, "ann")), Seat(Kind.PERSON, Member(2, "Bob", "bob"))
    return Page(
        BaseMatch(MatchHeader(BIG_ID, Place(1, 1, "en", pictures), Setup("tactics"), seats)), review, seat, number
    )


async def turned(sim, member, message, label):
    """The private message as that press leaves it."""
    await sim.answered(await member.click(message, label=label))
    return next(each for each in sim.channel.history(viewer=member) if each.id == message.id)


async def test_a_player_gets_their_own_side_privately_and_can_step_through_it(sim):
    await sim.dealt(sim.ann, sim.bob, preset="tactics")
    await played_out(sim, {sim.ann: "High", sim.bob: "Middle"})
    recap, summary = sim.text, private(await sim.press(sim.ann, "Review"))
    assert summary.content.startswith("🎯 **Accuracy: 0%**\n**Ann** ")
    assert summary.attachments[0].description.startswith("Chance of winning by round:")
    assert "A habit to break: the highest card" in text_of(summary)
    gains = re.findall(r"· ([+−]?\d+)\spoints?$", summary.embeds[0].description, re.MULTILINE)
    parts = [int(gain.replace("−", "-")) for gain in gains]
    assert len(parts) == 4
    assert summary.embeds[0].title == f"Chance of winning: 50% → {50 + sum(parts)}%"

    costliest = re.findall(r"^(Round \d+): (.*, not .*) · ", text_of(summary), re.MULTILINE)
    assert labels(summary) == [*(label for label, _ in costliest), "Previous", "Next", "Other side", "Play a bot"]
    assert 1 <= len(costliest) <= 3
    page = await turned(sim, sim.ann, summary, costliest[0][0])
    assert page.embeds[0].title == f"{costliest[0][0]} of 15"
    assert costliest[0][1].replace(", not", " was better than") in page.content.replace("slightly ", "")
    assert "(best)" in page.attachments[0].description

    page, titles = await turned(sim, sim.ann, page, "Summary"), []
    while not next(each for each in controls(page) if each.label == "Next").disabled:
        page = await turned(sim, sim.ann, page, "Next")
        titles.append(page.embeds[0].title)
    rounds = int(re.search(r"(\d+) rounds", recap)[1])
    assert titles == [f"Round {number} of 15" for number in range(1, rounds + 1)]
    assert sim.text == recap


async def test_a_spectator_starts_with_the_loser_and_can_take_the_other_side_after_a_restart(sim):
    await sim.played(sim.ann, sim.bob, preset="tactics")
    winner = re.search(r"\*\*\w+\*\*", sim.table().content)[0]
    page = private(await sim.press(sim.cat, "Review"))
    assert re.fullmatch(r"\*\*\w+\*\* loses\. Luck mattered most\.", page.content)
    await sim.restart()
    assert (await turned(sim, sim.cat, page, "Other side")).content == f"{winner} wins! Luck mattered most."


async def test_a_card_that_was_drawn_is_not_judged(sim):
    await sim.dealt(sim.ann, sim.bob, preset="tactics", limit=1)
    await played_out(sim, {sim.ann: "Low"})
    page = private(await sim.press(sim.bob, "Review"))
    assert "1 lot counts as luck." in text_of(page)
    assert "rough" in page.embeds[0].footer.text
    assert "was played by lot, so it is not judged" in (await turned(sim, sim.bob, page, "Next")).content


async def test_without_pictures_the_text_has_the_cards(sim):
    await sim.slash(sim.mod, "war-admin settings", pictures=False)
    await sim.played(sim.ann, sim.bob, preset="tactics")
    page = await turned(sim, sim.ann, private(await sim.press(sim.ann, "Review")), "Next")
    assert not page.attachments
    assert re.match(r"\*\*Ann\*\*: 10 cards · `\w+` \d+%", page.embeds[0].description)


async def test_a_picture_that_discord_refuses_costs_only_the_picture(sim):
    await sim.played(sim.ann, sim.bob, preset="tactics")
    sim.env.inject_error("POST", "/interactions/*", status=400, code=400001)
    page = private(await sim.press(sim.ann, "Review"))
    assert (page.attachments, "Guessing their cards" in text_of(page)) == ([], True)


@pytest.mark.parametrize(("players", "preset"), [(2, "quick"), (3, "tactics")])
async def test_no_other_game_has_a_review(sim, players, preset):
    await sim.played(*(sim.ann, sim.bob, sim.cat)[:players], preset=preset)
    assert "Review" not in labels(sim.table())
    review = button_id(sim.table(), "Record").replace("record", "review")
    assert said(await forged(sim, sim.ann, review)).startswith("That button or command is out of date")


async def test_there_is_no_review_before_the_end_and_no_page_past_it(sim):
    await sim.dealt(sim.ann, sim.bob, preset="tactics")
    (match,) = await sim.open_matches()
    assert "has not ended yet" in said(await forged(sim, sim.ann, f"karas:review:{match.id}"))
    await sim.slash(sim.mod, "stop")
    for detail in ("0:16:next", "2:1:next", "0:-1:next", "0:1"):
        assert "is out of date" in said(await forged(sim, sim.ann, f"karas:review_page:{match.id}:{detail}"))


def test_someone_who_played_well_and_lost_is_told_so_and_someone_careless_is_not():
    def verdicts(name):
        lost = (played for seed in range(12) if (played := duel(name, "master", seed)).outcome.winners == (1,))
        return {review_frame(page_of(played.review()), words("en")).content.splitlines()[-1] for played in lost}

    assert "**Ann** plays well, but loses." in verdicts("master") - verdicts("random")


def frame_of(review, number=0, seat=0):
    return review_frame(page_of(review, seat, number), words("en"))


def test_the_summary_gives_each_players_mistakes_in_points_and_says_whom_they_are_judged_against():
    frame = frame_of(thrown().review())
    assert frame.content == "🎯 **Accuracy: 0%**\n**Ann** loses. Mistakes cost 59 points of chance."
    assert frame.description.replace("\N{NO-BREAK SPACE}", " ").splitlines() == [
        "Mistakes by **Ann** · −59 points",
        "Mistakes by **Bob** · +97 points",
        "Guessing their cards · −58 points",
        "Luck · −30 points",
    ]
    assert frame.footer.splitlines() == [
        "Judged against a good player who sometimes slips. A point is a 1% chance.",
        "Accuracy: 0% · The best cards score 100%, and random ones 0%.",
    ]


@pytest.mark.parametrize(
    ("number", "told"),
    [
        (13, "`K` was better than `J`, by 44 points of chance. It was sure to take the round."),
        (13, "Against their `J`, the chance was 100% with `K` and 51% with `J`."),
        (15, "`A` was better than `7`, by 10 points of chance. It could take the round, and `7` could not."),
        (7, "`9` would have done worse against their `9`. But it does better on average."),
        (8, "`8` would have lost this round to their `K`. Even so, it leaves a better chance."),
    ],
)
def test_a_round_says_what_was_better_and_how_that_would_have_gone(number, told):
    frame = frame_of(thrown().review(), number)
    assert told in frame.content
    assert (
        "Judged against a good opponent who sometimes slips. With their cards, they would play: `" in frame.description
    )


def test_a_better_card_that_would_have_lost_the_round_is_never_advised_without_saying_so():
    reviews = [duel("random", "easy", seed).review() for seed in range(10)]
    told = [
        frame_of(review, each.number).content
        for review in reviews
        for each in review.costliest(0)
        if each.options[0].best < each.played.chosen(1) < each.played.chosen(0)
    ]
    assert told
    assert all("would have lost this round" in each or "Against their" in each for each in told)


def test_a_dominated_card_gets_no_tick_and_no_gold_rim_however_little_it_cost():
    reviews = [duel("random", "hard", seed).review() for seed in range(5)]
    frames = [
        frame_of(review, each.number)
        for review in reviews
        for each in review.rounds
        if each.played.chosen(0) in each.options[0].dominated and not each.points_lost(0)
    ]
    assert frames
    for frame in frames:
        assert "was slightly better than" in frame.content
        assert [card.label for card in frame.picture.scene.own.cards if card.best] == ["best"]


def test_a_sound_choice_that_went_badly_says_why():
    reviews = [duel("normal", "easy", seed).review() for seed in range(15)]
    told = {
        (each.grade(0), frame_of(review, each.number).content)
        for review in reviews
        for each in review.rounds
        if review.chance(0, each.number) <= review.chance(0, each.number - 1) - 20
    }
    assert any(grade is Grade.OUTGUESSED and "fair guess, but it went wrong" in text for grade, text in told)
    assert any(grade is Grade.GOOD and "lost by luck" in text for grade, text in told)


def test_nobody_who_played_only_their_lowest_card_hears_of_luck_whether_they_won_or_lost():
    verdicts = {frame_of(duel("lowest", "easy", seed).review()).content.splitlines()[-1] for seed in range(40)}
    assert not any("Luck" in each for each in verdicts)
    assert any(each.startswith("**Ann** wins, despite") for each in verdicts)


@pytest.mark.parametrize("rounds", [0, 3])
def test_a_duel_that_ended_on_time_says_so(rounds):
    played = duel("hard", "hard", 1)
    frame = review_frame(page_of(review_of(played.deal.begin(), played.choices[:rounds], (1,))), words("en"))
    assert (frame.content.splitlines()[-1], frame.title) == (
        "**Ann** loses. The match ended early.",
        "Chance of winning: 50% → 0%",
    )
    assert "The early end" in frame.description


async def test_a_slow_duel_that_was_lost_on_time_is_reviewed_as_far_as_it_went(sim):
    await accepted(sim)
    await play_rounds(sim, 2)
    await choose(sim, sim.bob)
    await sim.idle(2 * DAY)
    page = private(await sim.press(sim.ann, "Review"))
    assert page.content.splitlines()[-1] == "**Ann** loses. The match ended early."
    for _ in range(2):
        page = await turned(sim, sim.ann, page, "Next")
    assert page.embeds[0].title == "Round 2 of 15"
    assert next(each for each in controls(page) if each.label == "Next").disabled


@settings(max_examples=12)
@given(tactics_deals(most_seats=2), names, st.sampled_from(sorted(languages())), st.booleans())
def test_every_page_of_any_duel_fits_a_message(deal, name, language, pictures):
    review = duel("random", "easy", 1, deal).review({(2, 0)})
    for seat, number in product((0, 1), range(len(review.rounds) + 1)):
        frame = review_frame(page_of(review, seat, number, name, pictures), words(language))
        assert_fits(frame)
        if pictures and number in (0, len(review.rounds)):
            assert render(frame.picture.scene).startswith(b"\x89PNG")
