"""Where solo matches join the machinery."""

from bot.features.solo import model
from bot.features.solo.model import Soloist
from bot.service import Services
from bot.service.hooks import SlowRules


def add_services(services: Services) -> None:
    services.hooks.owners[Soloist.kind] = Soloist
    # No server's removal of the bot ends a personal match.
    services.hooks.slow_rules[Soloist.kind] = SlowRules(model.pass_time, model.forfeit, abandon=lambda *_: None)
