"""Where members' progress joins the machinery."""

from bot.features.progress.service import REVIEW_DEADLINE, ProgressService
from bot.service import Services


def add_services(services: Services) -> None:
    progress, hooks = ProgressService(services), services.hooks
    services.match_repository.reactions.append(progress.note_end)
    services.scheduler.add(REVIEW_DEADLINE, progress.store_review, low_priority=True)
    hooks.match_awards.append(progress.match_awards)
    hooks.on_puzzle_solved.append(progress.note_solve)
    hooks.puzzle_awards.append(progress.puzzle_awards)
    hooks.on_league_won.append(progress.note_league_title)
    hooks.league_awards.append(progress.league_awards)
