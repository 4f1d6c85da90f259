"""Sending a frame once, without whatever part of it Discord refuses."""

from collections.abc import Awaitable, Callable
from dataclasses import replace

import discord

from bot.delivery.errors import AUTOMOD_CODES, refuses_content
from bot.delivery.payload import draw
from bot.ui.frame import Frame
from bot.ui.names import blanked


async def send_with_fallback(send: Callable[[Frame, bytes | None], Awaitable[object]], frame: Frame) -> None:
    """A picture that Discord refuses is left out. If AutoMod refuses the text, a name is the likely cause."""
    try:
        await send(frame, await draw(frame))
    except discord.HTTPException as error:
        if not (error.code in AUTOMOD_CODES or (frame.picture and refuses_content(error))):
            raise
        await send(without_names(frame) if error.code in AUTOMOD_CODES else frame, None)


def without_names(frame: Frame) -> Frame:
    fields = tuple(field._replace(value=blanked(field.value)) for field in frame.fields)
    return replace(frame, content=blanked(frame.content), description=blanked(frame.description), fields=fields)
