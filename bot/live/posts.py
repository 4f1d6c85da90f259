"""A scheduled post, which may ping, and so must go out at most once."""

import logging
from collections.abc import Awaitable, Callable
from functools import partial

from bot.delivery.errors import REQUEST_ERRORS, had_no_effect
from bot.delivery.fallback import send_with_fallback
from bot.live.context import Context
from bot.ui.frame import Frame

log = logging.getLogger(__name__)

NONCE_SECONDS = 2 * 60
"""For how long a post may be sent again. Discord says that it drops a repeat for "a few minutes"."""


async def post_once(
    context: Context,
    channel_id: int,
    frame: Frame,
    key: str,
    tried_at: float | None,
    note_try: Callable[[float | None], Awaitable[None]],
) -> None:
    """The first try is saved before it is sent. Any other is made only while Discord would drop a repeat.

    `note_try` stores `tried_at`: when the post was first sent, or None if it is known not to have arrived.
    """
    now, traffic = context.clock.now(), context.traffic
    if tried_at is None:
        await note_try(now)
    elif now - tried_at > NONCE_SECONDS:
        log.warning("the post %s may have gone out already, and is not sent again", key)
        return
    ambiguous_failures = traffic.ambiguous_failures
    try:
        await send_with_fallback(partial(context.routes.by_channel(channel_id).post, key=key), frame)
    except REQUEST_ERRORS as error:
        if tried_at is None and had_no_effect(error) and traffic.ambiguous_failures == ambiguous_failures:
            await note_try(None)
        raise
