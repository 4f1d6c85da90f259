"""How a request to Discord can fail, and what each failure means for a table."""

from enum import IntEnum

import aiohttp
import discord

from bot.delivery.traffic import SHORT_WAIT_SECONDS, Banned, may_have_succeeded

REQUEST_ERRORS = (discord.HTTPException, discord.RateLimited, aiohttp.ClientError, OSError)


class Code(IntEnum):
    UNKNOWN_MESSAGE = 10008
    UNKNOWN_INTERACTION = 10062
    CONTENT_FILTER = 20009
    TOO_MANY_OLD_EDITS = 30046
    ALREADY_ANSWERED = 40060
    BLOCKED_BY_CLOUDFLARE = 40333
    MISSING_PERMISSIONS = 50013
    THREAD_ARCHIVED = 50083
    THREAD_LOCKED = 160005
    UPLOADS_RESTRICTED = 400001


AUTOMOD_CODES = (200000, 200001, 240000)  # A blocked message, title and link.
NON_CONTENT_CODES = (Code.THREAD_ARCHIVED, Code.THREAD_LOCKED, Code.ALREADY_ANSWERED, Code.TOO_MANY_OLD_EDITS)


class Interrupted(Exception):
    """Discord or the network failed, and a later attempt may work."""

    def __init__(self, why: str, retry_after: float | None = None) -> None:
        super().__init__(why)
        self.retry_after = retry_after


class FrameRefused(Exception):
    """Discord refused the frame's content. A frame without names or a picture may work."""

    def __init__(self, error: discord.HTTPException) -> None:
        super().__init__(f"Discord refused a frame: {error}")
        self.by_automod = error.code in AUTOMOD_CODES


class Removed(Exception):
    """Someone deleted the message or its embed. Showing the frame again posts a new one."""


class TooSlow(Exception):
    """Both the old message and a new one met a rate limit that is too long to wait for."""


class ChannelLost(Exception):
    """Nothing can be shown here any more, and retries would count towards a ban."""


def is_transient(error: Exception) -> bool:
    """Whether the network or Discord failed, as opposed to Discord refusing the request."""
    if isinstance(error, discord.HTTPException):
        return error.status >= 500 or error.status == 429 or error.code == Code.BLOCKED_BY_CLOUDFLARE
    return isinstance(error, REQUEST_ERRORS)


def is_short_wait(error: Exception) -> bool:
    return isinstance(error, discord.RateLimited) and error.retry_after <= SHORT_WAIT_SECONDS


def had_no_effect(error: Exception) -> bool:
    """Whether a failed request is known to have had no effect. After a time-out or a 502, nobody can tell."""
    if isinstance(error, discord.HTTPException):
        return not may_have_succeeded(error.status)
    return isinstance(error, discord.RateLimited | aiohttp.ClientConnectorError | Banned)


def refuses_content(error: Exception) -> bool:
    """Whether Discord refused the text or a file, so that no other route would take them either."""
    if not isinstance(error, discord.HTTPException) or error.code in NON_CONTENT_CODES:
        return False
    # Discord explains its own refusals with a code. A 400 without one comes from a proxy.
    known = error.code in (Code.UPLOADS_RESTRICTED, Code.CONTENT_FILTER, *AUTOMOD_CODES)
    return known or error.status == 413 or (error.status == 400 and bool(error.code))


def classify(error: Exception) -> Interrupted | FrameRefused | ChannelLost:
    if not isinstance(error, discord.HTTPException):
        return Interrupted(type(error).__name__)
    if refuses_content(error):
        return FrameRefused(error)
    reason = f"HTTP {error.status}, code {error.code}"
    if not is_transient(error) and error.code and error.status in (400, 403, 404):
        return ChannelLost(reason)
    return Interrupted(reason)
