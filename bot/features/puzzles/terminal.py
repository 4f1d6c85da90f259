"""`karas puzzle`."""

import json
import re
from argparse import Namespace
from datetime import date

from bot.clock import Clock
from bot.features.puzzles.model.days import FIRST_DAY, daily_seed, day_of, make, number_at, number_of
from bot.features.puzzles.model.puzzle import Line, Puzzle, Ranks, Rival
from bot.features.puzzles.model.solver import solved
from bot.problem import Problem
from bot.rules.cards import RANK_NAMES
from bot.rules.game import OPEN_CARDS
from bot.rules.options import quoted
from bot.rules.record import Json, write_choices

NAMES = {Rival.IN_ORDER: "Bruno", Rival.ANSWERING: "Roxy"}
HABITS = {
    Rival.IN_ORDER: "Bruno plays his cards in order, from the left, whatever you play.",
    Rival.ANSWERING: "Roxy plays her lowest card that beats yours, or else one that ties, or else her lowest.",
}


def main(arguments: Namespace) -> int:
    day = day_of(number_at(Clock().now(), None)) if arguments.day is None else read_day(arguments.day)
    if day < FIRST_DAY:
        raise Problem(f"{day} has no puzzle; the first is that of {FIRST_DAY}")
    puzzle = make(daily_seed(number_of(day)))
    solution = solved(puzzle).solution() if arguments.solve else None
    print(json.dumps(as_json(day, puzzle, solution)) if arguments.json else as_text(day, puzzle, solution))
    return 0


def read_day(text: str) -> date:
    # `fromisoformat` alone would also take a week, such as 2027-W09.
    if not re.fullmatch(r"[0-9]{4}-[0-9]{2}-[0-9]{2}", text.strip()):
        raise Problem(f"--day must be written like 2027-03-01, not {quoted(text)}")
    try:
        return date.fromisoformat(text.strip())
    except ValueError:
        raise Problem(f"--day must be a real date, as year, month and day, not {quoted(text)}") from None


def as_json(day: date, puzzle: Puzzle, solution: Line | None) -> Json:
    piles = [[RANK_NAMES[rank] for rank in pile] for pile in (puzzle.own, puzzle.rivals)]
    par = len(puzzle.own) + solved(puzzle).par.gain
    found: Json = {"number": number_of(day), "day": str(day), "rounds": puzzle.rounds, "par": par, "piles": piles}
    found["rival"] = puzzle.rival.value
    if solution:
        found["deal"] = {
            "rules": {"tactics": True, "shuffle": False, "limit": puzzle.rounds},
            "piles": piles,
            "choices": write_choices(tuple((each.own, each.rivals) for each in solution.rounds)),
        }
    return found


def as_text(day: date, puzzle: Puzzle, solution: Line | None) -> str:
    gain = solved(puzzle).par.gain
    found = [
        f"Puzzle {number_of(day)}, {day:%A} {day}",
        f"Goal: {gain:+} in {puzzle.rounds} rounds, which is {len(puzzle.own) + gain} cards",
        "",
        f"{'':<7}{'Open':<{3 * OPEN_CARDS + 2}}Pile, top card first",
        f"{NAMES[puzzle.rival]:<7}{row(puzzle.rivals)}",
        f"You    {row(puzzle.own)}",
        "",
        HABITS[puzzle.rival],
        "A tie is war: each pile lays one card face down, and the next decides.",
    ]
    if solution:
        found.append("")
        for each in solution.rounds:
            battles = [f", war: {against(puzzle.own[at], puzzle.rivals[at])}" for at in each.battles]
            found.append(
                f"Round {each.after.played}  {each.gain:+}  {against(each.own, each.rivals)}{''.join(battles)}"
            )
    return "\n".join(found)


def row(ranks: Ranks) -> str:
    cells = [f"{RANK_NAMES[rank]:<3}" for rank in ranks]
    return "".join([*cells[:OPEN_CARDS], "| ", *cells[OPEN_CARDS:]]).rstrip()


def against(own: int, rivals: int) -> str:
    return f"{RANK_NAMES[own]} against {RANK_NAMES[rivals]}"
