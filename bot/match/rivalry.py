"""What a finished match means beside the ones before it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from bot.match.ladder import LevelScore


class Conduct(NamedTuple):
    """How a match of Tactics was played, by seat."""

    absent: frozenset[int] = frozenset()
    """Did not choose in round 1."""
    walked_away: frozenset[int] = frozenset()
    cut_early: bool = False
    """The match was cut short before half of its rounds."""
    outage: bool = False
    """Presses could not reach the bot in round 1, so the absent are not at fault."""


class Rated(NamedTuple):
    rating: int
    change: int


@dataclass(frozen=True, slots=True)
class Series:
    matches: int = 0
    wins: Mapping[int, int] = field(default_factory=dict)
    """By member id."""
    bots_wins: int = 0
    draws: int = 0


@dataclass(frozen=True, slots=True)
class Rivalry:
    """Everything is counted up to and including the match."""

    rematches: Series = field(default_factory=Series)
    all_time: Series = field(default_factory=Series)
    """Only for a match of exactly two people."""
    streak: int = 0
    """The winner's wins in a row."""
    new_rank: int | None = None
    """The winner's place on the board of wins, if this match raised it."""
    ratings: Mapping[int, Rated | None] = field(default_factory=dict)
    """In Tactics, by member id. None for whoever was not rated."""
    conduct: Conduct = field(default=Conduct())
    first_win: bool = False
    """On the ladder, at this level."""
    level_score: LevelScore | None = None
    """On the ladder, the person's present score at this level."""
    uncredited: bool = False
    """The person won, but not in a way that the ladder counts as a win."""
