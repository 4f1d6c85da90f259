"""How a request to Discord can fail, and what each failure means for a table."""

from enum import IntEnum

import aiohttp
import discord

from bot.delivery.traffic import Banned, leaves_doubt

REQUEST_ERRORS = (discord.HTTPException, discord.RateLimited, aiohttp.ClientError, OSError)


class Code(IntEnum):
    UNKNOWN_MESSAGE = 10008
    UNKNOWN_INTERACTION = 10062
    TOO_MANY_OLD_EDITS = 30046
    ALREADY_ANSWERED = 40060
    BLOCKED_ON_THE_WAY = 40333
    MISSING_PERMISSIONS = 50013
    THREAD_ARCHIVED = 50083
    THREAD_LOCKED = 160005
    UPLOADS_RESTRICTED = 400001


# A message, a title, and a link.
AUTOMOD_CODES = (200000, 200001, 240000)
CONTENT_FILTER = 20009
ABOUT_THE_PLACE = (Code.THREAD_ARCHIVED, Code.THREAD_LOCKED, Code.ALREADY_ANSWERED, Code.TOO_MANY_OLD_EDITS)


class Interrupted(Exception):
    """Discord or the network failed, and a later attempt may work."""

    def __init__(self, why: str, retry_after: float | None = None) -> None:
        super().__init__(why)
        self.retry_after = retry_after


class FrameRefused(Exception):
    """Discord refused what the frame holds. A plainer one may work."""

    def __init__(self, error: discord.HTTPException) -> None:
        super().__init__(f"Discord refused a frame: {error}")
        self.by_automod = error.code in AUTOMOD_CODES


class Removed(Exception):
    """Someone deleted the message or its embed. Showing the frame again posts a new one."""


class TooSlow(Exception):
    """Discord asks for waits too long for a table, on the old message and on a new one."""


class ChannelLost(Exception):
    """Nothing can be shown here any more, and trying would count towards a ban."""


def code_of(error: Exception) -> int | None:
    return error.code if isinstance(error, discord.HTTPException) else None


def is_transient(error: Exception) -> bool:
    """Whether the network or Discord failed, as opposed to Discord refusing the request."""
    if isinstance(error, discord.HTTPException):
        return error.status >= 500 or error.status == 429 or error.code == Code.BLOCKED_ON_THE_WAY
    return isinstance(error, REQUEST_ERRORS)


def was_turned_away(error: Exception) -> bool:
    """Whether a failed request is known to have had no effect. After a time-out or a 502, nobody can tell."""
    if isinstance(error, discord.HTTPException):
        return not leaves_doubt(error.status)
    return isinstance(error, discord.RateLimited | aiohttp.ClientConnectorError | Banned)


def refuses_content(error: Exception) -> bool:
    """Whether Discord refused the text or a file, so that no other route would take them either."""
    if not isinstance(error, discord.HTTPException) or error.code in ABOUT_THE_PLACE:
        return False
    # Discord explains its own refusals with a code. A 400 without one comes from a proxy on the way.
    named = error.code in (Code.UPLOADS_RESTRICTED, CONTENT_FILTER, *AUTOMOD_CODES)
    return named or error.status == 413 or (error.status == 400 and bool(error.code))


def classify(error: Exception) -> Exception:
    if not isinstance(error, discord.HTTPException):
        return Interrupted(type(error).__name__)
    if refuses_content(error):
        return FrameRefused(error)
    said = f"HTTP {error.status}, code {error.code}"
    if not is_transient(error) and error.code and error.status in (400, 403, 404):
        return ChannelLost(said)
    return Interrupted(said)
