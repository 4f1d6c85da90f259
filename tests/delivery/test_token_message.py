"""A message that only tokens reach, against fake routes: which requests a frame takes, and how it ends."""

from math import inf

import pytest

from bot.delivery.errors import ChannelLost, FrameRefused, Interrupted
from bot.delivery.routes import TOKEN_SECONDS
from bot.delivery.token_message import TokenMessage
from bot.ui.frame import Frame
from tests.delivery.fakes import (
    ANSWERED,
    AUTOMOD,
    DEAD_TOKEN,
    DELETED,
    EPHEMERAL,
    EXPIRED,
    FRAME,
    LONG_LIMIT,
    NEW_ID,
    NO_ACCESS,
    OLD_ID,
    OUTAGE,
    POSTED,
    FakeRoutes,
    outcome_of,
    prepare,
)

TOKEN, FOLLOW_UP = "token edit", "follow-up"
# The steps before the frame, the scripted outcomes, the requests that are made, and the live id or the error.
CASES = {
    "an edit": ("press", {}, [TOKEN], OLD_ID),
    "no token": ("", {}, [], ChannelLost),
    "a copy's token": ("press-on-copy", {}, [], ChannelLost),
    "an expired token": ("press 14min", {}, [], ChannelLost),
    "a forgotten token": ("press follow ping drop-routes", {}, [], ChannelLost),
    "a dead token": ("press", {TOKEN: [DEAD_TOKEN]}, [TOKEN], ChannelLost),
    "an outage": ("press", {TOKEN: [OUTAGE]}, [TOKEN], Interrupted),
    "a long limit is waited for": ("press", {TOKEN: [LONG_LIMIT]}, [TOKEN], Interrupted),
    "refused content": ("press", {TOKEN: [AUTOMOD]}, [TOKEN], FrameRefused),
    "deleted": ("press", {TOKEN: [DELETED]}, [TOKEN], ChannelLost),
    "an old message is still edited": ("60min press follow", {}, [TOKEN], OLD_ID),
    "a move with no way to post": ("press move", {}, [TOKEN], OLD_ID),
    "a ping": ("follow ping", {}, [FOLLOW_UP], NEW_ID),
    "a refused ping": ("press follow ping", {FOLLOW_UP: [NO_ACCESS]}, [FOLLOW_UP, TOKEN], OLD_ID),
    "a ping in an outage": ("press follow ping", {FOLLOW_UP: [OUTAGE]}, [FOLLOW_UP], Interrupted),
    "a ping forced to be private": ("follow ping", {FOLLOW_UP: [EPHEMERAL]}, [FOLLOW_UP], ChannelLost),
    "a reply": ("command", {}, ["reply"], NEW_ID),
    "a reply comes before a ping": ("follow command ping", {}, ["reply"], NEW_ID),
    "a deferred reply": ("command", {"reply": [ANSWERED]}, ["reply", "fetch reply", TOKEN], NEW_ID),
    "a late reply": (
        "command",
        {"reply": [EXPIRED], "fetch reply": [DEAD_TOKEN]},
        ["reply", "fetch reply"],
        ChannelLost,
    ),
}


def token_message(steps="", script=None, posting=POSTED):
    routes = FakeRoutes(script)
    message = TokenMessage(routes, routes.clock, posting, pictures=True)
    prepare(message, routes, steps)
    return message, routes


def notice(words):
    return Frame("A notice")


@pytest.mark.parametrize(("steps", "script", "requests", "outcome"), CASES.values(), ids=CASES)
async def test_a_frame_takes_the_token_that_can_show_it(steps, script, requests, outcome):
    message, routes = token_message(steps, script)
    assert (await outcome_of(message), routes.requests) == (outcome, requests)


@pytest.mark.parametrize(
    ("steps", "reachable_until", "can_post"),
    [
        ("", -inf, False),
        ("1min press", 60 + TOKEN_SECONDS, False),
        ("command", inf, True),
        ("follow", -inf, True),
        ("follow ping", inf, True),
        ("follow ping 14min", -inf, False),
        ("press follow command drop-routes", -inf, False),
    ],
)
def test_it_is_reachable_for_as_long_as_its_tokens_last(steps, reachable_until, can_post):
    message, _ = token_message(steps)
    assert (message.reachable_until, message.can_post) == (reachable_until, can_post)


@pytest.mark.parametrize(("outcome", "can_post"), [(None, True), (AUTOMOD, True), (OUTAGE, False), (OSError(), False)])
async def test_a_follow_up_that_may_have_arrived_is_not_retried(outcome, can_post):
    message, _ = token_message("follow ping", {FOLLOW_UP: [outcome]})
    await outcome_of(message)
    assert message.can_post == can_post


@pytest.mark.parametrize(
    ("posting", "steps", "script", "private", "whispers"),
    [
        (None, "command", {}, False, 1),
        (None, "command", {"reply": [EPHEMERAL]}, True, 0),
        (None, "command", {"reply": [ANSWERED], "fetch reply": [EPHEMERAL]}, True, 0),
        (None, "follow", {FOLLOW_UP: [EPHEMERAL]}, True, 0),
        (POSTED, "follow ping", {FOLLOW_UP: [EPHEMERAL]}, False, 0),
    ],
)
async def test_a_message_forced_to_be_private_says_so_and_has_no_postscript(posting, steps, script, private, whispers):
    message, routes = token_message(steps, script, posting)
    message.postscript = notice
    await outcome_of(message)
    await routes.run_background()
    assert (message.private, routes.requests.count("whisper")) == (private, whispers)


async def test_a_command_that_comes_during_a_reply_gets_the_next_frame():
    message, routes = token_message("command")
    routes.script["reply"].append(lambda: prepare(message, routes, "command"))
    await message.show(FRAME, None)
    await message.show(FRAME, None)
    assert (routes.requests, message.id, message.in_place) == (["reply", "reply"], NEW_ID + 1, True)


@pytest.mark.parametrize(("steps", "deletions"), [("press command", 1), ("press 14min command", 0), ("command", 0)])
async def test_a_replaced_message_is_deleted_through_its_own_token(steps, deletions):
    message, routes = token_message(steps)
    await message.show(FRAME, None)
    message.delete_replaced()
    await routes.run_background()
    assert routes.requests == ["reply"] + ["token delete"] * deletions


@pytest.mark.parametrize(
    ("steps", "tried", "requests", "reachable_until"),
    [
        ("press", False, ["whisper"], -inf),
        ("press command", False, [], inf),
        ("press command", True, ["reply", "token delete", "whisper"], -inf),
    ],
)
async def test_dropping_the_token_tells_its_member_but_keeps_an_untried_command(
    steps, tried, requests, reachable_until
):
    message, routes = token_message(steps, {"reply": [AUTOMOD]})
    if tried:
        await outcome_of(message)
    message.drop_token(notice)
    await routes.run_background()
    assert (routes.requests, message.reachable_until) == (requests, reachable_until)


@pytest.mark.parametrize(("steps", "requests"), [("press", [FOLLOW_UP]), ("press 14min", [])])
async def test_an_announcement_needs_a_fresh_token(steps, requests):
    message, routes = token_message(steps)
    await message.announce(FRAME, key="deal")
    assert routes.requests == requests
