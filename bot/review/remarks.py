"""The rare choice that is worth a word at the table."""

from typing import NamedTuple

from bot.bots.chances import is_fitted
from bot.bots.memory import Played
from bot.bots.sight import sight_in
from bot.bots.yardsticks import greedy
from bot.review.choices import judge, points

SLIP_POINTS, FIND_POINTS = 15, 5


class Remark(NamedTuple):
    seat: int
    chosen: int
    best: int


def remark_on(played: Played) -> Remark | None:
    """A costly slip, or the one good card where it was not the obvious one.

    The table has no room to explain, so the best card must also have done well against the card that came.
    """
    if played.pot > len(played.face_up) or not is_fitted(played.position):
        return None
    judged = judge(played)
    for seat, own in enumerate(judged.options):
        chosen, met = played.chosen(seat), played.chosen(1 - seat)
        if judged.points_lost(seat) >= SLIP_POINTS and (own.best > met or met > chosen > own.best):
            return Remark(seat, chosen, own.best)
        others = [points(own.worth(rank)) for rank in own.ranks if rank != chosen]
        only = others and points(own.worth(chosen)) - max(others) >= FIND_POINTS
        if only and chosen > met and chosen != greedy(sight_in(played.position, seat), 0):
            return Remark(seat, chosen, chosen)
    return None
