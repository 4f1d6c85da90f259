"""The frames of cups, for the gallery."""

import random
from dataclasses import replace
from functools import partial

from bot.boards.removal import MemberResults
from bot.features.cups.model import heats
from bot.features.cups.model.champion_role import ChampionRole, RoleProblem
from bot.features.cups.model.night import CupNight
from bot.features.cups.model.signup import call_off, draw
from bot.features.cups.model.state import Forecaster, Underway, Won
from bot.features.cups.ui import champion_role, cup_frame, stopping
from bot.features.cups.ui.bracket import live_cups
from bot.features.cups.ui.heats import heat_frame
from bot.features.cups.ui.night import CUP_NIGHT, cup_night_frame
from bot.features.cups.ui.signup import open_cup_prompt
from bot.features.cups.ui.standing import standing
from bot.match.setup import Setup
from bot.match.state import Cause
from bot.match.view import play_view
from bot.ui.frame import Frame
from bot.ui.live_list import live_frame
from bot.ui.removal import removal_frame
from tests.features.cups.simulated import sign_up, stages
from tests.harness.gallery.games import ADDRESS, REVEAL_SECONDS, recap, steps
from tests.harness.gallery.replies import homes, schedule_frames
from tests.harness.limits import BIG_ID


def signed_up(cast, people):
    cup = sign_up(cast.members(people))
    return cup.with_header(id=BIG_ID, host_id=BIG_ID, place=replace(cup.place, language=cast.language))


def cup_frames(cast, people, *, with_matches):
    cup, reader = signed_up(cast, people), cast.members(1)[0]
    yield cup_frame(replace(cup, title_holder=reader), REVEAL_SECONDS)
    for drawn, _seconds in list(stages(cup, random.Random(1)))[:: 1 if with_matches else -5]:
        told = replace(drawn, forecaster=Forecaster(reader, 120)) if isinstance(drawn, Won) else drawn
        yield cup_frame(told, REVEAL_SECONDS)
        yield Frame(content=standing(drawn, reader, cast.words, REVEAL_SECONDS))
        if with_matches and isinstance(drawn, Underway):
            states = list(steps(heats.deal_next(drawn, bytes(32), 0)[1].state))
            yield from (heat_frame(play_view(state)) for state in states[:2])
            yield heat_frame(recap(states[-1]))


def small_cup(cast):
    yield from cup_frames(cast, 6, with_matches=True)


def other_cups(cast):
    _, cup, organiser = cast.words, signed_up(cast, 4), cast.members(1)[0]
    for people in 1, 100:
        yield from cup_frames(cast, people, with_matches=False)
    for cause in Cause.ASKED, Cause.NO_PEOPLE, Cause.OVERDUE:
        yield cup_frame(call_off(cup, cause, 0), REVEAL_SECONDS)
    yield cup_frame(draw(signed_up(cast, 3).with_header(host_id=None), bytes(32), 0), REVEAL_SECONDS)
    drawn, _seconds = next(stages(cup, random.Random(1)))
    for each in cup, drawn:
        yield from homes(cast, open_cup_prompt(each, ADDRESS, _))
    yield stopping.confirm_skip_frame(BIG_ID, _)
    heat = heats.deal_next(drawn, bytes(32), 0)[1].state
    yield stopping.skipped_frame(heat, heat.owner, organiser)
    yield stopping.confirm_stop_frame(BIG_ID, _)
    yield stopping.stopped_frame(drawn, organiser)
    yield live_frame(
        [live_cups([(cup, ADDRESS)], _)], [(cast.lobby(Setup()), ADDRESS), (play_view(heat), ADDRESS)] * 9, 1, _
    )


def settings(cast):
    _, (member,) = cast.words, cast.members(1)
    yield removal_frame(MemberResults(member, None, (), False, False), [], [stopping.removal_warning(_)], _)
    next_night = partial(CUP_NIGHT.next_time, 1)
    yield from schedule_frames(cast, CupNight, cup_night_frame, next_night, paused={"empty_weeks": 99}, weekday=4)

    role = ChampionRole(BIG_ID, BIG_ID, BIG_ID, 0)
    yield champion_role.role_frame(None, None, (), _)
    yield champion_role.role_frame(role, None, [BIG_ID] * 500, _)
    yield champion_role.unchecked_frame(role, _)
    yield champion_role.withheld_frame(role, _)
    yield champion_role.not_given_frame(role, RoleProblem.BEYOND_BOT, _)


SECTIONS = [small_cup, other_cups, settings]
