"""The rivals' names, and how each plays."""

from bot.features.puzzles.model.puzzle import Rival
from bot.locales import Words

EMOJI = {Rival.IN_ORDER: "🐻", Rival.ANSWERING: "🦊"}


def rival_name(rival: Rival, _: Words) -> str:
    return _("Bruno") if rival is Rival.IN_ORDER else _("Roxy")


def habit(rival: Rival, _: Words) -> str:
    if rival is Rival.IN_ORDER:
        sentence = _("Bruno plays his cards in order, from the left, whatever you play.")
    else:
        sentence = _("Roxy plays her lowest card that beats yours, or else one that ties, or else her lowest.")
    return f"{EMOJI[rival]} {sentence}"
