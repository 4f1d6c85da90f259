"""Members' names, kept as text: they cannot ping, format, link or turn a line around."""

import re
import string
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import lru_cache

from bot.core import Member
from bot.locales import Words
from bot.match.owner import PLAYERS, Owner
from bot.match.setup import Level
from bot.match.state import BaseMatch, Kind, Seat
from bot.ui.pictures.scenes import Name

MAX_LENGTH = 32
MAX_MARKS = 3
LISTED_NAMES = 4
JOINERS = "\u200c\u200d"
# Letters and symbols that draw nothing, and the unassigned code points that Unicode reserves for more such.
BLANKS = "\u115f\u1160\u2800\u3164\uffa0\ufffc\U00013441\U00013442\U0001d159"
RESERVED_AS_INVISIBLE = re.compile("[\u2065\ufff0-\ufff8\U000e0000-\U000e0fff]")
BOLD = re.compile(r"\*\*(?:\\.|[^*\\])+\*\*")
ESCAPES = {ord(mark): "\\" + mark for mark in string.punctuation} | {ord("@"): "@\u200b"}
BOT_NAMES = ("Bartukas", "Dama", "Karalius", "Tūzas", "Džokeris", "Dviakė", "Triakė", "Keturakė", "Penkakė")
LEVEL_BOTS: dict[Level, str] = {"easy": "Kiškis", "normal": BOT_NAMES[0], "hard": "Vilkas", "master": "Lapė"}
"""The first bot at a table of Tactics: the hare, the wolf and the fox of the folk tales, and the usual one."""


@lru_cache(maxsize=4096)
def plain(text: str) -> str:
    """The name without line breaks, direction marks, or towers of accents. Empty if it would draw nothing."""
    kept, marks = [], 0
    for character in text:
        category = unicodedata.category(character)
        marks = marks + 1 if category in ("Mn", "Me") else 0
        if character.isspace() or character in BLANKS:
            kept.append(" ")
        elif marks <= MAX_MARKS and (category not in ("Cc", "Cf", "Cs") or character in JOINERS):
            kept.append(character)
    name = " ".join("".join(kept).split())[:MAX_LENGTH].strip(" " + JOINERS)
    return name if any(map(is_visible, name)) else ""


def is_visible(character: str) -> bool:
    """A mark is not, since it only changes the character before it."""
    category = unicodedata.category(character)
    return category[0] not in "MZ" and category != "Cf" and not RESERVED_AS_INVISIBLE.match(character)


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


def blanked(text: str) -> str:
    """The text without its bold words, which include every name."""
    return BOLD.sub("**…**", text)


@lru_cache(maxsize=4096)
def look(name: str) -> str:
    """A key that is equal for names that differ only in invisible characters."""
    return "".join(filter(is_visible, unicodedata.normalize("NFKC", name)))


def distinct(wanted: Sequence[Name]) -> list[Name]:
    """A nickname can be anything, someone else's name included. No two people share a username."""
    claims = Counter(text for name in wanted for text in {look(name.display), look(name.username)})
    return [
        name
        if name.display and claims[look(name.display)] == 1
        else replace(name, display=name.username or name.display)
        for name in wanted
    ]


def told_apart(members: Iterable[Member]) -> dict[int, str]:
    """What to call each of the members whom one message names, by id. A member's last entry counts."""
    wanted = {member.id: Name(plain(member.name), plain(member.username), "") for member in members}
    return {member_id: name.display for member_id, name in zip(wanted, distinct(list(wanted.values())), strict=True)}


class Names:
    """What each seat of a match is called."""

    def __init__(self, match: BaseMatch, _: Words) -> None:
        self._ = _
        self._bots = [number for number, seat in enumerate(match.seats) if seat.kind is Kind.BOT]
        self._match = match
        self.drawn = distinct([self._wanted(number, seat.member) for number, seat in enumerate(match.seats)])

    def _wanted(self, number: int, member: Member | None) -> Name:
        fallback = nameless(number, self._match.owner, self._)
        if member:
            return Name(plain(member.name), plain(member.username), fallback)
        name = self._bot_name(self._bots.index(number)) if number in self._bots else fallback
        return Name(name, name, fallback)

    def _bot_name(self, bot: int) -> str:
        number, setup = self._match.owner.bot_number(bot), self._match.setup
        return LEVEL_BOTS[setup.level] if setup.tactics and not number else BOT_NAMES[number]

    def plain(self, seat: int) -> str:
        return self.drawn[seat].display

    def level(self, seat: int) -> str:
        """Empty unless the seat is a bot's, in a game where skill matters."""
        setup = self._match.setup
        return level_name(setup.level, self._) if setup.tactics and seat in self._bots else ""

    def __getitem__(self, seat: int) -> str:
        return bold(self.plain(seat)) + (" 🤖" if seat in self._bots else "")

    def with_level(self, seat: int) -> str:
        return f"{self[seat]} {self.level(seat)}".rstrip()

    def of(self, member: Member | None) -> str:
        seat = self._match.seat_of(member) if member else None
        return "" if seat is None else self[seat]

    def several(self, seats: Sequence[int]) -> str:
        if len(seats) > LISTED_NAMES:
            # Some will only be counted, and that should be the bots.
            seats = sorted(seats, key=lambda seat: seat in self._bots)
        return listing([self[seat] for seat in seats], self._)


def renamed(member: Member, name: str) -> Member:
    return Member(member.id, name, name)


def nameless(seat: int, owner: Owner, _: Words) -> str:
    return _("Player {number}", number=owner.player_number(seat))


def numbered(seats: Sequence[Seat], _: Words, owner: Owner = PLAYERS) -> tuple[Seat, ...]:
    """The seats, with everyone called by their number."""
    return tuple(
        replace(seat, member=renamed(seat.member, nameless(number, owner, _))) if seat.member else seat
        for number, seat in enumerate(seats)
    )


def level_name(level: Level, _: Words) -> str:
    return {"easy": _("easy"), "normal": _("normal"), "hard": _("hard"), "master": _("master")}[level]


def listing(names: Sequence[str], _: Words, most: int = LISTED_NAMES) -> str:
    if len(names) > most:
        rest = len(names) - most + 1
        names = [*names[:-rest], _.plural("{n} other", "{n} others", rest)]
    if len(names) == 1:
        return names[0]
    return _("{first} and {last}", first=", ".join(names[:-1]), last=names[-1])
