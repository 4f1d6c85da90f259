"""Drawing a frame's picture without holding up the event loop."""

import asyncio

from bot.ui.frame import Frame
from bot.ui.pictures import render


async def draw(frame: Frame) -> bytes | None:
    if not frame.picture:
        return None
    scene = frame.picture.scene
    return render(scene) if scene.quick else await asyncio.to_thread(render, scene)
