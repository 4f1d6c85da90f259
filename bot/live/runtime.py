"""This process's tables, duels, cups and mirrors. A change starts a task, which lasts while it has work."""

import asyncio
import logging
from collections import defaultdict
from collections.abc import Callable
from typing import Any, TypeVar

import discord

from bot.bugs import report_bug
from bot.clock import Clock
from bot.features.cups.model.state import CalledOff
from bot.features.cups.model.state import Cup
from bot.features.cups.model.state import Underway
from bot.features.cups.model.state import Won
from bot.delivery.routes import Routes
from bot.features.cups.live.runner import CupRunner
from bot.features.duels.live.runner import DuelRunner
from bot.live.gauges import Gauges
from bot.features.mirrors.live import MirrorWorker
from bot.live.table import Table
from bot.live.worker import Worker
from bot.match.events import Dealt, Ended, Event, LobbyClosed
from bot.core.place import Duel
from bot.core.place import Heat
from bot.core.saved import Saved
from bot.core.saved import Storable
from bot.match.state import Match
from bot.refusal import Refusal
from bot.service import Services
from bot.service.repository import Repository
from bot.settings import Settings
from bot.store.database import Unavailable

log = logging.getLogger(__name__)

# Frames of a kind cost less in a row, while their code is in the processor's cache. More would delay presses.
FRAMES_A_PASS = 3

W = TypeVar("W", bound=Worker)
T = TypeVar("T", bound=Storable)


class Runtime:
    def __init__(self, services: Services, routes: Routes, settings: Settings, clock: Clock) -> None:
        self.services, self.routes, self.clock = services, routes, clock
        self.reveal_seconds, self._shards = settings.reveal_seconds, settings.shards
        self.gauges = Gauges()
        # All tables take turns at these, so a bot with too many of them slows them all alike.
        self.composing, self.drawing = asyncio.Semaphore(FRAMES_A_PASS), asyncio.Semaphore(FRAMES_A_PASS)
        self._workers: dict[type[Worker], dict[int, Any]] = defaultdict(dict)
        services.running.listener, services.cups.listener = self._match_changed, self._cup_changed
        services.uptime.listener = self._uptime_changed

    def running(self, kind: type[W]) -> dict[int, W]:
        """By id. A task may end at any `await`, so look it up again after one."""
        return self._workers[kind]

    def start(self, worker: Worker, command: discord.Interaction | None = None) -> bool:
        """Run it, unless its twin is running. Returns whether its first frame will be the reply to `command`."""
        if self.running(type(worker)).setdefault(worker.id, worker) is not worker:
            return False
        if command:
            worker.message.reply_to(command)
        self.services.tasks.start(self._run(worker), worker.name)
        return command is not None

    def ensure_table(self, saved: Saved[Match]) -> Table:
        if saved.state.id not in self.running(Table):
            self.start(Table(self, saved))
        return self.running(Table)[saved.state.id]

    def ensure_duel_runner(self, saved: Saved[Match]) -> DuelRunner:
        if saved.state.id not in self.running(DuelRunner):
            self.start(DuelRunner(self, saved))
        return self.running(DuelRunner)[saved.state.id]

    def _ensure_match_runner(self, saved: Saved[Match]) -> Worker:
        return self.ensure_duel_runner(saved) if isinstance(saved.state.occasion, Duel) else self.ensure_table(saved)

    def ensure_cup_runner(self, saved: Saved[Cup]) -> CupRunner:
        if saved.state.id not in self.running(CupRunner):
            self.start(CupRunner(self, saved))
        return self.running(CupRunner)[saved.state.id]

    async def table(self, match: Match) -> Table:
        return self.ensure_table(await self.services.running.get(match.id))

    def is_paused(self, match: Match) -> bool:
        table = self.running(Table).get(match.id)
        return match.open and match.place.tokens_only and (not table or table.paused)

    def match_shown(self, match: Match) -> None:
        for worker in self.running(MirrorWorker).values():
            if worker.mirror.match_id == match.id:
                worker.wake()
        if (
            isinstance(match.occasion, Heat)
            and not match.open
            and (cup := self.running(CupRunner).get(match.occasion.cup_id))
        ):
            cup.wake()

    def _uptime_changed(self) -> None:
        self.services.scheduler.wake()
        for table in self.running(Table).values():
            table.wake()

    async def lose(self, why: str, guild_id: int, channel_id: int | None = None) -> None:
        """End whatever is open in a channel or a server that is gone."""
        for cup in await self.services.cups.open_in(guild_id, channel_id):
            self.ensure_cup_runner(cup).lose(why)
        for match in await self.services.running.open_in(guild_id, channel_id):
            self.ensure_table(match).lose(why)
        if not channel_id:
            await self.services.duels.abandon_all(guild_id)

    async def resume(self) -> tuple[int, int]:
        """Start every task that is missing, and count the tables and the mirrors.

        After the start, a missing task is one whose commit this process did not hear of.
        """
        tables = await self._resume(self.services.running, Table, self._ensure_match_runner)
        await self._resume(self.services.cups, CupRunner, self.ensure_cup_runner)
        for mirror in (mirrors := await self.services.mirrors.needing_a_task(self._shards)):
            self.start(MirrorWorker(self, mirror))
            if mirror.closed:
                self.running(MirrorWorker)[mirror.id].close()
        return tables, len(mirrors)

    async def _resume(self, repository: Repository[T], kind: type[Worker], start: Callable[[Saved[T]], object]) -> int:
        loaded = []
        for state_id in set(await repository.needing_a_task(self._shards)) - self.running(kind).keys():
            try:
                loaded.append(await repository.get(state_id))
            except Unavailable:
                raise
            except Exception as error:
                if not isinstance(error, Refusal):
                    await repository.set_aside(state_id, f"see {report_bug(f'{repository.kind} {state_id}', error)}")
        # All load before any runs. Running tables would slow the loads, and the bot connects only after them.
        for saved in loaded:
            start(saved)
        return len(loaded)

    async def _run(self, worker: Worker) -> None:
        try:
            await worker.run()
        finally:
            del self.running(type(worker))[worker.id]

    def _match_changed(self, saved: Saved[Match], events: tuple[Event, ...]) -> None:
        for event in events:
            match event:
                case Dealt(match, unaware):
                    if unaware:
                        self.ensure_table(saved).to_ping = unaware
                    log.info(
                        "%s started: %d seats, %d cards", where("match", match), match.deal.seats, match.deal.cards
                    )
                case Ended(ended):
                    outcome, skipped = ended.outcome, f", skipped to the end ({ended.cause})" if ended.cause else ""
                    log.info(
                        "%s ended: %s after %d rounds%s", where("match", ended), outcome.end, outcome.rounds, skipped
                    )
                case LobbyClosed(cancelled):
                    log.info("%s was cancelled with no result (%s)", where("match", cancelled), cancelled.cause)
        self._wake(Table, saved, self._ensure_match_runner)

    def _cup_changed(self, saved: Saved[Cup], events: tuple[Event, ...]) -> None:
        match cup := saved.state:
            case Underway(bouts=(), stopped=False):
                log.info("%s started: %d entrants, %d heats", where("cup", cup), len(cup.entrants), len(cup.heats))
            case Won():
                log.info("%s ended after %d matches", where("cup", cup), len(cup.bouts))
            case CalledOff():
                log.info("%s was cancelled before its draw (%s)", where("cup", cup), cup.cause)
        self._wake(CupRunner, saved, self.ensure_cup_runner)

    def _wake(self, kind: type[Worker], saved: Saved[T], start: Callable[[Saved[T]], Worker]) -> None:
        # A new one is started by whoever opened it, who may have a command for it to answer.
        if saved.state.id in self.running(kind) or (
            saved.state.version and self._shards.own(saved.state.place.guild_id)
        ):
            start(saved).wake()


def where(kind: str, state: Storable) -> str:
    return f"{kind} {state.id} (server {state.place.guild_id}, channel {state.place.channel_id})"
