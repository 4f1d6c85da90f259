"""Transitions of a league: its draw, and the close of a round."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations
from math import ceil
from typing import NamedTuple

from bot.core import Member
from bot.features.league.model.state import MISSES_TO_GO_OUT, Duel, League, Player
from bot.features.league.model.table import next_order, table
from bot.match.choices import Luck

DIVISION_SIZE = 6


class Entrant(NamedTuple):
    member: Member
    rating: int


def division_sizes(players: int) -> list[int]:
    divisions = ceil(players / DIVISION_SIZE)
    size, larger = divmod(players, divisions)
    return [size + (division < larger) for division in range(divisions)]


def draw(league_id: int, guild_id: int, entrants: Sequence[Entrant], previous: League | None, luck: Luck) -> League:
    """The duels take the ids after the league's own."""
    before = {each.member.id: each for each in (next_order(previous) if previous else ()) if each.member}
    places = {member_id: place for place, member_id in enumerate(before)}
    order = sorted(entrants, key=lambda each: (places.get(each.member.id, len(places)), -each.rating, luck()))
    divisions = [division for division, size in enumerate(division_sizes(len(order))) for _ in range(size)]
    players = tuple(
        Player(number, member, division, came_from=before[member.id].division if member.id in before else None)
        for number, ((member, _), division) in enumerate(zip(order, divisions, strict=True))
    )
    duels = tuple(Duel(league_id + n, pair) for n, pair in enumerate(pairings(players), 1))
    return League(league_id, guild_id, players, duels)


def pairings(players: Sequence[Player]) -> list[tuple[int, int]]:
    return [(one.number, other.number) for one, other in combinations(players, 2) if one.division == other.division]


def close_round(league: League) -> League:
    """A third miss puts a player out before the round is revealed, so that no lot can win them a duel."""
    closing = league.rounds + 1
    places = {row.player.number: row.place for division in league.divisions for row in table(league, division)}

    def counted(player: Player) -> Player:
        missed = 0 if player.chose_in == closing else player.missed + league.has_move(player)
        out_in = closing if missed >= MISSES_TO_GO_OUT and not player.out else player.out_in
        return replace(player, missed=missed, out_in=out_in, place_before=places[player.number])

    return replace(league, players=tuple(map(counted, league.players)), rounds=closing, delayed=False)
