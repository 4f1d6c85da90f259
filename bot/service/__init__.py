"""Use cases: load, apply one transition, save. Nothing here knows Discord."""

from bot.clock import Clock
from bot.service.boards import BoardService
from bot.service.matches import MatchService
from bot.service.mirrors import MirrorService
from bot.service.privacy import PrivacyService
from bot.service.repository import Repository
from bot.service.running import RunningService
from bot.service.servers import ServerService
from bot.store.database import Database


class Services:
    def __init__(self, database: Database, clock: Clock) -> None:
        repository = Repository(database, clock)
        self.servers = ServerService(database)
        self.matches = MatchService(self.servers, repository, clock)
        self.running = RunningService(database, repository, clock)
        self.mirrors = MirrorService(database)
        self.boards = BoardService(database, clock)
        self.privacy = PrivacyService(database, repository, clock)
