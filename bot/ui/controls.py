"""Buttons, menus and their ids.

An id is `karas:ACTION:SUBJECT`. Ids stay on messages for good, so none may change its meaning. A feature has an enum of
its own actions, and the dispatcher checks that no two share a value.
"""

import re
from dataclasses import dataclass
from enum import Enum, StrEnum, auto
from typing import NamedTuple

from discord import ButtonStyle

from bot.core import Address
from bot.locales import Words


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
    GO_ON = auto()
    REPOST = "bring"
    FINISH = auto()
    PREDICT = auto()
    MY_PICK = auto()
    REMATCH = auto()
    RECORD = auto()
    REVIEW = auto()
    NEXT_LEVEL = auto()
    # A match or a lobby that has ended. A closed lobby offers this, and a feature serves it.
    SLOW_REMATCH = "duel_again"
    # A match, followed by the seat, the round or 0 for the summary, and a tag that keeps the id unique.
    REVIEW_PAGE = auto()
    # A match, followed by the round and the slot.
    CHOOSE = auto()
    # A match, followed by the stake that the menu shows for each seat.
    PICK = auto()
    # A match, followed by the seat and the stake that the button shows.
    CONFIRM_PICK = auto()
    # The match that holds the channel, or else 0, followed by the new table that `bot.ui.table_requests` has packed.
    TABLE = auto()
    THREAD = auto()
    # A page number, followed by the board and the period.
    PAGE = auto()
    # 0, followed by the board and the period on show.
    BOARD_MENU = auto()
    PERIOD_MENU = auto()
    # A page number.
    WATCH_PAGE = auto()
    EXCLUDED_PAGE = auto()
    READMIT_LISTED = auto()
    # The subject of the button that leads back, followed by the topic, and that button's action and details.
    GUIDE = auto()
    # A season.
    RESET = auto()
    # A member.
    REMOVE = auto()
    EXCLUDE = auto()
    READMIT = auto()
    # Nothing: 0.
    WHOLE_HOME = auto()
    COMMANDS = auto()
    PRIVACY = auto()
    ASK_FORGET = auto()
    FORGET = auto()
    DISMISS = auto()
    # Any frame may offer these. The subject is 0, and the answer is a new message for whoever pressed.
    HOME = auto()
    OPEN_TABLE = auto()
    # Perhaps followed by a board.
    BOARDS = auto()
    # Features serve these.
    PLAY_BOT = auto()
    DAILY = auto()
    OPEN_CUP = "cup_open"
    WATCH = auto()
    SET_UP = auto()


class Control(NamedTuple):
    action: str
    subject: int = 0
    detail: tuple[str, ...] = ()

    @property
    def id(self) -> str:
        return ":".join(("karas", self.action, str(self.subject), *self.detail))


def parse(custom_id: str) -> Control | None:
    found = re.fullmatch(r"karas:(\w+):([0-9]{1,19})(:.*|)", custom_id, re.DOTALL)
    if not found or int(found[2]) >= 2**63:
        return None
    return Control(found[1], int(found[2]), tuple(found[3].split(":")[1:]))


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
    options: tuple[Option, ...] = ()
    of_members: bool = False
    """Discord lists the members, so it has no options of its own."""


class Input(Enum):
    RADIO_BUTTONS = auto()
    MENU = auto()
    CHECKBOXES = auto()
    TEXT = auto()
    CHANNEL = auto()


class Question(NamedTuple):
    name: str
    label: str
    options: tuple[Option, ...]
    input: Input = Input.RADIO_BUTTONS
    hint: str = ""
    value: str = ""
    """What a text opens with, or the id of a channel."""
    max_length: int | None = None


class Form(NamedTuple):
    """A pop-up with up to five questions."""

    title: str
    target: Control
    questions: tuple[Question, ...]


def play_bot_button(_: Words) -> Button:
    """Whoever presses gets their own match against a bot, in a new private message."""
    return Button(_("Play a bot"), Control(Action.PLAY_BOT), ButtonStyle.success)


def daily_puzzle_button(_: Words) -> Button:
    return Button(_("Daily puzzle"), Control(Action.DAILY), ButtonStyle.primary)


def open_table_button(_: Words) -> Button:
    return Button(_("Open a table"), Control(Action.OPEN_TABLE))


def boards_button(_: Words, board: str | None = None) -> Button:
    """Only for a server: a personal place has no boards."""
    return Button(_("Boards"), Control(Action.BOARDS, detail=(board,) if board else ()))


def open_cup_button(_: Words) -> Button:
    return Button(_("Open a cup"), Control(Action.OPEN_CUP))


def watch_button(_: Words) -> Button:
    return Button(_("Watch"), Control(Action.WATCH))


def set_up_button(_: Words) -> Button:
    return Button(_("Set up"), Control(Action.SET_UP), ButtonStyle.success)


def home_button(_: Words) -> Button:
    return Button(_("Home"), Control(Action.HOME))


def go_to_table_button(table: Address, _: Words) -> Button:
    return Button(_("Go to the table"), table_url(table))


def table_url(table: Address) -> str:
    channel = f"https://discord.com/channels/{table.guild_id or '@me'}/{table.channel_id}"
    return f"{channel}/{table.message_id}" if table.message_id else channel
