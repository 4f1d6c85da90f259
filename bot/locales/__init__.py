"""Languages. English stands in the source, and each other one is a `.po` file here, named for its Discord locale.

A file is compiled once, when its language is first needed. Whatever it lacks is shown in English.
"""

import hashlib
import io
from datetime import date
from functools import cache, cached_property
from gettext import GNUTranslations, NullTranslations
from itertools import takewhile
from pathlib import Path

from babel.dates import format_skeleton
from babel.lists import format_list
from babel.messages.catalog import Message
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from babel.numbers import format_decimal

ENGLISH = "en"
FOLDER = Path(__file__).parent
COMMAND_CONTEXT = "command"
# Everyone else has always typed `/war`, and must still find it.
RENAME_COMMANDS = {"lt"}


def forms(text: str | tuple[str, ...] | list[str] | None) -> tuple[str, ...]:
    return tuple(text) if isinstance(text, tuple | list) else (text or "",)


def is_translated(message: Message) -> bool:
    return not message.fuzzy and all(forms(message.string))


def compile_catalog(path: Path) -> GNUTranslations:
    with path.open("rb") as file:
        catalog = read_po(file)
    # Babel would fill an empty plural form with English, but choose it by the other language's rule.
    for message in list(catalog):
        if not is_translated(message):
            catalog.delete(message.id, message.context)
    compiled = io.BytesIO()
    write_mo(compiled, catalog)
    return GNUTranslations(io.BytesIO(compiled.getvalue()))


class Words:
    """One language. By custom it is named `_`, which is how its strings are found for translation."""

    def __init__(self, code: str, path: Path | None = None) -> None:
        self.code = code
        self._path = path

    def __call__(self, message: str, /, **values: object) -> str:
        return self._translations.gettext(message).format(**values)

    def plural(self, one: str, many: str, n: int, /, **values: object) -> str:
        return self._translations.ngettext(one, many, abs(n)).format(n=n, **values)

    def command(self, text: str) -> str | None:
        """A name or description in the slash command menu, if it differs from the English."""
        translated = self._translations.pgettext(COMMAND_CONTEXT, text)
        return None if translated == text else translated

    def decimal(self, number: float, pattern: str = "0.#") -> str:
        return format_decimal(number, pattern, self.code.replace("-", "_"))

    def month(self, day: date) -> str:
        """As in "December 2026", to begin a line."""
        return self.capitalised(format_skeleton("yMMMM", day, locale=self.code.replace("-", "_")))

    def listed(self, items: list[str]) -> str:
        """As in "this and that"."""
        return format_list(items, locale=self.code.replace("-", "_"))

    def percent(self, number: int) -> str:
        return f"%{number}" if self.code == "tr" else f"{number}%"

    def upper(self, text: str) -> str:
        # In Turkish, I is the capital of the dotless ı.
        return (text.replace("i", "İ") if self.code == "tr" else text).upper()

    def capitalised(self, text: str) -> str:
        """Unlike `str.capitalize`, this leaves the capitals of German nouns alone."""
        return self.upper(text[:1]) + text[1:]

    @cached_property
    def name(self) -> str:
        """What the language calls itself. Every start lists all names, so only the file's header is read."""
        if not self._path:
            return "English"
        with self._path.open("rb") as file:
            return read_po(takewhile(bytes.strip, file)).language_team.partition("<")[0].strip()

    @cached_property
    def _translations(self) -> NullTranslations:
        return compile_catalog(self._path) if self._path else NullTranslations()


def files() -> list[Path]:
    return sorted(FOLDER.glob("*.po"))


def fingerprint() -> str:
    """Changes with any translation, and compiles none."""
    digest = hashlib.sha256()
    for path in files():
        digest.update(path.name.encode() + path.read_bytes())
    return digest.hexdigest()


@cache
def languages() -> dict[str, Words]:
    return {ENGLISH: Words(ENGLISH)} | {path.stem: Words(path.stem, path) for path in files()}


def words(locale: str) -> Words:
    """The nearest language that Karas speaks: `es` serves both `es-ES` and `es-419`."""
    known = languages()
    return known.get(locale) or known.get(locale.partition("-")[0]) or known[ENGLISH]
