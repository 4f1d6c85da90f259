"""Where a setting's text comes from: the environment, `.env` in the working directory, or a file of its own."""

import os
import re
from collections.abc import Mapping
from pathlib import Path

from bot.envfile import ENV_FILE, read_env_file
from bot.problem import Problem
from bot.textfile import read_text

# Also Compose's ${NAME:-default} and Railway's ${{Service.NAME}}, but not just any braces in a random password.
UNEXPANDED = re.compile(r"\$\{[A-Za-z_][\w.]*([:?+-][^}]*)?\}|\$\{\{[^}]*\}\}")


def read_values() -> dict[str, str]:
    """Every variable, not only Karas's. The environment wins over `.env`, and an empty value counts as unset."""
    sources = (read_env_file(ENV_FILE), os.environ)
    return {name: value for source in sources for name, raw in source.items() if (value := unquoted(raw))}


def read_secret(values: Mapping[str, str], name: str) -> str:
    """The value of NAME, or what the file that NAME_FILE names holds."""
    setting = f"{name}_FILE"
    if setting not in values:
        return values.get(name, "")
    if name in values:
        raise Problem(f"{name} and {setting} are both set; remove one, from the environment or from {ENV_FILE}")
    # The path is not repeated, since it may be the secret itself, given to the wrong setting.
    label = f"the file that {setting} names"
    secret = unquoted(read_text(Path(values[setting]), label))
    if not secret:
        raise Problem(f"{label} is empty")
    if "\n" in secret or re.match(rf"(export\s+)?{name}\s*[=:]", secret, re.IGNORECASE):
        raise Problem(f"{label} must hold the value alone, on one line")
    check_plain_text(label, secret)
    check_expanded(label, secret)
    return secret


def check_plain_text(label: str, value: str) -> None:
    """An invisible character in a file name would silently open another database."""
    if re.search(r"[\udc80-\udcff]", value):
        raise Problem(f"{label} is not UTF-8; set it again, or save its file as UTF-8")
    if not value.isprintable():
        raise Problem(
            f"{label} holds a control character or an invisible one: type it again."
            " Between double quotes, \\n, \\b and the like become one: drop the quotes"
        )


def check_expanded(label: str, value: str) -> None:
    if UNEXPANDED.search(value):
        raise Problem(
            f"{label} holds a ${{NAME}}, which Karas does not expand: write the value itself."
            " In a URL's password, write $ as %24"
        )


def unquoted(value: str) -> str:
    """`docker run --env-file` and Windows's `set` leave the quotes in a value."""
    value = value.strip()
    return value[1:-1].strip() if len(value) > 1 and value[0] == value[-1] in "\"'" else value
