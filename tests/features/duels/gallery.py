"""The frames of slow duels, for the gallery."""

from dataclasses import replace

from bot.features.duels.model import duel
from bot.features.duels.service import Listing
from bot.features.duels.ui import frames as duel_ui
from bot.features.duels.ui.listing import awaiting_prompt, erasure_warning, list_frame
from bot.match.setup import Setup
from bot.match.slow import resign, wait_of
from bot.match.state import Unpinged
from bot.match.summary import summarise
from bot.match.view import play_view, recap_view
from bot.ui import admin
from bot.ui.invitations import unpinged_frame
from bot.ui.slow import too_late_frame, unseen_steps
from tests.harness.gallery.games import act
from tests.harness.gallery.replies import homes


def early_ends(match, reader, _):
    """Lost on time, and resigned."""
    ends = [duel.pass_time(match, wait_of(match).ends_at, 0).state, resign(match, 0, 0).state]
    yield from (duel_ui.duel_frame(recap_view(each, summarise(each.deal, each.choices, each.outcome))) for each in ends)
    yield list_frame(Listing([], ends, muted=False, at=ends[0].ended_at), reader, _)


def slow_duel(cast):
    _, (ann, bob) = cast.words, cast.members(2)
    opened = cast.lobby(Setup("tactics", options={"limit": 5}), people=1)
    anyone, challenge = (duel.challenge(opened, act(ann), rival, 2, None).state for rival in (None, bob))
    yield duel_ui.duel_frame(anyone)
    yield duel_ui.offer_frame(anyone, 2, _)
    yield duel_ui.duel_frame(duel.withdraw(anyone, act(ann)).state)
    yield duel_ui.duel_frame(challenge)
    yield unpinged_frame(replace(challenge, unpinged={bob.id: Unpinged.DECLINED}), _)
    yield duel_ui.confirm_challenge_frame(2, _)
    yield duel_ui.new_duel_frame(2, _)
    yield from homes(cast, awaiting_prompt([challenge], _))
    match = first = duel.accept(challenge, act(bob)).state
    yield too_late_frame(duel_ui.position_frame(play_view(match), [], 0, None, _), _)
    yield duel_ui.confirm_resign_frame(play_view(match), 0, _)
    yield duel_ui.duel_frame(duel.pass_time(first, wait_of(first).ends_at, 0).state)
    while match.open:
        number, (anns, bobs) = match.story.game.rounds + 1, (hand.open for hand in match.story.game.hands)
        yield duel_ui.duel_frame(play_view(match))
        match = duel.choose(match, act(ann), number, anns[-1].rank).state
        yield duel_ui.position_frame(play_view(match), unseen_steps(match, 0), 0, anns[-1].rank, _)
        if number == 2:
            yield from early_ends(match, ann, _)
        match = duel.choose(match, act(bob), number, bobs[0].rank).state
    yield duel_ui.duel_frame(recap_view(match, summarise(match.deal, match.choices)))
    yield list_frame(Listing([first] * duel.MAX_OPEN, [anyone, match], muted=False, at=match.ended_at), ann, _)
    yield list_frame(Listing([], [], muted=True, at=0), ann, _)
    yield admin.confirm_forget_frame([erasure_warning(2, _)], 7, _)


SECTIONS = [slow_duel]
