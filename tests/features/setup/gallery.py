"""The frames of Set up, for the gallery."""

from bot.features.setup.model import Entries
from bot.features.setup.ui import form, frames
from bot.servers.refusal import ServerReason, ServerRefusal, SeveralZones
from bot.ui.zones import countries
from tests.harness.gallery.replies import SCHEDULE_KINDS, listed_schedules
from tests.harness.limits import BIG_ID


def set_up(cast):
    _, entries = cast.words, Entries(BIG_ID, "𝕏" * 40, "𝕏" * 14, 6, frozenset(SCHEDULE_KINDS))
    yield frames.welcome_frame(_)
    yield form.form(entries, dict.fromkeys(SCHEDULE_KINDS), SCHEDULE_KINDS, _)
    longest = tuple(sorted(countries(), key=len)[-30:])
    for reason in ServerReason.BAD_ZONE, ServerReason.BAD_TIME, SeveralZones(longest):
        yield frames.refused_frame(ServerRefusal(reason), entries, SCHEDULE_KINDS, 0, _)
    for listed in listed_schedules(cast):
        for lacking in {}, {BIG_ID: ["view_channel", "send_messages", "embed_links"]}:
            yield frames.done_frame(listed, "Europe/Vilnius", lacking, 0, _)


SECTIONS = [set_up]
