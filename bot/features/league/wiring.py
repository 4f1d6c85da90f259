"""Where the league joins the machinery."""

from bot.features.league.live import LeaguePosts
from bot.features.league.model import duels
from bot.features.league.model.duels import LeagueDuel
from bot.features.league.model.schedule import LeagueSchedule
from bot.features.league.service.duels import note_score
from bot.features.league.ui.admin import LEAGUE
from bot.live.runtime import Runtime
from bot.service import Services
from bot.service.hooks import SlowRules


def add_services(services: Services) -> None:
    hooks = services.hooks
    services.match_repository.reactions.append(note_score)
    hooks.owners[LeagueDuel.kind] = LeagueDuel
    # A league's duel has no deadline of its own, so no time passes for it.
    hooks.slow_rules[LeagueDuel.kind] = SlowRules(lambda *_: None, duels.forfeit, duels.abandon)
    hooks.schedules[LeagueSchedule] = LEAGUE


def add_workers(runtime: Runtime) -> None:
    runtime.services.scheduler.add(LeagueSchedule.DEADLINE, LeaguePosts(runtime).on_deadline, low_priority=True)
