"""Reading a text file that a person saved."""

import io
import json
from pathlib import Path

from bot.problem import Problem

MAX_BYTES = 1_000_000


def read_text(path: Path, label: str = "") -> str:
    """UTF-8 or UTF-16, with any line ends. `label` replaces the path in errors.

    A byte that is not UTF-8 becomes a surrogate escape, so a comment may be in any encoding.
    """
    name = label or path
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
        if len(data) > MAX_BYTES:
            raise Problem(f"{name} is over 1 MB, which is too large")
        return io.TextIOWrapper(io.BytesIO(data), json.detect_encoding(data), "surrogateescape").read()
    except OSError as error:
        raise Problem(f"cannot read {name}: {error.strerror}") from None
    except UnicodeError:
        raise Problem(f"{name} is not plain text, is cut short, or mixes encodings; save it again as UTF-8") from None
