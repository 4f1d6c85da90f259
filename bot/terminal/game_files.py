"""Reading and checking the records and stacked deals that `replay` and `review` are given."""

import json
import sys
from argparse import Namespace
from collections.abc import Callable
from pathlib import Path
from typing import Any

from bot.problem import Problem
from bot.rules.game import play_out
from bot.rules.options import Invalid, quoted
from bot.rules.record import Json, Record, of_kind, read_choices, read_record, read_stacked
from bot.rules.state import Choices, Game, Outcome
from bot.textfile import read_text


def for_each_file(arguments: Namespace, report: Callable[[Path, bool], None]) -> int:
    """A bad file does not stop the others."""
    status = 0
    for path in arguments.files:
        try:
            report(path, arguments.json)
        except (Problem, Invalid) as problem:
            where = f"{path}: " if isinstance(problem, Invalid) else ""
            print(f"karas: {where}{problem}", file=sys.stderr)
            status = 1
    return status


def read_game(path: Path) -> tuple[Game, tuple[Choices, ...], Record | None]:
    data = read_json(path)
    if data.keys() & {"format", "seal", "secret"}:
        record = read_record(data)
        # With the claimed outcome this checks the seal alone, before a game that may take seconds to play.
        verify(record, record.outcome)
        return record.deal.begin(), record.choices, record
    if not data.keys() & {"piles", "deal"}:
        raise Invalid("neither a record (with a seal) nor a stacked deal (with piles)")
    deal = of_kind("deal", data.get("deal", data), dict)
    return read_stacked(deal), read_choices(deal), None


def play_and_verify(game: Game, choices: tuple[Choices, ...], record: Record | None) -> tuple[Outcome, list[int]]:
    """How the game ends, and who takes each round."""
    outcome, takers = play_out(game, choices, record.outcome if record else None)
    if record:
        verify(record, outcome)
    return outcome, takers


def verify(record: Record, outcome: Outcome) -> None:
    if contradiction := record.contradiction(outcome):
        raise Invalid(f"this record does not verify: {contradiction}")


def read_json(path: Path) -> Json:
    # Where the bot may not attach files, it gives the record in a code block, and a phone copies that with its fence.
    text = read_text(path).replace("```json", "").replace("```", "")
    if not text.strip():
        raise Invalid("the file is empty")
    try:
        return of_kind("the file", json.loads(text, object_pairs_hook=without_repeats), dict)
    except json.JSONDecodeError as error:
        found = quoted(text[error.pos : error.pos + 10])
        raise Invalid(f"not JSON: {error.msg}: found {found} at line {error.lineno}, column {error.colno}") from None
    except Invalid:
        raise
    except (RecursionError, ValueError):
        raise Invalid("not a record or a deal: it is nested too deeply, or holds a huge number") from None


def without_repeats(pairs: list[tuple[str, Any]]) -> Json:
    """With a repeated key, a person could read one value while the check uses another."""
    found: Json = {}
    for name, value in pairs:
        if name in found:
            raise Invalid(f"{quoted(name)} is given twice")
        found[name] = value
    return found
