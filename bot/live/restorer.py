"""Turning a dead table into its last frame, when someone presses it."""

import logging

from bot.clock import Clock
from bot.delivery.errors import ChannelLost, TooSlow
from bot.live.sender import FrameSender
from bot.live.worker import MAX_BUGS, Worker
from bot.match.state import Match
from bot.service.running import RunningService
from bot.ui.match import match_frame

log = logging.getLogger(__name__)


class Restorer(Worker):
    """Works through the press's token alone, so it posts nothing and gives up when the token runs out."""

    def __init__(self, match: Match, sender: FrameSender, running: RunningService, clock: Clock) -> None:
        super().__init__(f"the last frame of match {match.id}", sender, clock)
        self._match = match
        self._running = running

    async def _turn(self) -> None:
        try:
            if self._bugs < MAX_BUGS:
                # Only a lobby's frame depends on the pace.
                await self._sender.show(await self._running.view(self._match), lambda view: match_frame(view, 0))
        except (ChannelLost, TooSlow) as error:
            log.info("%s could not be shown: %s", self.name, error)
        self._done = True
