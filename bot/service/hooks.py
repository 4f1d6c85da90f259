"""What the features tell the services. Each feature's `wiring.py` fills this in."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from sqlalchemy.ext.asyncio import AsyncConnection

from bot.core import Act, Change
from bot.locales import Words
from bot.match.awards import Award, SolvedPuzzle
from bot.match.owner import Owner
from bot.match.state import Cause, Finished, Match
from bot.servers.schedule import Schedule
from bot.servers.state import Server
from bot.service.repository import Repository


class SlowRules(NamedTuple):
    """The transitions that the machinery applies to a slow match. Each may return None for no change."""

    pass_time: Callable[[Match, float, float], Change[Match] | None]
    """Called at the deadline, with the time and the seconds of the present wait for which the bot was down."""
    forfeit: Callable[[Match, Act], Change[Match] | None]
    """Called when a player is about to be erased. This must end the match."""
    abandon: Callable[[Match, float, Cause], Change[Match] | None]
    """Called when the bot is removed from the match's server."""


class ScheduleTexts(NamedTuple):
    """How a kind of schedule is worded: by its command, by Set up, and in the server's settings."""

    name: Callable[[Words], str]
    about: Callable[[Words], str]
    """One short sentence on what members get, for Set up's form."""
    next_time: Callable[[float, Words], str]
    """Says what is next due, and when."""
    paused: Callable[[Words], str]
    """Says why it has paused, and how to resume it."""
    meanwhile: Callable[[Any, Words], str | None] = lambda schedule, _: None
    """Says what members can do before that schedule is next due, for Set up's answer."""


@dataclass
class Hooks:
    repositories: dict[str, Repository[Any]] = field(default_factory=dict)
    """By `Repository.kind`."""
    owners: dict[str, type[Owner]] = field(default_factory=lambda: {Owner.kind: Owner})
    slow_rules: dict[str, SlowRules] = field(default_factory=dict)
    """This and `owners` are by `Owner.kind`."""
    schedules: dict[type[Schedule], ScheduleTexts] = field(default_factory=dict)
    """Each kind of schedule. Set up offers them all."""
    before_zone_change: list[Callable[[AsyncConnection, Server, float], Awaitable[None]]] = field(default_factory=list)
    on_exclusion_lifted: list[Callable[[AsyncConnection, int, int], Awaitable[None]]] = field(default_factory=list)
    """Called with the ids of the server and the member, in the transaction that lifts it."""
    clean_ups: list[Callable[[AsyncConnection, float], Awaitable[None]]] = field(default_factory=list)
    """Called each hour with the time, before the shared clean-up deletes anything."""
    match_awards: list[Callable[[Finished], Awaitable[list[tuple[int, Award]]]]] = field(default_factory=list)
    """What a match earned, for its recap, with the seat of each."""
    on_puzzle_solved: list[Callable[[AsyncConnection, int, SolvedPuzzle], Awaitable[None]]] = field(
        default_factory=list
    )
    """Called with the member's id, in the transaction that saves the solve."""
    on_league_won: list[Callable[[AsyncConnection, int, int], Awaitable[None]]] = field(default_factory=list)
    """Called with the champion's id and the league's, in the transaction that ends the league."""
    league_awards: list[Callable[[AsyncConnection, int, int], Awaitable[list[Award]]]] = field(default_factory=list)
    """What a member earned by the league of that id, for the message about its end."""
    puzzle_awards: list[Callable[[AsyncConnection, int, int], Awaitable[list[Award]]]] = field(default_factory=list)
    """What a member earned by the puzzle of that number, for its result."""
