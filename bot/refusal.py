"""The error that a member sees. Each subject lists its own reasons, and its ui words them."""

from typing import Generic, TypeVar

R = TypeVar("R")


class Refusal(Exception, Generic[R]):
    """Nothing was changed. A reason is a member of an enum, or a small class if its wording needs details."""

    def __init__(self, reason: R) -> None:
        super().__init__(reason)
        self.reason = reason
