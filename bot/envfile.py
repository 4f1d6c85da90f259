"""The statements of a `.env` file, as python-dotenv reads them.

This is the only user of `parse_stream`, which is not public. The public `dotenv_values` skips a line that it cannot
parse and gives no line numbers, so a typo would pass for a setting that was left out.
"""

import io
from collections.abc import Iterator
from typing import NamedTuple

from dotenv.parser import parse_stream


class Statement(NamedTuple):
    text: str
    """As written, with the blank lines before it. Together the statements make up the whole file."""
    line: int
    name: str
    """In capitals. Empty for a comment."""
    value: str
    malformed: bool


def statements(text: str) -> Iterator[Statement]:
    for binding in parse_stream(io.StringIO(text)):
        written = binding.original.string
        blank_lines = written.removesuffix(written.lstrip()).count("\n")
        yield Statement(
            text=written,
            line=binding.original.line + blank_lines,
            name=(binding.key or "").upper(),
            value=binding.value or "",
            malformed=binding.error or (binding.key is not None and binding.value is None),
        )
