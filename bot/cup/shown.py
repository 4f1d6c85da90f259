"""What a cup has on screen."""

from enum import IntEnum
from typing import NamedTuple

from bot.cup.state import Cup, Underway, Won
from bot.match.shown import Address, Shown


class Edition(IntEnum):
    """A cup's message is posted anew for each of these, since the heats push it out of sight."""

    FIRST = 0
    FINAL = 1
    CHAMPION = 2


def edition_of(cup: Cup) -> Edition:
    if isinstance(cup, Won):
        return Edition.CHAMPION
    return Edition.FINAL if isinstance(cup, Underway) and cup.current == cup.final else Edition.FIRST


class SavedCup(NamedTuple):
    """A cup, and what its message shows, as the database has them."""

    cup: Cup
    shown: Shown = Shown()
    edition: Edition = Edition.FIRST
    """That for which the message was posted."""

    @property
    def up_to_date(self) -> bool:
        return self.shown.version == self.cup.version

    @property
    def address(self) -> Address:
        place, posting = self.cup.place, self.shown.posting
        return Address(place.guild_id, place.channel_id, posting.message_id if posting else None)
