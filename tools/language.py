"""Start or update a translation: `python -m tools.language lt`."""

import argparse
import ast
import asyncio
from collections.abc import Iterator
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, cast

import discord
from babel import Locale
from babel.messages.catalog import Catalog, Message
from babel.messages.pofile import read_po, write_po
from discord import app_commands

from bot.app import Karas
from bot.clock import Clock
from bot.locales import COMMAND_CONTEXT, ENGLISH, FOLDER, languages
from bot.settings import Settings
from bot.store.database import Database
from bot.store.url import database_url

CHECKOUT = Path(__file__).resolve().parents[1]
PACKAGES = ("bot", "cogs")
CODES = sorted(locale.value for locale in discord.Locale if not locale.value.startswith(ENGLISH))
WIDTH = 120


class Recorder(app_commands.Translator):
    """Notes each text of the command menu, and what it is there."""

    def __init__(self) -> None:
        self.texts: list[tuple[str, str]] = []

    async def translate(
        self, string: app_commands.locale_str, locale: discord.Locale, context: app_commands.TranslationContextTypes
    ) -> None:
        self.texts.append((string.message, context.location.name.replace("_", " ")))


async def command_menu(translator: app_commands.Translator | None = None) -> list[dict[str, Any]]:
    """The commands as Discord gets them, from a bot that neither logs in nor opens its database."""
    bot = Karas(Settings(), Database(database_url("sqlite:///unopened.db")), Clock())
    await bot.install_cogs()
    translator = translator or cast(app_commands.Translator, bot.tree.translator)
    return [await command.get_translated_payload(bot.tree, translator) for command in bot.tree.get_commands()]


def marked(source: str) -> Iterator[str | tuple[str, str]]:
    """The texts of `_(...)` and `_.plural(...)`, in order. Babel's own search misses those inside an f-string."""
    calls = [node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Call)]
    for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
        match call.func, call.args:
            case ast.Name("_"), [ast.Constant(str(text))]:
                yield text
            case ast.Attribute(ast.Name("_"), "plural"), [ast.Constant(str(one)), ast.Constant(str(many)), _]:
                yield one, many
            case ast.Name("_") | ast.Attribute(ast.Name("_"), "plural"), _:
                raise ValueError(f"only a literal text can be translated: {ast.unparse(call)}")


async def template() -> Catalog:
    """Every string that a member can read."""
    found = Catalog()
    for path in sorted(path for package in PACKAGES for path in (CHECKOUT / package).rglob("*.py")):
        for text in marked(path.read_text(encoding="utf-8")):
            found.add(text, locations=[(path.relative_to(CHECKOUT).as_posix(), 0)])
    recorder = Recorder()
    await command_menu(recorder)
    # Each language calls itself by its own name, so adding one touches no other.
    own_names = {language.name for language in languages().values()}
    for text, use in recorder.texts:
        if text not in own_names:
            found.add(text, context=COMMAND_CONTEXT, auto_comments=[use])
    return found


def read(path: Path) -> Catalog:
    with path.open("rb") as file:
        return read_po(file, abort_invalid=True)


def update(path: Path, strings: Catalog) -> Catalog:
    """Make the file hold exactly these strings, with the translations that it has."""
    catalog = read(path) if path.exists() else start(path.stem)
    # A reworded string keeps the nearest translation, marked fuzzy: the bot ignores it until the mark is removed.
    catalog.update(strings, update_creation_date=False)
    with path.open("wb") as file:
        write_po(file, catalog, width=WIDTH, ignore_obsolete=True, include_lineno=False)
    return catalog


def start(code: str) -> Catalog:
    locale = Locale.parse(code, sep="-")
    return Catalog(
        locale,
        header_comment=f"# Karas in {locale.english_name}.",
        project="Karas",
        version="1",
        revision_date=datetime.now(UTC),
        msgid_bugs_address="none",
        last_translator="none",
        language_team=locale.english_name,
        fuzzy=False,
    )


def forms(text: str | tuple[str, ...] | list[str] | None) -> tuple[str, ...]:
    return tuple(text) if isinstance(text, tuple | list) else (text or "",)


def unfinished(catalog: Catalog) -> list[Message]:
    return [message for message in catalog if message.id and (message.fuzzy or not all(forms(message.string)))]


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.language", description="Start or update a translation.")
    parser.add_argument("code", choices=CODES, metavar="CODE", help=f"a Discord locale: {', '.join(CODES)}")
    path = FOLDER / f"{parser.parse_args().code}.po"
    catalog = update(path, asyncio.run(template()))
    print(f"{path}: {len(catalog)} strings, {len(unfinished(catalog))} empty or fuzzy")


if __name__ == "__main__":
    main()
