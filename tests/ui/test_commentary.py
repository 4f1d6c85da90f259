"""What the table says of a step, from piles that can be played by eye."""

from dataclasses import replace

import pytest

from bot.core import Member, Place
from bot.locales import words
from bot.match.setup import Setup
from bot.match.state import Chooser, Kind, MatchHeader, Playing, Seat
from bot.match.story import begin_with, replay
from bot.match.view import play_view
from bot.rules.deal import Deal
from bot.rules.options import Rules
from bot.ui.table import table_frame
from tests.harness.stacking import stacked


def text_after(steps, *piles, pictures=True, choices=(), chooser=Chooser.PERSON, **options):
    *_, story = replay(begin_with(stacked(*piles, **options)), steps, choices)
    seats = tuple(Seat(Kind.PERSON, Member(n, name, name)) for n, name in enumerate("ABCDEF"[: len(piles)], 1))
    deal = Deal(Rules(), 2, 2, bytes(32))
    match = Playing(
        MatchHeader(1, Place(1, 1, "en", pictures), Setup(pace="auto"), seats), deal=deal, dealt_at=0, story=story
    )
    match = replace(match, chosen_by=((chooser,) * len(piles),) * len(choices))
    frame = table_frame(play_view(match), words("en"))
    return f"{frame.content}\n{frame.description}".replace("\N{VARIATION SELECTOR-15}", "").replace("\xa0", " ")


def test_without_a_picture_the_text_tells_a_whole_round():
    piles = "K 2 9 4 4", "K 3 5 4 4", "7 4 4 4"
    assert text_after(2, *piles, pictures=False).splitlines()[:5] == [
        "**A** wins the war with `9♠` and takes 7 cards!",
        "🏆 `K♠` → `9♠` **A** 👑 · 9 cards",
        "▫️ `K♠` → `5♠` **B** · 2 cards",
        "▫️ `7♠` **C** · 3 cards",
        "Pot: 7 cards",
    ]
    assert text_after(2, *piles).splitlines()[1] == "**A** 9 · **B** 2 · **C** 3"


@pytest.mark.parametrize(
    ("steps", "piles", "options", "why"),
    [
        (2, ("K 2 5 2", "K 2 3 2", "9 2"), {}, "**C** has `9♠`, but only a fighter can win a war."),
        (1, ("5 2 8", "5 2 3", "K 2"), {"ties": "any"}, "**C** has `K♠`, but only a fighter can win a war."),
        (1, ("5 2 8", "5 2 3", "K 2"), {"ties": "any", "winner": "table"}, "**C** has `K♠`, which must wait"),
        (2, ("K 2 5 2", "K 2 3 2", "9 2"), {"winner": "table"}, "the highest card still showing was a bystander's"),
        (3, ("K 2 Q 2 4", "K 2 Q 2 3", "K 2 J"), {}, "**C** has `J♠`, but it lost an earlier battle"),
        (1, ("K", "K", "2 3"), {}, "Knocked out, with too few cards for a battle: **A** and **B**."),
        (2, ("K", "K 2 5", "K 2 3"), {"short": "lose"}, "**A** is out of cards, so `K♠` does not count."),
        (2, ("K 2 Q 2", "K 2 J 2", "Q 2 2"), {"winner": "table"}, "The highest cards still showing tie"),
        (3, ("K 2 Q 2 4", "K 2 Q 2 3", "K 2 J"), {"winner": "table"}, "**C** takes 13 cards with `J♠`."),
        (1, ("7", "7"), {}, "Nobody takes the pot"),
    ],
)
def test_when_the_highest_card_does_not_take_the_round_the_table_says_why(steps, piles, options, why):
    assert why in text_after(steps, *piles, **options)


@pytest.mark.parametrize(
    ("steps", "piles", "line"),
    [
        (1, ("7 2 9", "7 2 8"), "⚔️ Tied on `7`: **A** and **B** are at war!"),
        (2, ("7 2 9 2 K", "7 2 9 2 Q"), "⚔️ Tied again on `9`: **A** and **B** fight on!"),
        (1, ("9 2 2", "8 2 2"), "So close! **A** just beats `8♠` with `9♠`."),
        (1, ("JK 2 2", "A 2 2"), "**A** steals `A♠` with a joker!"),
        (1, ("9", "8 2 2"), "😅 **A** survives on a last card!"),
        (3, ("9 9 9 2 2", "2 2 2 9 9"), "🔥 **A** takes 3 rounds in a row."),
        (4, ("9 9 9 2 2", "2 2 2 9 9"), "✋ **A** loses a run of 3 rounds."),
        (2, ("7 2 9 2 2", "7 JK 3 2 2"), "😱 **B** loses 1 joker face down!"),
        (3, ("7 2 9 2 K 2", "7 A 9 A 3 2 2"), "😱 **B** loses 2 aces face down!"),
        (3, ("9 2 2 5 5", "3 9 9 5 5"), "👑 **B** takes the lead."),
        (1, ("9 2", "3 2"), "😰 Down to the last card: **B**."),
        (1, ("9 2 2", "3", "4 2 2"), "💀 Knocked out: **B**."),
        (8, ("2 2 2 2 A A 7", "9 9 9 9 3 3 7"), "🚀 What a comeback! From 3 cards, **A** now leads."),
    ],
)
def test_a_moment_that_matters_gets_its_line(steps, piles, line):
    assert line in text_after(steps, *piles).splitlines()


@pytest.mark.parametrize("pictures", [True, False])
def test_neither_an_explanation_nor_the_last_rounds_push_out_a_knock_out(pictures):
    told = text_after(2, "5 2 8 2", "5 2 3 2", "K", "4 2", ties="any", limit=3, pictures=pictures)
    assert "only a fighter can win a war" in told
    assert "💀 Knocked out: **C**." in told


def test_whoever_falls_before_a_battle_is_said_to_be_out_once():
    told = [text_after(steps, "K", "K 2 5 2", "K 2 3 2", "4 2", short="lose") for steps in (1, 2)]
    assert [text.count("💀") for text in told] == [1, 0]
    assert "too few cards for a battle: **A**." in told[0]


def test_each_rule_is_explained_twice_a_match_at_most():
    piles = "5 2 8 5 2 8 5 2 8", "5 2 3 5 2 3 5 2 3", "K K K 2", "4 4 4 4"
    told = [text_after(steps, *piles, ties="any") for steps in range(1, 7)]
    assert ["only a fighter" in text for text in told] == [True, True, False, False, False, False]


def test_an_ordinary_round_gets_only_its_headline_and_the_score():
    assert text_after(3, "9 2 9 2 2", "3 8 7 2 2").splitlines() == ["**A** takes `7♠` with `9♠`.", "**A** 6 · **B** 4"]


def test_like_rounds_in_a_row_are_worded_differently():
    assert len({text_after(steps, "9 9 9 9", "7 7 7 7").splitlines()[0] for steps in (1, 2, 3)}) == 3


@pytest.mark.parametrize(
    ("steps", "line"),
    [(1, None), (2, "⏱️ 3 rounds left. The score is level."), (4, "⏱️ 1 round left. **A** leads by 4."), (5, None)],
)
def test_the_last_rounds_before_a_limit_are_counted_down(steps, line):
    told = text_after(steps, "9 2 9 9 9 2", "3 8 7 7 7 2", limit=5).splitlines()
    assert [each for each in told if each.startswith("⏱️")] == ([line] if line else [])


@pytest.mark.parametrize(
    ("chosen", "options", "remarks"),
    [
        (13, {}, ["🤔 **A** misses a better card: `7`."]),
        (7, {}, []),
        (13, {"chooser": Chooser.LOT}, []),
        (13, {"face_down": 2}, []),
    ],
)
def test_a_costly_choice_gets_a_remark_unless_it_was_a_lot_or_the_review_is_rough(chosen, options, remarks):
    piles = "7 10 K 6 8 9 J Q A JK", "8 A JK 6 7 9 10 J Q K"
    told = text_after(1, *piles, choices=[(chosen, 14)], tactics=True, limit=15, shuffle=True, **options)
    assert [line for line in told.splitlines() if line.startswith(("🤔", "🎯"))] == remarks
