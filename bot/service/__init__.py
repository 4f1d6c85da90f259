"""Use cases: load, apply one transition, save. Nothing here knows Discord."""

from bot.clock import Clock
from bot.service.boards import BoardService
from bot.features.cups.service.nights import CupNightService
from bot.features.cups.service.cups import CupService
from bot.features.puzzles.service.daily_posts import DailyPostService
from bot.features.duels.service import DuelService
from bot.features.puzzles.service.excuses import ExcuseService
from bot.service.holders import Holders
from bot.service.matches import MatchService
from bot.features.mirrors.service import MirrorService
from bot.service.privacy import PrivacyService
from bot.features.puzzles.service.puzzles import PuzzleService
from bot.service.match_repository import RunningService
from bot.service.scheduler import Scheduler
from bot.service.schedules import ScheduleService
from bot.service.servers import ServerService
from bot.service.tasks import Tasks
from bot.service.uptime import Uptime
from bot.store.database import Database


class Services:
    """Builds every service on one database."""

    def __init__(self, database: Database, clock: Clock) -> None:
        self.tasks = Tasks()
        self.uptime = Uptime(database, clock)
        self.scheduler = Scheduler(database, self.uptime, self.tasks, clock)
        self.holders = Holders(database)
        self.servers = ServerService(database)
        self.running = RunningService(database, self.scheduler, self.uptime, self.tasks, clock)
        self.matches = MatchService(database, self.running, self.holders, self.servers, clock)
        self.duels = DuelService(database, self.running, self.matches, clock)
        self.cups = CupService(database, self.scheduler, self.running, self.holders, clock)
        self.holders.repositories = {self.running.kind: self.running, self.cups.kind: self.cups}
        self.schedules = ScheduleService(database, self.scheduler, clock)
        self.cup_nights = CupNightService(database, self.scheduler, self.schedules, self.cups, self.holders, clock)
        self.daily_posts = DailyPostService(database)
        self.mirrors = MirrorService(database, self.running)
        self.excuses = ExcuseService(database, self.uptime, clock)
        self.boards = BoardService(database, self.excuses, clock)
        self.puzzles = PuzzleService(database, self.excuses, clock)
        self.privacy = PrivacyService(database, self.running, self.cups, self.duels, clock)
