"""What is worth telling about a league's latest round."""

from typing import NamedTuple

from bot.features.league.model.state import Duel, League, Player
from bot.features.league.model.table import leaders

UPSET_PLACES = 2
"""How far below their opponent a player must have stood."""


class Gain(NamedTuple):
    """One duel's latest round, from the side of its taker."""

    taker: Player
    loser: Player
    cards: int
    lead: int
    """By how many cards the taker is now ahead."""


def gains(league: League) -> list[Gain]:
    def gain(duel: Duel) -> Gain:
        seat = int(duel.score.swing < 0)
        taker, loser = league.players[duel.players[seat]], league.players[duel.players[1 - seat]]
        return Gain(taker, loser, abs(duel.score.swing), duel.held(seat) - duel.held(1 - seat))

    return [gain(duel) for duel in league.duels if duel.score.swing and duel.score.rounds == league.rounds]


def biggest_war(league: League) -> Gain | None:
    return max((gain for gain in gains(league) if gain.cards > 1), key=lambda gain: gain.cards, default=None)


def upset(league: League) -> Gain | None:
    """The lowest player who has just gone ahead of the one who stood first in their division."""
    went_ahead = (gain for gain in gains(league) if 0 < gain.lead <= 2 * gain.cards)
    found = (gain for gain in went_ahead if gain.loser.place_before == 1 and gain.taker.place_before > UPSET_PLACES)
    return max(found, key=lambda gain: gain.taker.place_before, default=None)


def new_leader(league: League) -> Player | None:
    """Whoever now leads a division alone, and did not before. The highest division is looked at first."""
    for division in league.divisions:
        before = [player for player in league.players if player.division == division and player.place_before == 1]
        if len(now := leaders(league, division)) == 1 and now != before:
            return now[0]
    return None


def just_out(league: League) -> list[Player]:
    return [player for player in league.players if league.rounds and player.out_in == league.rounds]


def moved(league: League, *, up: bool) -> list[Player]:
    """Who began this league in a higher or a lower division than the last."""
    steps = ((player, player.came_from - player.division) for player in league.players if player.came_from is not None)
    return [player for player, step in steps if step and (step > 0) == up]
