"""Every kind of frame, in any language. They come from the pure transitions, so a whole gallery takes a moment."""

from importlib import import_module
from pkgutil import iter_modules

import bot.features
from tests.harness.gallery import games, replies
from tests.harness.gallery.games import Cast

__all__ = ["Cast", "everything"]
SECTIONS = [
    games.lobbies,
    games.quick_match,
    games.tactics_match,
    games.crowded_matches,
    games.review,
    replies.boards,
    replies.guides,
    replies.settings,
    replies.removals,
    replies.refusals,
]


def everything(cast):
    """Each feature has its own sections in `tests/features/NAME/gallery.py`."""
    sections = list(SECTIONS)
    for feature in iter_modules(bot.features.__path__):
        sections += import_module(f"tests.features.{feature.name}.gallery").SECTIONS
    return [frame for section in sections for frame in section(cast)]
