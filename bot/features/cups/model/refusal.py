"""Why a member may not do something in a cup."""

from enum import Enum, auto
from typing import NamedTuple

from bot.core import Address, Refusal
from bot.features.cups.model.champion_role import RoleProblem


class CupReason(Enum):
    UNKNOWN_CUP = auto()
    TOO_MANY_MINUTES = auto()
    ALREADY_ENTERED = auto()
    NOT_ENTERED = auto()
    REMOVED = auto()
    NOBODY_ENTERED = auto()
    TOO_FEW = auto()
    ALREADY_DRAWN = auto()
    CUP_OVER = auto()
    PLAYS_IN_TACTICS = auto()


class ChannelTaken(NamedTuple):
    by: Address


class CupFull(NamedTuple):
    entrants: int


class NotOrganiser(NamedTuple):
    host_id: int | None


class CupRefusal(Refusal[CupReason | ChannelTaken | CupFull | NotOrganiser | RoleProblem]):
    pass
