"""This process's mirrors. Each shows the latest state whenever it can, and its match never waits for it."""

import logging
from dataclasses import replace

import discord

from bot.clock import Clock
from bot.delivery.errors import ChannelLost, TooSlow
from bot.live.sender import FrameSender, FrameSenders
from bot.live.worker import MAX_BUGS, Worker
from bot.live.workers import Workers
from bot.match.refusal import MatchRefusal
from bot.mirrors.refusal import MirrorReason, MirrorRefusal
from bot.mirrors.state import Mirror
from bot.service.mirrors import MirrorService
from bot.service.running import RunningService
from bot.settings import Settings
from bot.ui.match import mirror_frame

log = logging.getLogger(__name__)

LOOK_AGAIN_SECONDS = 60


class MirrorWorker(Worker):
    def __init__(
        self,
        mirror: Mirror,
        sender: FrameSender,
        service: MirrorService,
        running: RunningService,
        reveal_seconds: float,
        clock: Clock,
    ) -> None:
        super().__init__(f"mirror {mirror.id}", sender, clock)
        self.mirror = mirror
        self._service = service
        self._running = running
        self._reveal_seconds = reveal_seconds

    def close(self) -> None:
        self.mirror = replace(self.mirror, closed=True)
        self.wake()

    async def _turn(self) -> None:
        if (early := self._sender.next_frame_at - self._clock.monotonic()) > 0:
            await self._nap(early)
            return
        try:
            if self._bugs < MAX_BUGS and await self._show():
                await self._nap(LOOK_AGAIN_SECONDS)
                return
        except (ChannelLost, TooSlow, MatchRefusal) as error:
            log.info("%s closes: %s", self.name, error)
        await self._service.remove(self.mirror)
        self._done = True

    async def _show(self) -> bool:
        """Returns whether more frames will follow."""
        mirror = self.mirror
        saved = await self._running.get(mirror.match_id)
        view = await self._running.view(saved.match)
        await self._sender.show(view, lambda view: mirror_frame(view, saved.address, mirror, self._reveal_seconds))
        if (posting := self.message.posting) and posting != mirror.posting:
            await self._service.note_posting(mirror, posting)
            self.mirror = replace(self.mirror, posting=posting)
        self.message.delete_replaced()
        self._bugs = 0
        return view.open and not mirror.closed


class Mirrors:
    def __init__(
        self, service: MirrorService, running: RunningService, senders: FrameSenders, settings: Settings, clock: Clock
    ) -> None:
        self._service = service
        self._running = running
        self._senders = senders
        self._settings = settings
        self._clock = clock
        self._workers: Workers[MirrorWorker] = Workers()

    def __len__(self) -> int:
        return len(self._workers)

    def open(self, mirror: Mirror, command: discord.Interaction | None = None) -> bool:
        """Run a mirror. Returns whether its first frame will be the reply to `command`."""
        sender = self._senders.make(mirror.id, mirror.channel_id, mirror.posting, mirror.pictures)
        if command:
            sender.message.reply_to(command)
        seconds = self._settings.reveal_seconds
        worker = MirrorWorker(mirror, sender, self._service, self._running, seconds, self._clock)
        return self._workers.start(mirror.id, worker) and command is not None

    def match_id(self, mirror_id: int, guild_id: int) -> int:
        worker = self._workers.get(mirror_id)
        if not worker or worker.mirror.closed or worker.mirror.guild_id != guild_id:
            raise MirrorRefusal(MirrorReason.CLOSED)
        return worker.mirror.match_id

    def is_copy(self, mirror_id: int, message_id: int) -> bool:
        return bool((worker := self._workers.get(mirror_id)) and worker.message.is_copy(message_id))

    def closed(self, mirror_id: int, press: discord.Interaction) -> None:
        if worker := self._workers.get(mirror_id):
            worker.message.use_token(press)
            worker.close()

    def wake(self, match_id: int) -> None:
        for worker in self._workers:
            if worker.mirror.match_id == match_id:
                worker.wake()

    async def resume(self) -> None:
        """Run every stored mirror that has no task."""
        for mirror in await self._service.unsettled(self._settings.shards):
            if not (worker := self._workers.get(mirror.id)):
                self.open(mirror)
            elif mirror.closed:
                worker.close()

    async def stop(self) -> None:
        await self._workers.stop()
