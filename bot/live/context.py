"""What all of a process's workers share."""

import asyncio
from collections.abc import Callable

import discord

from bot.delivery.routes import Routes
from bot.delivery.traffic import Traffic
from bot.live.gauges import Gauges
from bot.match.owner import Owner
from bot.match.state import Match
from bot.match.view import View
from bot.service import Services
from bot.settings import Settings
from bot.ui.frame import Frame
from bot.ui.match import match_frame

# A few frames in a row cost less, since their code stays in the CPU's cache. More would delay presses.
FRAMES_A_PASS = 3


class Context:
    def __init__(
        self, client: discord.Client, services: Services, routes: Routes, traffic: Traffic, settings: Settings
    ) -> None:
        self.client, self.services, self.routes, self.traffic = client, services, routes, traffic
        self.clock, self.settings, self.reveal_seconds = services.clock, settings, settings.reveal_seconds
        self.gauges = Gauges()
        # All tables queue for these semaphores, so a bot with too many tables slows them all alike.
        self.composing, self.drawing = asyncio.Semaphore(FRAMES_A_PASS), asyncio.Semaphore(FRAMES_A_PASS)
        self.match_frames: dict[str, Callable[[View, float], Frame]] = {Owner.kind: match_frame}
        """By `Owner.kind`. Each gets the view, and the seconds for which a step is shown."""
        self.on_table_shown: list[Callable[[Match], None]] = []

    def frame_of(self, match: View) -> Frame:
        return self.match_frames[match.owner.kind](match, self.reveal_seconds)
