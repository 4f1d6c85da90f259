"""The words for an award, which its feature supplies."""

from functools import singledispatch

from bot.locales import Words
from bot.match.awards import Award


@singledispatch
def award_line(award: Award, name: str | None, _: Words) -> str:
    """`name` says who earned it, where that could be more than one member."""
    raise TypeError(f"nothing words a {type(award).__name__}")
