"""Reading what follows the subject in a button's id."""

import re

from bot.ui.controls import Control
from bot.ui.refusals.calls import CallReason, CallRefusal

COUNT = "([0-9]{1,3})"


def details(control: Control, pattern: str) -> tuple[str, ...]:
    """The pattern's groups. A button that does not fit it is refused."""
    if not (found := re.fullmatch(pattern, ":".join(control.detail))):
        raise CallRefusal(CallReason.OUT_OF_DATE)
    return found.groups()
