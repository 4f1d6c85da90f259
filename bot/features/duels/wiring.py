"""Where slow duels join the machinery."""

from bot.features.duels.live.runner import DuelRunner
from bot.features.duels.model import duel
from bot.features.duels.model.duel import Duellists
from bot.features.duels.service import DuelService
from bot.features.duels.ui.frames import duel_frame
from bot.live.runtime import Runtime
from bot.service import Services
from bot.service.hooks import SlowRules


def add_services(services: Services) -> None:
    services.match_repository.reactions.append(DuelService(services).check_limits)
    services.hooks.owners[Duellists.kind] = Duellists
    services.hooks.slow_rules[Duellists.kind] = SlowRules(duel.pass_time, duel.forfeit, duel.abandon)


def add_workers(runtime: Runtime) -> None:
    runtime.match_runners[Duellists.kind] = DuelRunner
    runtime.match_frames[Duellists.kind] = lambda match, reveal_seconds: duel_frame(match)
