"""The chance of winning a match for two between good players, from what a spectator knows. A draw counts half."""

from collections.abc import Sequence
from math import tanh
from operator import mul

from bot.bots.memory import Guesses, Position, Side, mean
from bot.bots.weights import WEIGHTS
from bot.rules.options import TACTICS_CARDS_EACH, TACTICS_LIMIT, Rules

Weights = Sequence[Sequence[float]]
Table = list[list[float]]

FITTED_RULES = Rules(tactics=True, limit=TACTICS_LIMIT)
BEND = 0.06
"""A plain logistic curve is too sure of a small advantage, and not sure enough of one that cannot be caught."""
NEGLIGIBLE = 0.02
"""A further battle that is less likely than this is not looked into."""


def is_fitted(position: Position) -> bool:
    """Whether the weights were fitted to such a game. `ties` and `winner` change nothing in a match for two."""
    rules, cards = position.rules, sum(side.held for side in position.sides)
    usual = FITTED_RULES.face_down, FITTED_RULES.shuffle, FITTED_RULES.short
    return (
        (rules.face_down, rules.shuffle, rules.short) == usual
        and (cards, position.ranks_in_play) == (2 * TACTICS_CARDS_EACH, TACTICS_CARDS_EACH)
        and rules.limit == TACTICS_LIMIT
    )


def table(position: Position, seat: int, weights: Weights = WEIGHTS) -> Table:
    """The seat's chance once the cards have met: a row for each of its open cards, and a column for each opposing."""
    own, other = position.sides[seat], position.sides[1 - seat]

    def met(mine: int, theirs: int) -> float:
        sides, pot = (own.without_open(mine), other.without_open(theirs)), (mine, theirs)
        if mine == theirs:
            return at_war(position, sides, pot, pot, 1, weights)
        return taken(position, sides, pot, mine > theirs, weights)

    return [[met(mine, theirs) for theirs in other.open] for mine in own.open]


def at_war(
    position: Position, sides: Sequence[Side], pot: Guesses, showing: Guesses, likelihood: float, weights: Weights
) -> float:
    """The first side's chance before a battle."""
    rules = position.rules
    falls = [side.held <= rules.face_down if rules.short == "lose" else not side.held for side in sides]
    if all(falls):
        return 0.5
    if any(falls) and rules.short == "lose":
        return float(falls[1])
    left, turned_up = [], []
    for side, shown in zip(sides, showing, strict=True):
        card: Guesses = (shown,)
        for _ in range(min(rules.face_down + 1, side.held)):
            card, side = side.next_card, side.without_next()
            pot += (mean(card),)
        left.append(side)
        turned_up.append(card)
    wins, loses = beats(*turned_up), beats(*reversed(turned_up))
    won, lost = (taken(position, left, pot, first, weights) for first in (True, False))
    tied, again = 1 - wins - loses, (won + lost) / 2
    if likelihood * tied > NEGLIGIBLE:
        again = at_war(position, left, pot, tuple(map(mean, turned_up)), likelihood * tied, weights)
    return wins * won + loses * lost + tied * again


def beats(one: Guesses, other: Guesses) -> float:
    return sum([mine > theirs for mine in one for theirs in other]) / (len(one) * len(other))


def taken(position: Position, sides: Sequence[Side], pot: Guesses, by_first: bool, weights: Weights) -> float:
    """The first side's chance once the pot is picked up, before any new card is open."""
    own, other = (sides[0].taking(pot), sides[1]) if by_first else (sides[0], sides[1].taking(pot))
    if not (position.rounds_left and own.held and other.held):
        return (own.held > other.held) + (own.held == other.held) / 2
    fitted = weights[min(position.rounds_left, len(weights)) - 1]
    return chance_of(sum(map(mul, fitted, features(position, own, other))))


def chance_of(score: float) -> float:
    return (1 + tanh((score + BEND * score**3) / 2)) / 2


def features(position: Position, own: Side, other: Side) -> list[float]:
    """How far the first side is ahead, in each respect that has a weight."""
    lead, best, their_best = own.held - other.held, best_open(own), best_open(other)
    edge = beats(best, their_best) - beats(their_best, best)
    ranks = zip(strengths(position, own), strengths(position, other), strict=True)
    return [lead, edge, *(mine - theirs for mine, theirs in ranks)]


def best_open(side: Side) -> Guesses:
    """What the highest open card may be in the next round."""
    kept = side.open[-1] if side.open else 0
    return tuple([rank if rank > kept else kept for rank in side.next_card])


def strengths(position: Position, side: Side) -> list[float]:
    """Card strengths: the best open card, the other open ones, each pile's coming cards, the rest, and the mean."""
    half = (position.ranks_in_play - 1) / 2
    middle = position.top_rank - half
    best = (side.open[-1] - middle) / half if side.open else 0
    opened = (sum(side.open) - middle * len(side.open)) / half
    drawn = (mean(side.unseen) - middle) / half if side.draw_pile else 0
    won = (mean(side.won) - middle) / half if side.won else 0
    draws = min(side.draw_pile, position.rounds_left)
    redraws = min(len(side.won), position.rounds_left - draws)
    rest = drawn * (side.draw_pile - draws) + won * (len(side.won) - redraws)
    average = (opened + drawn * side.draw_pile + won * len(side.won)) / side.held
    return [best, opened - best, drawn * draws, won * redraws, rest, average]
