"""What a cup's entrants are called, and lists of them that fit a message."""

from collections.abc import Sequence
from itertools import accumulate

from bot.features.cups.model.state import BaseCup
from bot.locales import Words
from bot.match.state import BaseMatch, MatchHeader
from bot.ui.frame import dotted
from bot.ui.names import Names

# An embed's description holds 4,096 characters, and a hundred escaped names can take twice that.
NAMES_CHARACTERS = 3_000


def entrants_names(cup: BaseCup, _: Words) -> Names:
    """The entrants' names, told apart as if they all sat at one table."""
    return Names(BaseMatch(MatchHeader(cup.id, cup.place, cup.setup, cup.entrants)), _)


def names_that_fit(names: Sequence[str], _: Words, characters: int = NAMES_CHARACTERS) -> str:
    """As many names as fit, and a count of the rest."""
    # Discord may count an emoji as two characters.
    fit = sum(length <= characters for length in accumulate(len(name.encode("utf-16-le")) // 2 + 3 for name in names))
    return dotted(*names[:fit], _.plural("{n} other", "{n} others", len(names) - fit) if fit < len(names) else None)
