"""The rating of Tactics: who is rated against whom in a match, and by how much that changes them."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from enum import Enum, auto
from itertools import combinations
from math import fsum

from openskill.models import PlackettLuce

from bot.boards.ranking import Standing
from bot.match.rivalry import Conduct
from bot.match.state import BaseMatch, Chooser, Finished, Kind, Pair
from bot.rules.options import TACTICS_LIMIT

MODEL = PlackettLuce()
POINTS_A_SKILL = 40
FIRST_RATING = round(POINTS_A_SKILL * MODEL.mu)
RATED_A_WEEK = 3
"""Between any two people, so that friends cannot farm each other."""
MISSES_TO_WALK_AWAY = 3


class Unrated(Enum):
    """The reasons that are known at the deal."""

    BOTS = auto()
    EXCLUDED = auto()
    OPTIONS = auto()
    DAILY_CAP = auto()


def why_unrated(match: BaseMatch) -> Unrated | None:
    """`match` must be of Tactics."""
    seats = len(match.seats)
    if any(seat.kind is Kind.BOT for seat in match.seats):
        return Unrated.BOTS
    if any(seat.excluded for seat in match.seats):
        return Unrated.EXCLUDED
    if not match.setup.is_standard_tactics(seats):
        return Unrated.OPTIONS
    return Unrated.DAILY_CAP if any(seat.capped for seat in match.seats) else None


def possible_pairs(match: BaseMatch) -> set[Pair]:
    """The seats that could be rated against each other, before the weekly cap and before anyone has played."""
    if not (match.setup.tactics and match.on_boards) or why_unrated(match):
        return set()
    return set(combinations([number for number, seat in enumerate(match.seats) if seat.member], 2))


def expected_pairs(match: BaseMatch) -> set[Pair]:
    """The pairs that will be rated if everyone plays."""
    return possible_pairs(match) - match.header.capped_pairs


def conduct(match: Finished) -> Conduct:
    if not match.wait.live:
        # No lot is ever drawn, and a loss on time is a loss in any round.
        return Conduct(cut_early=match.outcome.end == "abandoned" and 2 * match.outcome.rounds < TACTICS_LIMIT)
    # A release that did not store who chose gets the benefit of the doubt.
    chose = (Chooser.PERSON, Chooser.UNKNOWN)
    absent, walked_away = set(), set()
    first_round = match.chosen_by[0] if match.chosen_by else ()
    for seat in range(len(match.seats)):
        choosers = [each[seat] for each in match.chosen_by]
        asked = [chooser for chooser in choosers if chooser is Chooser.LOT or chooser in chose]
        # Nobody may see how the first lot falls and then join in only when ahead, even after an outage.
        if not first_round or first_round[seat] not in chose:
            absent.add(seat)
        # Only a choice undoes walking away. Any other press could wait until the lots have won.
        elif Chooser.PERSON in asked and asked[-MISSES_TO_WALK_AWAY:] == [Chooser.LOT] * MISSES_TO_WALK_AWAY:
            walked_away.add(seat)
    played = sum(Chooser.SKIPPED not in each for each in match.chosen_by)
    cut_early = played < len(match.chosen_by) and 2 * played < TACTICS_LIMIT
    return Conduct(frozenset(absent), frozenset(walked_away), cut_early, outage=Chooser.OUTAGE in first_round)


def rated_pairs(match: Finished, how: Conduct) -> set[Pair]:
    # Two who walked away would draw, and the weaker would gain by leaving.
    pairs = {pair for pair in expected_pairs(match) if how.absent.isdisjoint(pair) and not how.walked_away >= set(pair)}
    # An early end says nothing of those who stayed, but must not let off one who had left.
    return {pair for pair in pairs if how.walked_away.intersection(pair)} if how.cut_early else pairs


def rating_places(places: Sequence[int], how: Conduct) -> list[int]:
    return [len(places) + 1 if seat in how.walked_away else place for seat, place in enumerate(places)]


def current(standing: Standing) -> int:
    return standing.rating if standing.rated_matches else FIRST_RATING


def rated(players: Mapping[int, Standing], places: Sequence[int], pairs: Iterable[Pair]) -> dict[int, Standing]:
    """The new standings of the seats in those pairs.

    Each pair is rated as a match of two, from the ratings before it, and a player's change is the mean over the other
    players. The library's own way with more teams can give joint winners less than the third place.
    """
    before = {
        seat: (one.skill, one.uncertainty) if one.rated_matches else (MODEL.mu, MODEL.sigma)
        for seat, one in players.items()
    }
    changes: dict[int, list[tuple[float, float]]] = {}
    for pair in sorted(pairs):
        after = MODEL.rate([[MODEL.rating(*before[seat])] for seat in pair], ranks=[places[seat] for seat in pair])
        for seat, (new,) in zip(pair, after, strict=True):
            changes.setdefault(seat, []).append((new.mu - before[seat][0], new.sigma - before[seat][1]))

    def standing(seat: int) -> Standing:
        skill, uncertainty = (
            old + fsum(each) / (len(changes) - 1) for old, *each in zip(before[seat], *changes[seat], strict=True)
        )
        # The library's cautious estimate can rise after a loss, which no player would believe.
        rating, old = round(POINTS_A_SKILL * skill), players[seat]
        return replace(old, skill=skill, uncertainty=uncertainty, rating=rating, rated_matches=old.rated_matches + 1)

    return {seat: standing(seat) for seat in changes}
