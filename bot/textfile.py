"""Reading a text file as people save it."""

import codecs
from pathlib import Path

from bot.problem import Problem

MAX_BYTES = 1_000_000
# UTF-32 first: its mark begins with that of UTF-16.
MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}


def read_text(path: Path) -> str:
    """The text, with plain line ends and spaces."""
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise Problem(f"cannot read {path}: {error.strerror}") from None
    if len(data) > MAX_BYTES:
        raise Problem(f"{path} is over 1 MB, which is too large")
    # What matters in these files is ASCII, so a comment in some legacy encoding may be misread unharmed.
    text = data.decode(encoding_of(data), errors="replace")
    if "\0" in text:
        raise Problem(f"{path} is not plain text, or mixes encodings; save it again as UTF-8")
    return text.replace("\r\n", "\n").translate({0x0D: "\n", 0xA0: " ", 0xFEFF: None, 0x200B: None, 0x1A: None})


def encoding_of(data: bytes) -> str:
    for mark, encoding in MARKS.items():
        if data.startswith(mark):
            return encoding
    if data[1:2] == b"\0":
        return "utf-16-le"
    return "utf-16-be" if data[:1] == b"\0" else "utf-8"
