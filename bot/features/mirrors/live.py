"""One mirror's task. It shows the latest state whenever it can, and its match never waits for it."""

import logging
from dataclasses import replace
from typing import TYPE_CHECKING

from bot.delivery.errors import ChannelLost, TooSlow
from bot.live.worker import MAX_BUGS, Worker
from bot.match.refusal import MatchRefusal
from bot.features.mirrors.model.state import Mirror
from bot.ui.match import mirror_frame

if TYPE_CHECKING:
    from bot.live.runtime import Runtime

log = logging.getLogger(__name__)

LOOK_AGAIN_SECONDS = 60


class MirrorWorker(Worker):
    kind = "mirror"

    def __init__(self, runtime: "Runtime", mirror: Mirror) -> None:
        super().__init__(runtime, mirror.id, mirror.channel_id, mirror.posting, mirror.pictures)
        self.mirror = mirror

    def close(self) -> None:
        self.mirror = replace(self.mirror, closed=True)
        self.wake()

    async def _do_next(self) -> bool:
        if (early := self._next_frame_at - self._clock.monotonic()) > 0:
            await self._sleeper.sleep(early)
            return True
        try:
            if self._bugs < MAX_BUGS and await self._show():
                await self._sleeper.sleep(LOOK_AGAIN_SECONDS)
                return True
        except (ChannelLost, TooSlow, MatchRefusal) as error:
            log.info("%s closes: %s", self.name, error)
        await self._services.mirrors.remove(self.id)
        self._sleeper.woken = False
        return False

    async def _show(self) -> bool:
        """Returns whether more frames will follow."""
        mirror, running = self.mirror, self._services.running
        saved = await running.get(mirror.match_id)
        view = await running.view(saved.state)
        await self._send(view, lambda view: mirror_frame(view, saved.address, mirror, self._runtime.reveal_seconds))
        if (posting := self.message.posting) and posting != mirror.posting:
            await self._services.mirrors.note_posting(mirror, posting)
            self.mirror = replace(self.mirror, posting=posting)
        self.message.delete_replaced()
        self._bugs = 0
        return view.open and not mirror.closed
