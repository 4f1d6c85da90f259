"""Every kind of frame, in any language. They come from the pure transitions, so a whole gallery takes a moment."""

from tests.harness.gallery import games, replies
from tests.harness.gallery.games import Cast

__all__ = ["SECTIONS", "Cast", "everything"]
SECTIONS = {
    "lobbies": games.lobbies,
    "quick": games.quick_match,
    "tactics": games.tactics_match,
    "crowds": games.crowded_matches,
    "cup": games.small_cup,
    "cups": games.other_cups,
    "duel": games.slow_duel,
    "review": games.review,
    "puzzle": replies.puzzles,
    "boards": replies.boards,
    "profiles": replies.profiles,
    "guides": replies.guides,
    "settings": replies.settings,
    "refusals": replies.refusals,
}


def everything(cast):
    return [frame for section in SECTIONS.values() for frame in section(cast)]
