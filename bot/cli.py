"""The `karas` command."""

import argparse
import io
import re
import sys
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path
from typing import NoReturn, get_args

from bot.host.version import VERSION
from bot.problem import Problem
from bot.rules.options import Invalid, Rules, Short, Ties, Winner


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        # The message repeats a stray argument, which may be a database's URL with its password.
        self.exit(2, re.sub(r"://\S+@", "://***@", f"{self.prog}: {message}\n"))


def parser() -> Parser:
    karas = Parser(prog="karas", description="A Discord bot that plays the card game War.")
    karas.add_argument("--version", action="version", version=f"Karas {VERSION}")
    karas.set_defaults(module=None)
    commands = karas.add_subparsers(dest="command", metavar="COMMAND")
    commands.add_parser("run", help="run the bot (the default)")

    demo = commands.add_parser("demo", help="play in a simulated Discord, in your browser")
    demo.add_argument("--no-browser", action="store_true", help="only print the address")

    replay = commands.add_parser("replay", help="check and play a match's record, or a stacked deal")
    review = commands.add_parser("review", help="judge the choices in a record or a stacked deal of Tactics for two")
    for reader in (replay, review):
        reader.add_argument("files", nargs="+", type=Path, metavar="FILE")
        reader.add_argument("--json", action="store_true", help="print one line of JSON for each file")

    simulate = commands.add_parser("simulate", help="play many games and print their statistics")
    rules, switch = Rules(), argparse.BooleanOptionalAction
    simulate.add_argument("--players", type=int, help="2 to 10 (default 2, or one for each bot)")
    simulate.add_argument("--cards", type=int, help="in all, up to 108 (default one pack)")
    simulate.add_argument("--jokers", action=switch, default=rules.jokers, help="play with jokers")
    simulate.add_argument("--ties", choices=get_args(Ties), default=rules.ties, help="which ties mean war")
    simulate.add_argument("--winner", choices=get_args(Winner), default=rules.winner, help="who can take a war's pot")
    simulate.add_argument("--face-down", type=int, default=rules.face_down, help="cards in each battle, 0 to 3")
    simulate.add_argument("--shuffle", action=switch, default=rules.shuffle, help="shuffle won cards")
    simulate.add_argument("--short", choices=get_args(Short), default=rules.short, help="a fighter with too few cards")
    simulate.add_argument("--limit", type=int, help="rounds, 1 to 10000 (default none)")
    simulate.add_argument("--tactics", action="store_true", help="play Tactics: 10 cards each and 15 rounds by default")
    simulate.add_argument(
        "--bots",
        metavar="A,B",
        help="one a seat in Tactics: easy, normal, hard, master, random (the default), highest, greedy or counter",
    )
    simulate.add_argument("--games", type=int, default=1000, help="default 1000")
    simulate.add_argument("--seed", type=int, help="makes the run repeatable")
    simulate.add_argument("--json", action="store_true", help="print one line of JSON")

    puzzle = commands.add_parser("puzzle", help="print a day's puzzle")
    puzzle.set_defaults(module="bot.features.puzzles.terminal")
    puzzle.add_argument("--day", help="written like 2027-03-01 (default today, in UTC)")
    puzzle.add_argument("--solve", action="store_true", help="add a solution")
    puzzle.add_argument("--json", action="store_true", help="print one line of JSON")

    commands.add_parser("doctor", help="check the settings, database, token and permissions")
    commands.add_parser("health", help="ask the running bot's /healthz, and exit with 0 if all is well")
    backup = commands.add_parser("backup", help="copy the SQLite database, even while the bot runs")
    backup.add_argument("file", type=Path, metavar="FILE")
    restore = commands.add_parser("restore", help="put a backup in the place of the SQLite database")
    restore.add_argument("file", type=Path, metavar="FILE")
    copy = commands.add_parser("copy-database", help="copy everything into an empty database, of either kind")
    copy.add_argument("url", metavar="URL", help="written like DATABASE_URL")
    return karas


def main(argv: Sequence[str] | None = None) -> int:
    # A character that the console cannot show must not crash the command.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    arguments = parser().parse_args(argv)
    module = arguments.module or "bot.terminal." + (arguments.command or "run").replace("-", "_")
    try:
        status: int = import_module(module).main(arguments)
    except (Problem, Invalid) as problem:
        print(f"karas: {problem}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        return 1
    return status
