"""The table of each division, and what follows from it: the podium, the title and the next league's order."""

from itertools import pairwise
from typing import NamedTuple

from bot.features.league.model.state import FEWEST_PLAYERS, League, Player, Stage

PODIUM_PLACES = 3
BIG_DIVISION = 5
"""Two divisions of at least this size exchange two players, and any others one."""


class Standing(NamedTuple):
    place: int
    """Equals share one."""
    player: Player
    points: int
    cards: int


def table(league: League, division: int) -> list[Standing]:
    """As it would end today. Whoever is out comes last."""
    players = [player for player in league.players if player.division == division]
    sides = {player.number: [(duel, duel.seat_of(player)) for duel in league.duels_of(player)] for player in players}
    totals = {
        number: (
            not league.players[number].out,
            sum(duel.points(seat) for duel, seat in own),
            sum(duel.held(seat) for duel, seat in own),
        )
        for number, own in sides.items()
    }

    def points_among_equals(number: int) -> int:
        return sum(
            duel.points(seat) for duel, seat in sides[number] if totals[duel.players[1 - seat]] == totals[number]
        )

    merits = {number: (*total, points_among_equals(number)) for number, total in totals.items()}
    rows = (
        Standing(1 + sum(other > merit for other in merits.values()), league.players[number], merit[1], merit[2])
        for number, merit in merits.items()
    )
    return sorted(rows, key=lambda row: row.place)


def finishers(league: League) -> list[Standing]:
    """Everyone who is not out, with their place in the whole league. A division ranks above all below it."""
    found: list[Standing] = []
    for division in league.divisions:
        above = len(found)
        found += [row._replace(place=above + row.place) for row in table(league, division) if not row.player.out]
    return found


def podium(league: League) -> list[Standing]:
    """Empty unless the league gives a title."""
    finished = finishers(league)
    gives_title = league.stage is Stage.FINISHED and len(finished) >= FEWEST_PLAYERS
    return [row for row in finished if row.place <= PODIUM_PLACES and gives_title]


def champions(league: League) -> list[Player]:
    return [row.player for row in podium(league) if row.place == 1]


def leaders(league: League, division: int) -> list[Player]:
    return [row.player for row in table(league, division) if row.place == 1 and not row.player.out]


def next_order(league: League) -> list[Player]:
    """The top of each division changes places with the bottom of the one above. A cancelled league moves nobody."""
    if league.stage is not Stage.FINISHED:
        return list(league.players)
    tables = [[row.player for row in table(league, division)] for division in league.divisions]
    order, border = [player for players in tables for player in players], 0
    for upper, lower in pairwise(tables):
        border += len(upper)
        places = 2 if min(len(upper), len(lower)) >= BIG_DIVISION else 1
        # Nobody who is out goes up.
        moving = sum(not player.out for player in lower[:places])
        order[border - moving : border + moving] = lower[:moving] + upper[len(upper) - moving :]
    return order
