"""Languages. English stands in the source, and each other one is a `.po` file here, named for its Discord locale."""

import io
from functools import cache
from gettext import GNUTranslations, NullTranslations
from pathlib import Path

from babel import Locale
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from babel.numbers import format_decimal

ENGLISH = "en"
FOLDER = Path(__file__).parent
COMMAND_CONTEXT = "command"


class Words:
    """One language. By custom it is named `_`, which is how its strings are found for translation."""

    def __init__(self, code: str, catalog: NullTranslations) -> None:
        self.code = code
        self._catalog = catalog
        self._locale = Locale.parse(code, sep="-")

    def __call__(self, message: str, /, **values: object) -> str:
        return self._catalog.gettext(message).format(**values)

    def plural(self, one: str, many: str, n: int, /, **values: object) -> str:
        return self._catalog.ngettext(one, many, abs(n)).format(n=n, **values)

    def command(self, text: str) -> str:
        """A name or description in the slash command menu."""
        return self._catalog.pgettext(COMMAND_CONTEXT, text)

    def decimal(self, number: float, pattern: str = "0.#") -> str:
        return format_decimal(number, pattern, self._locale)

    @property
    def name(self) -> str:
        """What the language calls itself."""
        return (self._locale.get_display_name() or self.code).capitalize()


@cache
def languages() -> dict[str, Words]:
    found = {ENGLISH: Words(ENGLISH, NullTranslations())}
    for path in sorted(FOLDER.glob("*.po")):
        compiled = io.BytesIO()
        with path.open("rb") as file:
            write_mo(compiled, read_po(file), use_fuzzy=False)
        found[path.stem] = Words(path.stem, GNUTranslations(io.BytesIO(compiled.getvalue())))
    return found


def words(locale: str) -> Words:
    """The nearest language that Karas speaks."""
    known = languages()
    return known.get(locale) or known.get(locale.partition("-")[0]) or known[ENGLISH]
