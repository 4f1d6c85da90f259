"""No result and no empty screen is a dead end. Any new kind of frame needs a way on, unless it is listed here."""

import re
import sys
from dataclasses import replace
from fnmatch import fnmatch
from typing import NamedTuple

import pytest

from bot.ui.controls import Action, Button
from bot.ui.frame import Frame
from tests.harness.gallery import Cast, everything

STAYS = {Action.PAGE, Action.REVIEW_PAGE, Action.RECORD, Action.MY_PICK, Action.BOARD_MENU, Action.PERIOD_MENU}
STAYS |= {Action.GUIDE, "profile_details", "profile_feats", "puzzle_share", "duel_pings", "league_pings"}
"""These only show more of what is on screen, or change a setting."""

FOR_MANAGERS = ("*.champion_role.*", "*.settings_frame", "*.cup_night_frame", "*.daily_post_frame", "ui.removal.*")
BESIDE_A_TABLE = ("cups.ui.stopping.*", "*.unpinged_frame", "*.picked_frame", "*.choice_frame")
FILES = ("*.record_frame", "*.without_upload", "*.export_frame")
# Refusals have a test of their own, and someone who has just been erased is invited to nothing.
NOTICES = (*FOR_MANAGERS, *BESIDE_A_TABLE, *FILES, "ui.refusals.*", "*.forgotten_frame")

NEITHER_ENDED_NOR_EMPTY = {
    "ui.match.match_frame": lambda frame, **_: frame.title.startswith("Round "),
    "ui.review.review_frame": lambda page, **_: 0 < page.number < len(page.review.rounds),
    "ui.boards.board_frame": lambda page, **_: page.rows,
    "ui.hall.hall_frame": lambda page, **_: page.rows,
    "ui.profile.profile_frame": lambda profile, reader, **_: profile.standing.matches or reader != profile.member,
    "progress.ui.profile.overview_frame": lambda profile, progress, **_: profile.standing.matches or progress.form,
}
"""By the function that makes them, with a test on its arguments."""


class Made(NamedTuple):
    frame: Frame
    maker: str
    """The outermost function of the bot that returned the frame."""
    arguments: dict


@pytest.fixture(scope="module")
def gallery():
    made = {}

    def note(call, event, value):
        if event == "return" and isinstance(value, Frame) and (module := call.f_globals["__name__"]).startswith("bot."):
            maker = f"{module.removeprefix('bot.').removeprefix('features.')}.{call.f_code.co_name}"
            made[id(value)] = Made(value, maker, dict(call.f_locals))

    before = sys.getprofile()
    sys.setprofile(note)
    try:
        frames = everything(Cast("en", ("Ann", "Bob")))
    finally:
        sys.setprofile(before)
    return [made[id(frame)] for frame in frames if id(frame) in made]


def leads_on(frame):
    usable = (each for row in frame.rows for each in row if not (isinstance(each, Button) and each.disabled))
    return any(isinstance(each.target, str) or each.target.action not in STAYS for each in usable)


def dead_ends(gallery):
    def excused(frame, maker, arguments):
        unfinished = NEITHER_ENDED_NOR_EMPTY.get(maker, lambda **_: False)
        return any(fnmatch(maker, each) for each in NOTICES) or unfinished(**arguments | {"frame": frame})

    return {each.maker for each in gallery if not (leads_on(each.frame) or excused(*each))}


def test_no_result_and_no_empty_screen_is_without_a_way_on(gallery):
    assert dead_ends(gallery) == set()


def test_each_of_them_would_be_noticed_without_its_buttons(gallery):
    bare = [each._replace(frame=replace(each.frame, rows=())) for each in gallery]
    results = {"puzzles.ui.daily.over_frame", "duels.ui.frames.duel_frame", "league.ui.posts.end_frame"}
    empty = {"ui.live_list.live_frame", "duels.ui.listing.list_frame"}
    assert dead_ends(bare) >= {*NEITHER_ENDED_NOR_EMPTY, *results, *empty}


def test_a_refusal_that_points_to_a_command_of_this_place_has_a_button(gallery):
    refusals = [each.frame for each in gallery if each.maker == "ui.refusals.refusal_frame"]
    pointing = [f for f in refusals if re.search("`/war (start|daily|duels?|cup|watch|help)`(?! elsewhere)", f.content)]
    assert len(pointing) > 15
    assert [frame.content for frame in pointing if not leads_on(frame)] == []
