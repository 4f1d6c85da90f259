"""Every frame of a cup fits Discord and keeps names as text, whatever its size and language."""

import random
import re
from dataclasses import replace

import pytest

from bot.core import Address, Member
from bot.features.cups.model import heats
from bot.features.cups.model.state import Forecaster, Underway, Won
from bot.features.cups.ui import cup_frame, cup_without_names
from bot.features.cups.ui.bracket import live_cups
from bot.features.cups.ui.heats import heat_frame
from bot.features.cups.ui.standing import standing
from bot.locales import languages, words
from bot.match.view import play_view
from bot.ui.frame import Frame
from bot.ui.live_list import live_frame
from tests.features.cups.simulated import numbered, sign_up, stages
from tests.harness.limits import BIG_ID, LONGEST, assert_fits


def states(members, language="en"):
    cup = sign_up(members)
    cup = replace(
        cup.with_header(id=BIG_ID, host_id=BIG_ID, place=replace(cup.place, language=language)), title_holder=members[0]
    )
    yield cup
    for drawn, _ in stages(cup, random.Random(1)):
        yield replace(drawn, forecaster=Forecaster(members[0], 999)) if isinstance(drawn, Won) else drawn


def frames(cup, reader):
    _ = words(cup.place.language)
    yield cup_frame(cup, 2.5)
    if cup.open:
        yield live_frame([live_cups([(cup, Address(BIG_ID, BIG_ID, BIG_ID))] * 9, _)], [], 1, _)
    if isinstance(cup, Underway | Won):
        yield Frame(content=standing(cup, reader, _, 2.5))
    if isinstance(cup, Underway):
        yield heat_frame(play_view(heats.deal_next(cup, bytes(32), 0)[1].state))


def text(frame):
    return f"{frame.content}\n{frame.description}"


@pytest.mark.parametrize("language", sorted(languages()))
@pytest.mark.parametrize("name", LONGEST)
@pytest.mark.parametrize("people", [1, 4, 100])
def test_no_frame_breaks_a_size_limit(people, name, language):
    members = [Member(BIG_ID + n, f"{n}{name}", f"{n}{'_' * 30}") for n in range(people)]
    for cup in states(members, language):
        for frame in frames(cup, members[0]):
            assert_fits(frame)


def test_the_text_of_a_bracket_of_100_names_everyone_in_their_heat():
    _, drawn, *_ = states(numbered(100))
    frame = cup_frame(drawn, 2.5)
    drawn_names = [[name.display for name in heat.entrants] for heat in frame.picture.scene.heats]
    assert [re.findall(r"\*\*(.+?)\*\*", line) for line in frame.description.splitlines()] == drawn_names


def test_a_nickname_stays_text_and_goes_when_automod_asks():
    members = [Member(n, f"@everyone <@1> [b](c) {n}", f"user{n}") for n in range(2, 7)]
    for cup in states(members):
        assert not any(re.search(r"@everyone|<@1>|\[b\]", text(frame)) for frame in frames(cup, members[0]))
        assert "everyone" not in repr(cup_frame(cup_without_names(cup), 2.5))
