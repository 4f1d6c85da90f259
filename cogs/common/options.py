"""The options that `/war start` and `/war-admin settings` share."""

from collections.abc import Callable
from typing import TypeVar

from discord import app_commands

from bot.match.setup import NO_LIMIT
from bot.rules.options import MAX_FACE_DOWN, MAX_LIMIT

FaceDown = app_commands.Range[int, 0, MAX_FACE_DOWN]
Limit = app_commands.Range[int, NO_LIMIT, MAX_LIMIT]

DESCRIPTIONS = {
    "preset": "Which game, and how long",
    "pace": "Who turns the cards",
    "jokers": "Play with jokers, which beat aces",
    "ties": "Which ties mean war, with three or more players",
    "winner": "Who can take a round that went to war, with three or more players",
    "face_down": "Cards laid face down in each battle",
    "shuffle": "Shuffle won cards before playing them",
    "short": "What happens to a fighter with too few cards",
    "limit": "End after this many rounds, and the most cards wins. 0 is no limit",
}
LABELS = {
    "preset": {
        "quick": "Quick: a few minutes",
        "classic": "Classic: the whole pack",
        "party": "Party: 40 rounds, for a crowd",
        "tactics": "Tactics: choose your card every round",
    },
    "pace": {
        "auto": "Auto: the cards flip by themselves",
        "live": "Live: players flip in battles",
        "manual": "Manual: players flip every card",
    },
    "ties": {"highest": "Only a tie for highest", "any": "Any tie: a low one can shut out a higher card"},
    "winner": {"fighters": "The winner of the war", "table": "The highest card at the table"},
    "short": {"last-card": "They fight with their last card", "lose": "They are out"},
}

T = TypeVar("T")


def choices(labels: dict[str, str]) -> list[app_commands.Choice[str]]:
    return [app_commands.Choice(name=label, value=value) for value, label in labels.items()]


def setup_options(command: T) -> T:
    described: Callable[[T], T] = app_commands.describe(**DESCRIPTIONS)
    return described(app_commands.choices(**{name: choices(labels) for name, labels in LABELS.items()})(command))
