"""Buttons, menus and their ids.

An id is `karas:ACTION:SUBJECT`. Ids stay on messages for good, so none may change its meaning.
"""

import re
from dataclasses import dataclass
from enum import StrEnum, auto
from typing import NamedTuple

from discord import ButtonStyle

from bot.core.saved import Address


class Action(StrEnum):
    # The subject is a match.
    JOIN = auto()
    LEAVE = auto()
    ADD_BOT = auto()
    REMOVE_BOT = auto()
    RULES = auto()
    SET_RULES = auto()
    HOW_TO_PLAY = auto()
    DEAL = auto()
    CANCEL = auto()
    PRESET = auto()
    LEVEL = auto()
    FLIP = auto()
    SKIP = auto()
    SKIP_HEAT = auto()
    GO_ON = auto()
    REPOST = "bring"
    FINISH = auto()
    PREDICT = auto()
    MY_PICK = auto()
    REMATCH = auto()
    RECORD = auto()
    REVIEW = auto()
    NEXT_LEVEL = auto()
    # A match, followed by the seat, the round or 0 for the summary, and a tag that keeps the id unique.
    REVIEW_PAGE = auto()
    # A match, followed by the round and the slot.
    CHOOSE = auto()
    # A match, followed by the stake that the menu shows for each seat. Older menus have none.
    PICK = auto()
    # A match, followed by the seat and the stake that the button shows.
    CONFIRM_PICK = auto()
    # A match, or 0 for a cup, followed by the new table that was asked for. `bot.ui.table_requests` has the forms.
    ANOTHER_TABLE = auto()
    TABLE = auto()
    THREAD = auto()
    # A slow duel. The last is followed by the round and the rank.
    DUEL_ACCEPT = auto()
    DUEL_DECLINE = auto()
    DUEL_WITHDRAW = auto()
    DUEL_VISIT = auto()
    DUEL_ASK_RESIGN = auto()
    DUEL_RESIGN = auto()
    DUEL_CHOOSE = auto()
    # A match or a lobby that has ended.
    DUEL_AGAIN = auto()
    # A number of days.
    DUEL_POST = auto()
    # 1 for on, or 0 for off.
    DUEL_PINGS = auto()
    # A cup.
    CUP_ENTER = auto()
    CUP_LEAVE = auto()
    CUP_START = auto()
    CUP_CANCEL = auto()
    CUP_STANDING = auto()
    CUP_STOP = auto()
    # A mirror.
    MIRROR_PREDICT = auto()
    MIRROR_CLOSE = auto()
    # A page number, followed by the board and the period.
    PAGE = auto()
    # A page number.
    WATCH_PAGE = auto()
    # A puzzle's number.
    PUZZLE = auto()
    PUZZLE_SHARE = auto()
    # A puzzle's number, followed by how many cards were played before over all tries, and the rank.
    PUZZLE_CARD = auto()
    # A puzzle's number, followed by how many rounds to show.
    PUZZLE_SOLUTION = auto()
    # A number of rounds.
    PRACTICE_NEW = auto()
    # A seed, followed by the puzzle's rounds, and then the ranks played or how many rounds to show.
    PRACTICE_CARD = auto()
    PRACTICE_SOLUTION = auto()
    # A season.
    RESET = auto()
    # A role.
    CONFIRM_ROLE = auto()
    # A member.
    REMOVE = auto()
    # Nothing: 0.
    DUEL_LIST = auto()
    DUEL_OPEN = auto()
    FORGET = auto()
    DISMISS = auto()
    DAILY = auto()
    PUZZLE_RULES = auto()
    PRACTICE = auto()


class Control(NamedTuple):
    action: Action
    subject: int = 0
    detail: tuple[str, ...] = ()

    @property
    def id(self) -> str:
        return ":".join(("karas", self.action, str(self.subject), *self.detail))


ACTIONS = frozenset(Action)


def parse(custom_id: str) -> Control | None:
    found = re.fullmatch(r"karas:(\w+):([0-9]{1,19})((?::[\w-]*)*)", custom_id)
    if not found or found[1] not in ACTIONS or int(found[2]) >= 2**63:
        return None
    return Control(Action(found[1]), int(found[2]), tuple(found[3].split(":")[1:]))


@dataclass(frozen=True, slots=True)
class Button:
    label: str
    target: Control | str
    """What it does, or a link."""
    style: ButtonStyle = ButtonStyle.secondary
    disabled: bool = False


class Option(NamedTuple):
    value: str
    label: str
    description: str
    chosen: bool = False


@dataclass(frozen=True, slots=True)
class Menu:
    placeholder: str
    target: Control
    options: tuple[Option, ...]


class Question(NamedTuple):
    name: str
    label: str
    options: tuple[Option, ...]


class Form(NamedTuple):
    """A pop-up with one choice for each question."""

    title: str
    target: Control
    questions: tuple[Question, ...]


def table_url(table: Address) -> str:
    channel = f"https://discord.com/channels/{table.guild_id or '@me'}/{table.channel_id}"
    return f"{channel}/{table.message_id}" if table.message_id else channel
