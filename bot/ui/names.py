"""Members' names, kept as text: they cannot ping, format, link or turn a line around."""

import string
import unicodedata
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

from bot.locales import Words
from bot.match.state import BaseMatch, Kind, Member
from bot.ui.pictures.scenes import Name

MAX_LENGTH = 32
MAX_MARKS = 3
LISTED_NAMES = 4
JOINERS = "\u200c\u200d"
BLANKS = "\u115f\u1160\u2800\u3164\uffa0"
ESCAPES = {ord(mark): "\\" + mark for mark in string.punctuation} | {ord("@"): "@\u200b"}
BOT_NAMES = ("Bartukas", "Dama", "Karalius", "Tūzas", "Džokeris", "Dviakė", "Triakė", "Keturakė", "Penkakė")


@lru_cache(maxsize=4096)
def plain(text: str) -> str:
    """The name without line breaks, direction marks, or towers of accents."""
    kept, marks = [], 0
    for character in text:
        category = unicodedata.category(character)
        marks = marks + 1 if category in ("Mn", "Me") else 0
        if character.isspace() or character in BLANKS:
            kept.append(" ")
        elif marks <= MAX_MARKS and (category not in ("Cc", "Cf", "Cs") or character in JOINERS):
            kept.append(character)
    return " ".join("".join(kept).split())[:MAX_LENGTH].strip(" " + JOINERS)


@lru_cache(maxsize=4096)
def escaped(text: str) -> str:
    """The name, for wherever Discord reads Markdown."""
    name = plain(text) or "?"
    right_to_left = any(unicodedata.bidirectional(character) in ("R", "AL", "AN") for character in name)
    name = name.translate(ESCAPES)
    # Isolated, or its direction would take the numbers beside it along.
    return f"\u2068{name}\u2069" if right_to_left else name


def bold(name: str) -> str:
    return f"**{escaped(name)}**"


class Names:
    """What each seat of a match is called."""

    def __init__(self, match: BaseMatch, _: Words) -> None:
        self._ = _
        self._bots = [number for number, seat in enumerate(match.seats) if seat.kind is Kind.BOT]
        wanted = [self._wanted(number, seat.member) for number, seat in enumerate(match.seats)]
        claims = Counter(text for name in wanted for text in {name.display, name.username})
        # A nickname can be anything, another seat's name included. No two seats share a username.
        self.drawn = [
            name if name.display and claims[name.display] == 1 else replace(name, display=name.username)
            for name in wanted
        ]

    def _wanted(self, number: int, member: Member | None) -> Name:
        _ = self._
        fallback = _("Player {number}", number=number + 1)
        if member:
            return Name(plain(member.name), plain(member.username), fallback)
        name = BOT_NAMES[self._bots.index(number)] if number in self._bots else fallback
        return Name(name, name, fallback)

    def plain(self, seat: int) -> str:
        return self.drawn[seat].display

    def __getitem__(self, seat: int) -> str:
        return bold(self.plain(seat)) + (" 🤖" if seat in self._bots else "")

    def several(self, seats: Sequence[int]) -> str:
        return listing([self[seat] for seat in seats], self._)


def listing(names: Sequence[str], _: Words) -> str:
    if len(names) > LISTED_NAMES:
        rest = len(names) - LISTED_NAMES + 1
        names = [*names[:-rest], _.plural("{n} other", "{n} others", rest)]
    if len(names) == 1:
        return names[0]
    return _("{first} and {last}", first=", ".join(names[:-1]), last=names[-1])
