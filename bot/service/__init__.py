"""Use cases: load, apply one transition, save. Nothing here knows Discord."""

from functools import partial
from typing import Any, TypeVar, cast

from bot.clock import Clock
from bot.service import reactions
from bot.service.boards import BoardService
from bot.service.holders import Holders
from bot.service.hooks import Hooks
from bot.service.match_repository import MatchRepository
from bot.service.matches import MatchService
from bot.service.privacy import PrivacyService
from bot.service.repository import Repository
from bot.service.scheduler import Scheduler
from bot.service.schedules import ScheduleService
from bot.service.servers import ServerService
from bot.service.tasks import Tasks
from bot.service.uptime import Uptime
from bot.store.database import Database

R = TypeVar("R", bound=Repository[Any])


class Services:
    """The services that every feature shares, on one database. `bot.app.build_services` adds the features."""

    def __init__(self, database: Database, clock: Clock) -> None:
        self.database, self.clock = database, clock
        self.hooks = hooks = Hooks()
        self.tasks = Tasks()
        self.uptime = Uptime(database, clock)
        self.scheduler = Scheduler(database, self.uptime, self.tasks, clock)
        self.holders = Holders(database, hooks)
        self.servers = ServerService(database, hooks, clock)
        self.match_repository = MatchRepository(database, self.scheduler, self.uptime, self.tasks, hooks, clock)
        self.matches = MatchService(database, self.match_repository, self.holders, self.servers, clock)
        self.schedules = ScheduleService(database, self.scheduler, hooks, clock)
        self.boards = BoardService(database, clock)
        self.privacy = PrivacyService(database, self.match_repository, hooks, clock)

        self.add_repository(self.match_repository)
        self.match_repository.reactions += [
            partial(reactions.save_seats, clock),
            reactions.save_picks,
            partial(reactions.note_answers, clock),
            reactions.add_results,
            reactions.add_to_ladder,
        ]

    def add_repository(self, repository: Repository[Any]) -> None:
        self.hooks.repositories[repository.kind] = repository
        self.scheduler.add(repository.kind, repository.on_deadline)

    def repository(self, kind: type[R]) -> R:
        """The one repository of that class. A second would have a cache of its own, which would go stale."""
        return cast(R, self.hooks.repositories[kind.kind])
