"""What a slow duel's task does next."""

import pytest

from bot.features.duels.live.plan import Ping, next_action
from bot.features.duels.model import duel
from bot.live.plan import Show, Stop, Wait
from tests.harness.plans import (
    GIVEN_UP,
    NOW,
    OUT_OF_REACH,
    SHOWN,
    STALE,
    STALE_TOO_SOON,
    TOKENS_ONLY,
    by,
    comparable,
    lobby_of,
)
from tests.harness.world import ANN, BOB

CHALLENGE = duel.challenge(lobby_of("tactics", people=[ANN]), by(ANN), BOB, 2, None).state
QUIET = duel.with_wait(duel.accept(CHALLENGE, by(BOB)).state, to_ping=frozenset(), held={})
OWED, HELD = duel.with_wait(QUIET, to_ping=frozenset({0})), duel.with_wait(QUIET, held={0: NOW + 60})
QUIET_ON_TOKENS, HELD_ON_TOKENS = (match.with_header(place=TOKENS_ONLY) for match in (QUIET, HELD))
JUST_SHOWN = SHOWN._replace(next_frame_at=NOW + 0.5)

CAN_POST = {
    "a challenge pings": (CHALLENGE, STALE, Ping),
    "a ping comes before an edit": (OWED, STALE, Ping),
    "a ping needs no change": (OWED, SHOWN, Ping),
    "a ping is allowed on the dot": (OWED, SHOWN._replace(next_frame_at=NOW), Ping),
    "a ping waits for its frame's turn": (OWED, JUST_SHOWN, Wait(NOW + 0.5)),
    "no ping where the message was given up": (OWED, GIVEN_UP, Stop),
    "a change is shown": (QUIET, STALE, Show),
    "a change waits for its frame's turn": (QUIET, STALE_TOO_SOON, Wait(NOW + 0.5)),
    "the task stays a moment after a frame": (QUIET, JUST_SHOWN, Wait(NOW + 0.5)),
    "and then ends": (QUIET, SHOWN._replace(next_frame_at=NOW), Stop),
    "a held ping is left to its deadline": (HELD, SHOWN, Stop),
    "a held ping keeps the task that has the token": (HELD_ON_TOKENS, SHOWN, Wait(NOW + duel.PRESENT_SECONDS)),
    "and holds up no change": (HELD_ON_TOKENS, STALE, Show),
    "a token alone keeps no task": (QUIET_ON_TOKENS, SHOWN, Stop),
}
CANNOT_POST = {
    "a change is still shown": (OWED, STALE, Show),
    "a ping stays owed": (OWED, SHOWN, Stop),
    "a change with no token": (OWED, OUT_OF_REACH, Stop),
    "a held ping keeps no task": (HELD_ON_TOKENS, SHOWN, Stop),
}


@pytest.mark.parametrize(("match", "screen", "action"), CAN_POST.values(), ids=CAN_POST)
def test_with_a_way_to_post(match, screen, action):
    assert comparable(next_action(match, screen, can_post=True, now=NOW)) == action


@pytest.mark.parametrize(("match", "screen", "action"), CANNOT_POST.values(), ids=CANNOT_POST)
def test_with_no_way_to_post(match, screen, action):
    assert comparable(next_action(match, screen, can_post=False, now=NOW)) == action
