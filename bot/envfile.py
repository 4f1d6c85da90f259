"""Reading `.env`, and saving the token in it.

This is the only user of python-dotenv's `parse_stream`, which is not public. The public `dotenv_values` skips a line
that it cannot parse, so a typo would pass for a setting that was left out.
"""

import io
import tempfile
from pathlib import Path

from dotenv.parser import Binding, parse_stream

from bot.problem import Problem
from bot.textfile import read_text

ENV_FILE = Path(".env")


def parse(path: Path) -> list[Binding]:
    return list(parse_stream(io.StringIO(read_text(path)))) if path.is_file() else []


def read_env_file(path: Path) -> dict[str, str]:
    """The values that are not empty, by their names in capitals."""
    values = {}
    for name, value, (text, first_line), error in parse(path):
        # The parser counts the blank lines before an entry as part of it.
        line = first_line + text.removesuffix(text.lstrip()).count("\n")
        # Errors never repeat a line, since it may hold the token.
        if name and not name.isprintable():
            raise Problem(f"{path} line {line} is not plain text; type it again, and save the file as UTF-8")
        if error or (name and value is None):
            raise Problem(f"{path} line {line} is not of the form NAME=value")
        if name and value:
            values[name.upper()] = value
    return values


def save_token(token: str, path: Path) -> None:
    """Keep the other lines. The file is replaced atomically, by one that only this user can read."""
    # An earlier token line stays if it has a comment. The new line comes last, so it wins.
    kept = "".join(
        text for name, _, (text, _), _ in parse(path) if (name or "").upper() != "DISCORD_TOKEN" or "#" in text
    )
    if kept and not kept.endswith("\n"):
        kept += "\n"
    try:
        # Surrogate escapes give a comment in a legacy encoding its own bytes back.
        with tempfile.NamedTemporaryFile(
            "w", encoding="utf-8", errors="surrogateescape", dir=path.parent, delete=False
        ) as new:
            new.write(f"{kept}DISCORD_TOKEN={token}\n")
        Path(new.name).replace(path)
    except OSError as error:
        raise Problem(f"cannot save the token in {path}: {error.strerror}") from None
