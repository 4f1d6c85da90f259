"""What the embed says of a step, from piles that can be played by eye."""

from dataclasses import replace

import pytest

from bot.locales import words
from bot.match.setup import Setup
from bot.match.state import Kind, Member, Place, Playing, Seat
from bot.match.story import Story, Tally, replay
from bot.match.view import play_view
from bot.rules.deal import Deal
from bot.rules.options import Rules
from bot.ui.table import table_frame
from tests.stacking import stacked


def frame_after(steps, *piles, **options):
    game = stacked(*piles, **options)
    *_, story = replay(Story(game, tuple(Tally(hand.held, hand.held) for hand in game.hands)), steps)
    seats = tuple(Seat(Kind.PERSON, Member(n, name, name)) for n, name in enumerate("ABCD"[: len(piles)], 1))
    deal = Deal(Rules(), 2, 2, bytes(32))
    match = Playing(1, Place(1, 1, "en", True), Setup(pace="auto"), seats, deal=deal, dealt_at=0, story=story)
    frame = table_frame(play_view(match), words("en"))
    fields = tuple(field._replace(value=visible(field.value)) for field in frame.fields)
    return replace(frame, description=visible(frame.description), fields=fields)


def visible(text):
    return text.replace("\N{VARIATION SELECTOR-15}", "")


def test_the_embed_tells_a_whole_round():
    frame = frame_after(2, "K 2 9 4", "K 3 5 4 4", "7 4 4 4")
    assert frame.title == "Round 1 · War!"
    assert frame.description.splitlines() == [
        "**A** wins the war and takes 7 cards.",
        "",
        "🏆 `K♠` → `9♠` **A** 👑 · 8 cards · 1 face down",
        "▫️ `K♠` → `5♠` **B** · 2 cards · 1 face down",
        "▫️ `7♠` **C** · 3 cards",
        "Pot: 7 cards",
    ]


@pytest.mark.parametrize(
    ("steps", "piles", "options", "why"),
    [
        (2, ("K 2 5 2", "K 2 3 2", "9 2"), {}, "**C**'s `9♠` does not count: only a fighter can win a war."),
        (1, ("5 2 8", "5 2 3", "K 2"), {"ties": "any"}, "**C**'s `K♠` does not count: only a fighter can win a war."),
        (1, ("5 2 8", "5 2 3", "K 2"), {"ties": "any", "winner": "table"}, "**C**'s `K♠` must wait"),
        (2, ("K 2 5 2", "K 2 3 2", "9 2"), {"winner": "table"}, "the highest card still showing was a bystander's"),
        (3, ("K 2 Q 2 4", "K 2 Q 2 3", "K 2 J"), {}, "**C**'s `J♠` does not count: it was beaten in an earlier battle"),
        (1, ("K", "K", "2 3"), {}, "Too few cards for a battle, so out of the game: **A** and **B**."),
        (2, ("K", "K 2 5", "K 2 3"), {"short": "lose"}, "**A**'s `K♠` does not count: they ran out of cards."),
        (2, ("K 2 Q 2", "K 2 J 2", "Q 2 2"), {"winner": "table"}, "**A** and **C** are at war!\nThe highest cards"),
        (3, ("K 2 Q 2 4", "K 2 Q 2 3", "K 2 J"), {"winner": "table"}, "**C** takes 13 cards.\nAfter the war"),
        (1, ("7", "7"), {}, "Nobody takes the pot"),
    ],
)
def test_when_the_highest_card_does_not_take_the_round_the_table_says_why(steps, piles, options, why):
    assert why in frame_after(steps, *piles, **options).description


@pytest.mark.parametrize(
    ("steps", "piles", "line"),
    [
        (2, ("7 2 9 2 K", "7 2 9 2 Q"), "🔥 Double war! 6 cards are at stake."),
        (3, ("7 2 9 2 K 2 3", "7 2 9 2 K 2 4"), "🔥 Triple war! 10 cards are at stake."),
        (3, ("7 2 9 2 K 2 2", "7 2 9 2 Q 2 2"), "🔥 That war took 2 battles."),
        (2, ("7 2 9 2 2", "7 JK 3 2 2"), "😱 **B** lost 1 joker face down!"),
        (3, ("7 2 9 2 K 2", "7 A 9 A 3 2 2"), "😱 **B** lost 2 aces face down!"),
        (3, ("9 2 2 5 5", "3 9 9 5 5"), "👑 **B** takes the lead."),
        (1, ("9 2", "3 2"), "😰 Down to the last card: **B**."),
        (1, ("9 2 2", "3", "4 2 2"), "💀 Knocked out: **B**."),
        (8, ("2 2 2 2 A A 7", "9 9 9 9 3 3 7"), "🚀 What a comeback! **A** was down to 3 cards, and now leads."),
    ],
)
def test_a_moment_that_matters_gets_its_line(steps, piles, line):
    assert line in frame_after(steps, *piles).description.splitlines()


def test_an_ordinary_round_gets_no_commentary():
    assert frame_after(1, "9 2 2", "3 2 2").description.startswith("**A** takes 2 cards.\n\n")


def test_the_three_rounds_before_this_one_are_listed():
    (field,) = frame_after(5, "9 2 9 2 9 2", "3 K 3 Q 3 3").fields
    assert field.value.splitlines() == ["`#4` **B** `Q♠` +2", "`#3` **A** `9♠` +2", "`#2` **B** `K♠` +2"]
