"""Asking an organiser before they take the choices of a Tactics cup away, and telling the channel who did."""

from bot.core import Member
from bot.features.cups.model.owner import Heat
from bot.features.cups.model.state import Cup
from bot.features.cups.ui import heats
from bot.features.cups.ui.buttons import CupButton
from bot.locales import Words, words
from bot.match.state import BaseMatch
from bot.ui.admin import confirmation
from bot.ui.controls import Control
from bot.ui.frame import Frame


def confirm_skip_frame(match_id: int, _: Words) -> Frame:
    question = _("Play the rest of this match by lot? Its players lose their choices, and everyone sees your name.")
    return confirmation(question, _("Skip to end"), Control(CupButton.SKIP, match_id), _, _("Let them play"))


def confirm_stop_frame(cup_id: int, _: Words) -> Frame:
    question = _(
        "Play the rest of this cup by lot? A final with no choices gives no title, and everyone sees your name."
    )
    return confirmation(question, _("Stop the cup"), Control(CupButton.STOP, cup_id), _, _("Let them play"))


def skipped_frame(match: BaseMatch, heat: Heat, organiser: Member) -> Frame:
    # A mention, since AutoMod could refuse a name and so hide the whole message.
    _, name = words(match.place.language), f"<@{organiser.id}>"
    return Frame(content=f"⏩ {heats.label(heat, _)}: " + _("{name} skips to the end.", name=name))


def stopped_frame(cup: Cup, organiser: Member) -> Frame:
    _ = words(cup.place.language)
    return Frame(content="⏩ " + _("{name} stops the cup. The rest is played by lot.", name=f"<@{organiser.id}>"))


def removal_warning(_: Words) -> str:
    return _("This also ends their cup entry, with no title.")
