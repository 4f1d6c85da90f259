"""Where cups join the machinery."""

from functools import partial

from bot.features.cups.live.champion_roles import ChampionRoles
from bot.features.cups.live.nights import CupNights
from bot.features.cups.live.runner import CupRunner, log_cup, wake_after_heat
from bot.features.cups.model.night import CupNight
from bot.features.cups.model.owner import Heat
from bot.features.cups.service.cups import CupRepository, add_title
from bot.features.cups.service.nights import COUNT_DEADLINE, ROLE_DEADLINE, CupNightService
from bot.features.cups.store.cups import drop_cancelled
from bot.features.cups.ui.heats import heat_frame
from bot.features.cups.ui.night import CUP_NIGHT
from bot.live.runtime import Counted, Runtime
from bot.service import Services


def add_services(services: Services) -> None:
    services.add_repository(cups := CupRepository(services))
    nights = CupNightService(services)
    cups.reactions += [add_title, nights.note_end]
    services.hooks.on_exclusion_lifted.append(nights.give_role_back)
    services.match_repository.reactions.append(cups.settle_heat)
    services.hooks.owners[Heat.kind] = Heat
    services.hooks.schedules[CupNight] = CUP_NIGHT
    services.hooks.clean_ups.append(drop_cancelled)


def add_workers(runtime: Runtime) -> None:
    cups, scheduler, nights = runtime.services.repository(CupRepository), runtime.services.scheduler, CupNights(runtime)
    cups.listeners.append(log_cup)
    runtime.add_runner(cups, lambda cup: CupRunner)
    runtime.counted.append(Counted("cups", "Cups that have a task", CupRunner))
    runtime.match_frames[Heat.kind] = lambda heat, reveal_seconds: heat_frame(heat)
    runtime.on_table_shown.append(partial(wake_after_heat, runtime))
    scheduler.add(CupNight.DEADLINE, nights.on_deadline)
    scheduler.add(COUNT_DEADLINE, nights.count)
    scheduler.add(ROLE_DEADLINE, ChampionRoles(runtime).pass_on_if_owed)
