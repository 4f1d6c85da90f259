"""The frames of a private match against a bot, for the gallery."""

import random

from bot.core import Place
from bot.features.solo import model as solo
from bot.features.solo import ui as solo_ui
from bot.match.rivalry import Rivalry
from bot.match.summary import summarise
from bot.match.view import play_view, recap_view
from bot.ui.home import newcomer_frame
from bot.ui.slow import unseen_steps
from tests.harness.gallery.games import act
from tests.harness.limits import BIG_ID


def solo_match(cast):
    _, ann, chance = cast.words, cast.members(1)[0], random.Random(1)
    match = solo.deal(BIG_ID, Place(BIG_ID, BIG_ID, cast.language, True), "easy", act(ann)).state
    yield solo_ui.after_lapse_frame(solo_ui.position_frame(play_view(match), [], _), _)
    yield solo_ui.levels_frame(play_view(match), _)
    for _round in range(3):
        match = solo.play_card(match, match.story.game.hands[0].open[-1].rank, chance.random, 0).state
        yield (position := solo_ui.position_frame(play_view(match), unseen_steps(match, 0), _))
    yield solo_ui.plain_frame(solo_ui.resumed_frame(position, _))
    yield solo_ui.levels_frame(play_view(match), _)
    yield solo_ui.confirm_resign_frame(play_view(match), _)
    ended = solo.resign(match, act(ann)).state
    over = recap_view(ended, summarise(ended.deal, ended.choices, ended.outcome), Rivalry(first_win=True))
    yield solo_ui.position_frame(over, [], _)
    yield solo_ui.levels_frame(over, _)
    yield solo_ui.gone_frame(_)
    yield newcomer_frame([], [solo_ui.offer(_)], _)


SECTIONS = [solo_match]
