"""One mirror's task. It shows the latest state whenever it can, and its match never waits for it."""

import logging
from dataclasses import replace

from bot.delivery.errors import ChannelLost, TooSlow
from bot.features.mirrors.model import Mirror
from bot.features.mirrors.service import MirrorService
from bot.features.mirrors.ui import mirror_frame
from bot.live.runtime import Runtime
from bot.live.worker import MAX_BUGS, Worker
from bot.match.refusal import MatchRefusal
from bot.match.state import Match
from bot.ui.match import without_names

log = logging.getLogger(__name__)

LOOK_AGAIN_SECONDS = 60


class MirrorWorker(Worker):
    kind = "mirror"

    def __init__(self, runtime: Runtime, mirror: Mirror) -> None:
        super().__init__(runtime, mirror.id, mirror.channel_id, mirror.posting, mirror.pictures)
        self.mirror, self._mirrors = mirror, MirrorService(runtime.services)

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
        await self._mirrors.remove(self.id)
        self._sleeper.woken = False
        return False

    async def _show(self) -> bool:
        """Returns whether more frames will follow."""
        mirror, repository, frame_of = self.mirror, self._services.match_repository, self._context.frame_of
        saved = await repository.get(mirror.match_id)
        view = await repository.view(saved.state)
        await self._send(view, lambda view: mirror_frame(view, frame_of(view), saved.address, mirror), without_names)
        if (posting := self._message.posting) and posting != mirror.posting:
            await self._mirrors.note_posting(mirror, posting)
            self.mirror = replace(self.mirror, posting=posting)
        self._message.delete_replaced()
        self._bugs = 0
        return view.open and not mirror.closed


def wake_mirrors(runtime: Runtime, shown: Match) -> None:
    for worker in runtime.running(MirrorWorker).values():
        if worker.mirror.match_id == shown.id:
            worker.wake()


async def resume_mirrors(runtime: Runtime) -> None:
    for mirror in await MirrorService(runtime.services).needing_a_task(runtime.settings.shards):
        runtime.start(MirrorWorker(runtime, mirror))
        if mirror.closed:
            runtime.running(MirrorWorker)[mirror.id].close()
