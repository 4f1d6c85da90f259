"""How a request to Discord can fail, and what each failure means for a table."""

from enum import IntEnum

import aiohttp
import discord

REQUEST_ERRORS = (discord.HTTPException, aiohttp.ClientError, OSError)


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


NO_UPLOADS = (Code.MISSING_PERMISSIONS, Code.UPLOADS_RESTRICTED)


class Interrupted(Exception):
    """Discord or the network failed, and a later attempt may work."""


class ChannelLost(Exception):
    """Nothing can be shown here any more, and trying would count towards a ban."""


def code_of(error: Exception) -> int | None:
    return error.code if isinstance(error, discord.HTTPException) else None


def is_transient(error: Exception) -> bool:
    """Whether the network or Discord failed, as opposed to Discord refusing the request."""
    if isinstance(error, discord.HTTPException):
        return error.status >= 500 or error.status == 429 or error.code == Code.BLOCKED_ON_THE_WAY
    return isinstance(error, REQUEST_ERRORS)


def classify(error: discord.HTTPException) -> Exception:
    said = f"HTTP {error.status}, code {error.code}"
    if is_transient(error):
        return Interrupted(said)
    if (error.status in (403, 404) and error.code) or error.code in (
        Code.THREAD_ARCHIVED,
        Code.THREAD_LOCKED,
    ):
        return ChannelLost(said)
    # Discord explains its own refusals with a code. One without comes from a proxy on the way.
    if error.status == 400 and error.code:
        return ValueError(f"Discord rejected a frame: {error}")
    return Interrupted(said)
