"""One mirror's task. It shows the latest state whenever it can, and its match never waits for it."""

import logging
from dataclasses import replace

from bot.live.errors import ChannelLost
from bot.live.publisher import Publisher
from bot.live.runner import MAX_BUGS, Runner, Stage
from bot.match.refusal import Refusal
from bot.match.server import Mirror
from bot.ui.match import mirror_frame

log = logging.getLogger(__name__)

LOOK_AGAIN_SECONDS = 60


class MirrorRunner(Runner):
    def __init__(self, stage: Stage, mirror: Mirror) -> None:
        publisher = Publisher(stage.line, mirror.id, mirror.channel_id, mirror.posting, mirror.pictures)
        super().__init__(stage, f"mirror {mirror.id}", publisher)
        self.mirror = mirror

    def close(self) -> None:
        self.mirror = replace(self.mirror, closed=True)
        self.wake()

    async def _turn(self) -> bool:
        if (early := self._next_frame_at - self._clock.monotonic()) > 0:
            await self._rest(early)
            return False
        try:
            if self._bugs < MAX_BUGS and not await self._show():
                await self._rest(LOOK_AGAIN_SECONDS)
                return False
        except (ChannelLost, Refusal) as error:
            log.info("%s closes: %s", self.name, error)
        await self._stage.services.mirrors.remove(self.mirror)
        return True

    async def _show(self) -> bool:
        """Returns whether that was the last frame."""
        mirror, services = self.mirror, self._stage.services
        match = await services.running.get(mirror.match_id)
        await self._deliver(match, lambda: mirror_frame(match, mirror, self._stage.reveal_seconds))
        if (posting := self.publisher.posting) and posting != mirror.posting:
            await services.mirrors.note_posting(mirror, posting)
            self.mirror = replace(self.mirror, posting=posting)
        await self.publisher.tidy()
        return mirror.closed or not match.open
