"""Set up's buttons. Each carries the form's entries in its id, so that nothing is stored until they are right."""

import re
from collections.abc import Iterable
from enum import StrEnum

from bot.features.setup.model import Entries
from bot.servers.schedule import Schedule
from bot.ui.controls import Control

# With these, the longest id is within Discord's 100 characters.
ZONE_CHARACTERS, TIME_CHARACTERS = 40, 14
PACKED = re.compile(r"([0-6]):([0-9]{1,2}):([0-9]{1,2}):(.*)", re.DOTALL)


class SetUpButton(StrEnum):
    # The subject is 0.
    SUBMIT = "set_up_form"
    # A channel, followed by the other entries.
    EDIT = "su_edit"
    ZONE = "su_zone"


def packed(action: SetUpButton, entries: Entries, kinds: Iterable[type[Schedule]]) -> Control:
    ticked = sum(1 << number for number, kind in enumerate(kinds) if kind in entries.ticked)
    # Typed text may hold any separator, so the time's length says where the zone begins.
    time, zone = cut(entries.time, TIME_CHARACTERS), cut(entries.zone, ZONE_CHARACTERS)
    return Control(action, entries.channel_id, (str(entries.weekday), str(ticked), str(len(time)), time + zone))


def unpacked(control: Control, kinds: Iterable[type[Schedule]]) -> Entries | None:
    if not (found := PACKED.fullmatch(":".join(control.detail))):
        return None
    (weekday, bits, length), typed = map(int, found.groups()[:3]), found[4]
    ticked = frozenset(kind for number, kind in enumerate(kinds) if bits >> number & 1)
    return Entries(control.subject, typed[length:], typed[:length], weekday, ticked)


def cut(text: str, characters: int) -> str:
    """Discord may count an emoji as two characters."""
    return text.encode("utf-16-le", "ignore")[: 2 * characters].decode("utf-16-le", "ignore")
