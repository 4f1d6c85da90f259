"""The titles that a server's hall of fame keeps."""

from dataclasses import dataclass
from enum import StrEnum, auto


class TitleKind(StrEnum):
    MONTH = auto()
    LEAGUE = auto()
    CUP = auto()
    SEASON = auto()


@dataclass(frozen=True, slots=True)
class Title:
    kind: TitleKind
    number: int
    """Which one: the number of the boards' season, a cup's or a league's id, or a month such as 202612."""
    decided_at: float | None
    """None for a season that ended before this was stored."""
    board: str = ""
    """Months and seasons have a title for each board."""
