"""Who has used a command or a button, and where."""

import secrets
from dataclasses import dataclass, replace
from typing import TypeVar

from bot.core.member import Act, Member
from bot.core.place import Place, PlaceKind
from bot.core.saved import Storable
from bot.rules.shuffle import SECRET_BYTES

S = TypeVar("S", bound=Storable)


@dataclass(frozen=True, slots=True)
class Caller:
    """A member, and the channel in which they used the bot."""

    member: Member
    guild_id: int
    channel_id: int
    parent_id: int | None = None
    """The channel above, in a thread."""
    language: str = "en"
    pictures: bool = True
    moderates: bool = False
    place_kind: PlaceKind = PlaceKind.WITH_BOT

    @property
    def place(self) -> Place:
        """The place before the server's settings are applied."""
        return Place(self.guild_id, self.channel_id, self.language, self.pictures, kind=self.place_kind)

    def act(self, at: float) -> Act:
        return Act(self.member, at, new_secret(), self.moderates)

    def shown_here(self, state: S) -> S:
        """The state for an answer in this channel, where the bot's right to attach files may differ."""
        return state.with_header(place=replace(state.place, pictures=self.pictures and not state.place.text_only))

    def can_reach(self, place: Place) -> bool:
        """What is played in a server belongs to the whole server. Anything personal belongs to its one chat."""
        elsewhere = place.channel_id != self.channel_id
        return place.guild_id == self.guild_id and not (elsewhere and (place.personal or self.place.personal))


def new_secret() -> bytes:
    return secrets.token_bytes(SECRET_BYTES)
