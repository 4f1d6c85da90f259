"""Why a member may not do something in a slow duel."""

from enum import Enum, auto
from typing import NamedTuple

from bot.core import Refusal


class DuelReason(Enum):
    NEEDS_A_PERSON = auto()
    NOBODY_HERE = auto()
    TOO_MANY = auto()
    OWN_CHALLENGE = auto()
    NOT_CHALLENGED = auto()
    NOT_THE_SENDER = auto()
    TAKEN = auto()
    ALREADY_LOOKING = auto()
    TOO_EARLY_TO_RESIGN = auto()


class AlreadyDuelling(NamedTuple):
    match_id: int


class DeclinedLately(NamedTuple):
    until: float


class DuelRefusal(Refusal[DuelReason | AlreadyDuelling | DeclinedLately]):
    pass
