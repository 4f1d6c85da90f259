"""A member, and one action of theirs."""

from dataclasses import dataclass, field


@dataclass(frozen=True, slots=True)
class Member:
    id: int
    name: str
    username: str


@dataclass(frozen=True, slots=True)
class Act:
    """Who asks for a transition, with the time and the randomness that keep the transition pure."""

    by: Member
    at: float
    secret: bytes = field(repr=False)
    """Fresh, and used only if the act deals."""
    moderates: bool = False
