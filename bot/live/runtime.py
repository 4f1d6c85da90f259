"""The registry of this process's workers. A change starts a worker, which lasts while it has work."""

import logging
from collections import defaultdict
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any, NamedTuple, TypeVar

import discord

from bot.bugs import report_bug
from bot.core import Event, Refusal, Saved, Storable
from bot.delivery.routes import Routes
from bot.delivery.traffic import Traffic
from bot.live.context import Context
from bot.live.runner import Runner
from bot.live.table import Table
from bot.live.worker import Worker
from bot.match.events import Dealt, Ended, LobbyClosed
from bot.match.state import Match
from bot.service import Services
from bot.service.repository import Repository
from bot.settings import Settings
from bot.store.database import Unavailable

log = logging.getLogger(__name__)

W = TypeVar("W", bound=Worker)
R = TypeVar("R", bound=Runner[Any, Any])
T = TypeVar("T", bound=Storable)

RunnerType = type[Runner[Any, Any]]


class Counted(NamedTuple):
    """Workers that the log and the metrics count."""

    name: str
    description: str
    kind: type[Worker]


class Runtime(Context):
    def __init__(
        self, client: discord.Client, services: Services, routes: Routes, traffic: Traffic, settings: Settings
    ) -> None:
        super().__init__(client, services, routes, traffic, settings)
        self.match_runners: dict[str, RunnerType] = {}
        """By `Owner.kind`, for the matches that a `Table` does not run."""
        self.on_resume: list[Callable[[], Awaitable[None]]] = []
        """Called by `resume`, to start the workers that have no repository."""
        self.counted = [Counted("tables", "Tables that have a task", Table)]
        self._workers: dict[type[Worker], dict[int, Any]] = defaultdict(dict)
        self._runner_types: dict[Repository[Any], Callable[[Any], RunnerType]] = {}

        services.uptime.listener = self._uptime_changed
        services.match_repository.listeners += [log_match, self._ping_after_deal]
        self.add_runner(services.match_repository, lambda match: self.match_runners.get(match.owner.kind, Table))

    def add_runner(self, repository: Repository[T], runner_type: Callable[[T], RunnerType]) -> None:
        """Have each state of the repository run by a runner of that type, after a change and after a restart."""
        self._runner_types[repository] = runner_type
        repository.listeners.append(partial(self._wake, runner_type))

    def running(self, kind: type[W]) -> dict[int, W]:
        """The workers by id. A worker may end at any `await`, so look it up again after one."""
        return self._workers[kind]

    def start(self, worker: Worker, command: discord.Interaction | None = None) -> bool:
        """Run the worker, unless one has its id already. Returns whether its first frame will answer `command`."""
        if self.running(type(worker)).setdefault(worker.id, worker) is not worker:
            return False
        if command:
            worker.reply_to(command)
        self.services.tasks.start(self._run(worker), worker.name)
        return command is not None

    def ensure(self, kind: type[R], saved: Saved[Any]) -> R:
        """The state's runner, which is started if there is none."""
        if saved.state.id not in self.running(kind):
            self.start(kind(self, saved))
        return self.running(kind)[saved.state.id]

    async def table(self, match: Match) -> Table:
        return self.ensure(Table, await self.services.match_repository.get(match.id))

    def is_paused(self, match: Match) -> bool:
        table = self.running(Table).get(match.id)
        return match.open and match.place.tokens_only and (not table or table.paused)

    async def end_all_in(self, guild_id: int, channel_id: int | None = None, *, why: str) -> None:
        """End whatever is open in a channel or a server that is gone."""
        # Matches come last, so that an owner is off screen before it learns that its match has ended.
        for repository, runner_type in reversed(self._runner_types.items()):
            for saved in await repository.open_in(guild_id, channel_id):
                self.ensure(runner_type(saved.state), saved).go_off_screen(why)
        if not channel_id:
            await self.services.match_repository.abandon_slow(guild_id)

    async def resume(self) -> int:
        """Start every worker that is missing. Returns how many matches got one.

        After the start, a worker is missing only if this process missed a commit.
        """
        started = {repository: await self._resume(repository) for repository in self._runner_types}
        for hook in self.on_resume:
            await hook()
        return started[self.services.match_repository]

    async def _resume(self, repository: Repository[T]) -> int:
        runner_type, loaded = self._runner_types[repository], []
        for state_id in await repository.needing_a_task(self.settings.shards):
            if (cached := repository.peek(state_id)) and state_id in self.running(runner_type(cached)):
                continue
            try:
                loaded.append(await repository.get(state_id))
            except Unavailable:
                raise
            except Exception as error:
                if not isinstance(error, Refusal):
                    await repository.set_aside(state_id, f"see {report_bug(f'{repository.kind} {state_id}', error)}")
        loaded = [saved for saved in loaded if saved.state.has_message]
        # All load before any runs. Running tables would slow the loads, and the bot connects only after them.
        for saved in loaded:
            self.ensure(runner_type(saved.state), saved)
        return len(loaded)

    async def _run(self, worker: Worker) -> None:
        try:
            await worker.run()
        finally:
            del self.running(type(worker))[worker.id]

    def _wake(self, runner_type: Callable[[T], RunnerType], saved: Saved[T], events: tuple[Event, ...]) -> None:
        if not saved.state.has_message:
            return
        state, kind = saved.state, runner_type(saved.state)
        # A new state, at version 0, is started by whoever opened it. They may have a command for it to answer.
        if state.id in self.running(kind) or (state.version and self.settings.shards.own(state.place.guild_id)):
            self.ensure(kind, saved).wake()

    def _ping_after_deal(self, saved: Saved[Match], events: tuple[Event, ...]) -> None:
        for event in events:
            if isinstance(event, Dealt) and event.unaware:
                self.ensure(Table, saved).to_ping = event.unaware

    def _uptime_changed(self) -> None:
        self.services.scheduler.wake()
        for table in self.running(Table).values():
            table.wake()


def log_match(saved: Saved[Match], events: tuple[Event, ...]) -> None:
    for event in events:
        match event:
            case Dealt(match):
                log.info("%s started: %d seats, %d cards", where("match", match), match.deal.seats, match.deal.cards)
            case Ended(ended):
                outcome, skipped = ended.outcome, f", skipped to the end ({ended.cause})" if ended.cause else ""
                log.info("%s ended: %s after %d rounds%s", where("match", ended), outcome.end, outcome.rounds, skipped)
            case LobbyClosed(cancelled):
                log.info("%s was cancelled with no result (%s)", where("match", cancelled), cancelled.cause)


def where(kind: str, state: Storable) -> str:
    return f"{kind} {state.id} (server {state.place.guild_id}, channel {state.place.channel_id})"
