"""Where puzzles join the machinery."""

from bot.features.puzzles.live import DailyPosts
from bot.features.puzzles.model.daily_post import DailyPost
from bot.features.puzzles.service.excuses import ExcuseService
from bot.features.puzzles.store.puzzles import drop_closed, keep_open
from bot.features.puzzles.ui.daily_post import DAILY_POST
from bot.live.runtime import Runtime
from bot.service import Services


def add_services(services: Services) -> None:
    hooks = services.hooks
    hooks.schedules[DailyPost] = DAILY_POST
    hooks.before_zone_change.append(keep_open)
    hooks.clean_ups += [ExcuseService(services).store_verdicts, drop_closed]


def add_workers(runtime: Runtime) -> None:
    runtime.services.scheduler.add(DailyPost.DEADLINE, DailyPosts(runtime).on_deadline, low_priority=True)
