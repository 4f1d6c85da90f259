"""Whether members' presses can reach the bot."""

from dataclasses import dataclass
from math import inf


@dataclass(slots=True)
class Gateway:
    heard_since: float = inf
    """When a shard last connected, by the monotonic clock. Infinite if one has been lost since, or before the first."""
