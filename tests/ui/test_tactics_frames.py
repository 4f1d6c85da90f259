"""What Tactics shows, and what it keeps hidden."""

import logging
import random
import re
from dataclasses import replace
from itertools import product
from typing import get_args

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.core import Act, Member, Place
from bot.locales import languages, words
from bot.match import lobby, play
from bot.match.choices import Slot, choices_to_end, next_choices
from bot.match.refusal import MatchRefusal
from bot.match.rivalry import Rated, Rivalry
from bot.match.setup import Level, Setup
from bot.match.state import Chooser, Kind, Lobby, MatchHeader, Seat
from bot.match.story import Story, Tally
from bot.match.summary import summarise
from bot.match.view import play_view, recap_view
from bot.rules.options import OPTIONS
from bot.rules.record import RANKS, Record
from bot.ui.match import match_frame
from bot.ui.recap import record_frame, without_upload
from bot.ui.refusals import refusal_frame
from tests.harness.explainers import ALL_EXPLAINERS
from tests.harness.hiding import with_other_hidden_cards
from tests.harness.limits import BIG_ID, assert_fits, names
from tests.harness.stacking import SECRET, stacked
from tests.harness.strategies import tactics_deals


@st.composite
def dealt_matches(draw):
    """The first seat is a person's, and any other may be a bot's."""
    deal, name = draw(tactics_deals()), draw(names)
    seats = tuple(
        Seat(Kind.BOT) if n and draw(st.booleans()) else Seat(Kind.PERSON, Member(BIG_ID + n, f"{name}{n}", f"u{n}"))
        for n in range(deal.seats)
    )
    options = {option: getattr(deal.rules, option) for option in OPTIONS} | {"cards": deal.cards}
    setup = Setup("tactics", options=options, level=draw(st.sampled_from(get_args(Level))))
    place = Place(BIG_ID, BIG_ID, draw(st.sampled_from(sorted(languages()))), draw(st.booleans()))
    opened = Lobby(MatchHeader(BIG_ID, place, setup, seats), touched_at=0)
    return lobby.deal(opened, Act(seats[0].member, 0, deal.secret)).state


def states(match):
    chance = random.Random(1)
    while not match.story.game.outcome:
        yield match
        match = play.step(match, next_choices(match, chance.random))
    yield match


def seen_after(match, slot):
    """All that anyone but the first seat can learn once it has pressed that button."""
    try:
        match = play.choose(match, Act(match.people[0], 0, b""), match.story.game.rounds + 1, slot).state
    except MatchRefusal as refusal:
        return refusal_frame(refusal, ALL_EXPLAINERS, words("en"))
    view = play_view(match)
    _own, *others = next_choices(match, random.Random(2).random) or [None]
    return view, match_frame(view, 2.5), repr(match), others


@settings(max_examples=40)
@given(dealt_matches())
@pytest.mark.slow
def test_no_frame_reply_or_bot_depends_on_a_hidden_card_or_on_anothers_choice(dealt):
    for match in states(dealt):
        hidden, usual = with_other_hidden_cards(match), seen_after(match, "low")
        assert play_view(match) == play_view(hidden)
        assert [seen_after(hidden, slot) for slot in get_args(Slot)] == [usual] * 3


async def test_the_log_is_the_same_whatever_is_dealt_and_chosen(sim, caplog):
    caplog.set_level(logging.DEBUG, "bot")
    caplog.set_level(logging.DEBUG, "cogs")
    logs = set()
    for secret, label in product([SECRET, SECRET[::-1]], ["Low", "High"]):
        sim.secret = secret
        caplog.clear()
        await sim.dealt(sim.ann, sim.bob, preset="tactics")
        await sim.press(sim.ann, label)
        logs.add(tuple(re.sub(r"\d{10,}", "ID", line) for line in caplog.messages))
        await sim.slash(sim.mod, "stop")
    (log,) = logs
    assert log


@settings(max_examples=30)
@given(dealt_matches(), st.integers(0, 40))
@pytest.mark.slow
def test_a_match_skipped_at_any_step_ends_as_its_choices_play_and_no_frame_is_too_large(dealt, steps):
    shown = list(states(dealt))[: steps + 1]
    choices = choices_to_end(shown[-1], random.Random(3).random)
    assert choices[: len(shown[-1].story.choices)] == shown[-1].story.choices
    summary = summarise(dealt.deal, choices)
    ended = play.finished(shown[-1], summary, None, 0)
    assert ended.choices == choices
    rivalry = Rivalry(ratings={member.id: Rated(1000, -100) for member in ended.people.values()})
    for view in (*map(play_view, shown), recap_view(ended, summary, rivalry)):
        assert_fits(match_frame(view, 2.5))
    longest = Record(ended.deal, ended.deal.seal, ended.outcome, ((15,) * 6,) * 100)
    assert_fits(without_upload(record_frame(ended, longest, words("en"))))


def stacked_round(anns, bobs, played, chosen_by):
    """The table's text once Ann and Bob have played those cards."""
    seats = tuple(Seat(Kind.PERSON, Member(n, name, name)) for n, name in enumerate(("Ann", "Bob")))
    opened = Lobby(MatchHeader(1, Place(1, 1, "en", True), Setup("tactics"), seats), touched_at=0)
    story = Story(stacked(anns, bobs, tactics=True, limit=15), (Tally(3, 3),) * 2)
    match = replace(lobby.deal(opened, Act(seats[0].member, 0, SECRET)).state, story=story)
    match = play.step(match, tuple(RANKS[name] for name in played.split()))
    return match_frame(play_view(replace(match, chosen_by=(chosen_by,))), 2.5).description


@pytest.mark.parametrize(
    ("anns", "bobs", "played"),
    [("8 Q A", "8 10 K", "A 8"), ("JK 2 3", "6 8 10", "JK 6"), ("9 2 3", "6 K 10", "9 6"), ("9 A 3", "6 7 8", "9 8")],
)
def test_no_remark_judges_a_choice(anns, bobs, played):
    assert stacked_round(anns, bobs, played, (Chooser.PERSON,) * 2).startswith("**Round 2: choose**")


def test_a_battle_asks_for_no_choice_and_lists_no_open_cards():
    assert not re.search("choose|`", stacked_round("9 2 3", "6 7 9", "9 9", (Chooser.PERSON,) * 2))


@pytest.mark.parametrize("chooser", Chooser)
def test_only_a_lot_among_several_cards_is_put_down_to_time(chooser):
    drawn = chooser in (Chooser.LOT, Chooser.OUTAGE)
    told = stacked_round("9 2 3", "6 7 K", "9 K", (Chooser.PERSON, chooser))
    assert ("🎲 Time ran out, so a lot chose the card for **Bob**." in told) == drawn
