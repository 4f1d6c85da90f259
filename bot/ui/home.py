"""The member's home: what awaits them in a place, and what they can do there. Each cog supplies its own part."""

from math import inf
from typing import NamedTuple

from bot.ui.controls import Button


class Prompt(NamedTuple):
    """A sentence that starts with an emoji, and the button that acts on it."""

    text: str
    button: Button | None = None
    due_at: float = inf
    """Whatever is due soonest is said first."""


class Offer(NamedTuple):
    """Something that a member can do in this place."""

    button: Button
    pitch: str | None = None
    """A sentence that introduces it to a newcomer. Without one, it is not among their first steps."""
