"""All of a member's own progress, and the nearest thing that they can still earn."""

from typing import NamedTuple

from bot.features.progress.model.feats import Feat
from bot.features.progress.model.form import Form
from bot.match.ladder import RUNGS, STARS_A_LEVEL, Ladder, level_reached
from bot.match.setup import Level


class NextStar(NamedTuple):
    level: Level
    second: bool
    wins: int
    """How many wins in a row it takes."""


class Progress(NamedTuple):
    ladder: Ladder
    form: Form | None
    feats: frozenset[Feat]
    streak: int
    """Of daily puzzles."""

    @property
    def stars(self) -> int:
        return sum(score.stars for score in self.ladder.values())

    @property
    def nearest(self) -> NextStar | Feat | None:
        """The star that takes the fewest wins, where a win at a higher level weighs more. After the stars, a feat."""
        stars = [
            NextStar(level, bool(score.stars), score.wins_to_second_star if score.stars else 1)
            for level, score in self.ladder.items()
            if score.stars < STARS_A_LEVEL
        ]
        if not stars:
            return next((feat for feat in Feat if feat not in self.feats), None)
        reached = level_reached(self.ladder)
        return min(stars, key=lambda star: (star.wins * (1 + RUNGS.index(star.level)), star.level != reached))
