"""A message in a channel, against fake routes: which requests a frame takes, and how it ends."""

from math import inf

import pytest

from bot.core import Posting
from bot.delivery.channel_message import ChannelMessage
from bot.delivery.errors import ChannelLost, FrameRefused, Interrupted, Removed, TooSlow
from bot.delivery.live_message import PROBATION_EDITS
from tests.delivery.fakes import (
    ANSWERED,
    ARCHIVED,
    AUTOMOD,
    DEAD_TOKEN,
    DELETED,
    EMBED_REMOVED,
    EXPIRED,
    FRAME,
    LONG_LIMIT,
    MEDIUM_LIMIT,
    NEW_ID,
    NO_ACCESS,
    NO_PERMISSION,
    OLD_FRAME,
    OLD_ID,
    OUTAGE,
    POSTED,
    SHORT_LIMIT,
    FakeRoutes,
    outcome_of,
    prepare,
)

TOKEN = "token edit"
# The steps before the frame, the scripted outcomes, the requests that are made, and the live id or the error.
CASES = {
    "an edit": ("", {}, ["edit"], OLD_ID),
    "a token is preferred": ("press", {}, [TOKEN], OLD_ID),
    "a copy's token is ignored": ("press-on-copy", {}, ["edit"], OLD_ID),
    "an expired token is ignored": ("press 14min", {}, ["edit"], OLD_ID),
    "a dead token": ("press", {TOKEN: [DEAD_TOKEN]}, [TOKEN, "edit"], OLD_ID),
    "an outage of tokens": ("press", {TOKEN: [OUTAGE]}, [TOKEN, "edit"], OLD_ID),
    "a token's short limit is waited for": ("press", {TOKEN: [SHORT_LIMIT]}, [TOKEN], Interrupted),
    "a token's longer limit is not": ("press", {TOKEN: [MEDIUM_LIMIT]}, [TOKEN, "edit"], OLD_ID),
    "refused content is not sent again": ("press", {TOKEN: [AUTOMOD]}, [TOKEN], FrameRefused),
    "deleted, seen by a token": ("press", {TOKEN: [DELETED]}, [TOKEN], Removed),
    "deleted": ("", {"edit": [DELETED]}, ["edit"], Removed),
    "its embed removed": ("", {"edit": [EMBED_REMOVED]}, ["edit"], Removed),
    "an archived thread": ("", {"edit": [ARCHIVED]}, ["edit", "post"], NEW_ID),
    "an outage": ("", {"edit": [OUTAGE]}, ["edit"], Interrupted),
    "no network": ("", {"edit": [OSError()]}, ["edit"], Interrupted),
    "no access": ("", {"edit": [NO_ACCESS]}, ["edit"], ChannelLost),
    "nearly too old": ("54min", {}, ["edit"], OLD_ID),
    "too old": ("55min", {}, ["post"], NEW_ID),
    "a limit of a minute": ("", {"edit": [MEDIUM_LIMIT]}, ["edit"], Interrupted),
    "a longer limit": ("", {"edit": [LONG_LIMIT]}, ["edit", "post"], NEW_ID),
    "a longer limit on both": ("", {"edit": [LONG_LIMIT], "post": [LONG_LIMIT]}, ["edit", "post"], TooSlow),
    "a move": ("move", {}, ["post"], NEW_ID),
    "a refused move": ("move", {"post": [NO_ACCESS]}, ["post", "edit"], OLD_ID),
    "a limited move": ("move", {"post": [LONG_LIMIT]}, ["post", "edit"], OLD_ID),
    "a move in an outage": ("move", {"post": [OUTAGE]}, ["post"], Interrupted),
    "a refused ping": ("ping", {"post": [NO_ACCESS]}, ["post", "edit"], OLD_ID),
    "the nonce returns an old frame": ("move", {"post": [OLD_FRAME]}, ["post", "edit"], NEW_ID),
    "a reply": ("command", {}, ["reply"], NEW_ID),
    "a deferred reply": ("command", {"reply": [ANSWERED]}, ["reply", "fetch reply", TOKEN], NEW_ID),
    "a late reply": (
        "command",
        {"reply": [EXPIRED], "fetch reply": [DEAD_TOKEN]},
        ["reply", "fetch reply", "post"],
        NEW_ID,
    ),
    "a reply in doubt": (
        "command",
        {"reply": [OUTAGE], "fetch reply": [OUTAGE]},
        ["reply", "fetch reply"],
        Interrupted,
    ),
    "a refused reply": ("command", {"reply": [AUTOMOD]}, ["reply"], FrameRefused),
    "no routes": ("press drop-routes", {}, [], ChannelLost),
    "a move with no routes": ("drop-routes move", {}, [], ChannelLost),
}


def channel_message(steps="", script=None, posting=POSTED):
    routes = FakeRoutes(script)
    message = ChannelMessage(routes, routes.clock, subject=1, channel_id=2, posting=posting, pictures=True)
    prepare(message, routes, steps)
    return message, routes


@pytest.mark.parametrize(("steps", "script", "requests", "outcome"), CASES.values(), ids=CASES)
async def test_a_frame_takes_the_cheapest_route_that_works(steps, script, requests, outcome):
    message, routes = channel_message(steps, script)
    assert (await outcome_of(message), routes.requests) == (outcome, requests)


@pytest.mark.parametrize(
    ("steps", "script", "request_after"),
    [
        ("press", {TOKEN: [OUTAGE]}, TOKEN),
        ("press", {TOKEN: [DEAD_TOKEN]}, "edit"),
        ("press move", {}, "edit"),
        ("command", {}, TOKEN),
        ("", {"edit": [DELETED]}, "post"),
        ("move", {"post": [OUTAGE]}, "post"),
        ("move", {"post": [NO_ACCESS]}, "edit"),
        ("command", {"reply": [AUTOMOD]}, "reply"),
    ],
)
async def test_the_next_frame_goes_by_what_the_last_one_found(steps, script, request_after):
    message, routes = channel_message(steps, script)
    await outcome_of(message)
    routes.requests.clear()
    await message.show(FRAME, None)
    assert routes.requests == [request_after]


@pytest.mark.parametrize(("edits", "outcome"), [(PROBATION_EDITS - 1, TooSlow), (PROBATION_EDITS, NEW_ID + 1)])
async def test_a_repost_that_soon_meets_the_limit_again_gives_up(edits, outcome):
    message, _ = channel_message(script={"edit": [LONG_LIMIT, *[None] * edits, LONG_LIMIT]})
    for _ in range(1 + edits):
        await message.show(FRAME, None)
    assert await outcome_of(message) == outcome


@pytest.mark.parametrize(
    ("posting", "steps", "script", "pings", "has_pinged"),
    [
        (None, "", {}, [(7,), (7,)], True),
        (POSTED, "", {}, [(), ()], False),
        (POSTED, "move", {}, [(), ()], False),
        (POSTED, "ping", {}, [(7,), (7,)], True),
        (POSTED, "ping", {"post": [NO_ACCESS]}, [(7,), (), ()], False),
    ],
)
async def test_only_a_first_post_or_a_ping_notifies_and_edits_keep_its_mentions(
    posting, steps, script, pings, has_pinged
):
    message, routes = channel_message(steps, script, posting)
    await message.show(FRAME, None)
    await message.show(FRAME, None)
    assert (routes.pings, message.has_pinged) == (pings, has_pinged)


async def test_a_retried_post_has_the_same_nonce_and_a_later_post_has_another():
    message, routes = channel_message("move", {"post": [OUTAGE]})
    for _ in range(3):
        message.move()
        await outcome_of(message)
    failed, retried, later = routes.keys
    assert failed == retried != later


@pytest.mark.parametrize(("png", "outcome", "may_attach"), [(b"png", FrameRefused, False), (None, ChannelLost, True)])
async def test_a_missing_permission_is_blamed_on_the_picture_first(png, outcome, may_attach):
    message, _ = channel_message(script={"edit": [NO_PERMISSION]})
    assert (await outcome_of(message, png), message.may_attach) == (outcome, may_attach)


async def test_replaced_messages_are_deleted_when_asked_unless_spared():
    message, routes = channel_message()
    for message_id in (98, 99, OLD_ID, 105):
        message.note_earlier_post(message_id)
    message.cancel_deletions([99])
    await routes.run_background()
    assert (message.id, routes.requests) == (105, [])

    message.delete_replaced()
    await routes.run_background()
    assert sorted(routes.requests) == ["delete 100", "delete 98"]


@pytest.mark.parametrize(("saved_id", "live_id"), [(OLD_ID - 1, OLD_ID), (OLD_ID + 5, OLD_ID + 5)])
def test_only_a_newer_saved_message_becomes_the_live_one(saved_id, live_id):
    message, _ = channel_message()
    message.adopt_if_newer(Posting(saved_id, at=0))
    assert message.id == live_id


@pytest.mark.parametrize(("steps", "copies"), [("", [OLD_ID - 1, NEW_ID]), ("move", [OLD_ID - 1])])
def test_a_newer_message_is_no_copy_while_a_post_is_due(steps, copies):
    message, _ = channel_message(steps)
    assert list(filter(message.is_copy, (OLD_ID - 1, OLD_ID, NEW_ID))) == copies


@pytest.mark.parametrize(("steps", "until", "requests"), [("", inf, ["post"]), ("drop-routes", -inf, [])])
async def test_a_channel_is_reachable_until_its_routes_are_dropped(steps, until, requests):
    message, routes = channel_message(steps)
    await message.announce(FRAME, key="end")
    assert (message.reachable_until, message.can_post, routes.requests) == (until, bool(requests), requests)


async def test_a_move_that_is_asked_for_during_an_edit_is_still_made():
    routes = FakeRoutes({"edit": [lambda: message.move()]})
    message = ChannelMessage(routes, routes.clock, 1, 2, POSTED, pictures=True)
    assert [await outcome_of(message), await outcome_of(message)] == [OLD_ID, NEW_ID]
