"""Use cases: load, apply one transition, save. Nothing here knows Discord."""

from collections.abc import Callable

from bot.clock import Clock
from bot.service.boards import BoardService
from bot.service.cache import MatchCache
from bot.service.champion_roles import ChampionRoleService
from bot.service.cup_nights import CupNightService
from bot.service.cup_running import CupRunningService
from bot.service.cup_writer import CupWriter
from bot.service.cups import CupService
from bot.service.matches import MatchService
from bot.service.mirrors import MirrorService
from bot.service.privacy import PrivacyService
from bot.service.replays import Replays
from bot.service.running import RunningService
from bot.service.servers import ServerService
from bot.service.writer import MatchWriter
from bot.store.database import Database


class Services:
    """Builds every service on one database. What uses them is handed only those that it needs."""

    def __init__(
        self, database: Database, clock: Clock, discords_time: Callable[[], float | None] = lambda: None
    ) -> None:
        replays = Replays()
        cache = MatchCache(database, replays)
        cup_writer = CupWriter(database)
        writer = MatchWriter(database, cache, cup_writer, clock)
        self.servers = ServerService(database)
        self.matches = MatchService(database, cache, writer, self.servers, clock)
        self.running = RunningService(database, cache, writer, replays, clock)
        self.cups = CupService(database, cup_writer, self.matches, cache, clock)
        self.running_cups = CupRunningService(database, cup_writer, writer, clock)
        self.cup_nights = CupNightService(database, self.cups, cup_writer, clock)
        self.champion_roles = ChampionRoleService(database, clock)
        self.mirrors = MirrorService(database)
        self.boards = BoardService(database, clock)
        self.privacy = PrivacyService(database, self.matches, writer, clock, discords_time)
