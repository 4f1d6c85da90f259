"""The solver against the game's own rules, and the days' puzzles, which may never change."""

import hashlib
import json
from collections import Counter
from datetime import date
from itertools import islice
from pathlib import Path

import pytest

from bot.features.puzzles.model.days import Edition, Kind, daily_seed, day_of, deals, make, number_of, practice_seed
from bot.features.puzzles.model.puzzle import PilesRanOut, Puzzle, Rival, write_ranks
from bot.features.puzzles.model.solver import Solver, by_impulse, by_thumb, is_puzzle
from bot.rules.cards import RANK_NAMES
from bot.rules.game import step
from bot.rules.record import RANKS, read_stacked
from tests.features.puzzles.lines import MONDAY, NEW_WEEK, SUNDAY, puzzle_of

TEN_YEARS = range(1, number_of(date(2036, 12, 1)) + 1)
CASES = json.loads((Path(__file__).parents[2] / "puzzles.json").read_text(encoding="utf-8"))
SMALL = Kind(Rival.IN_ORDER, 4)
WEEK = [
    ("in-order", 4, False),
    ("answering", 4, False),
    ("in-order", 5, True),
    ("answering", 4, True),
    ("in-order", 6, True),
    ("answering", 5, False),
    ("answering", 5, True),
]


def stacked(own, rivals):
    return Puzzle(*(tuple(map(RANKS.get, pile.split())) for pile in (own, rivals)), Rival.IN_ORDER)


def every_line(puzzle):
    """By the rules of Tactics: each line's choices, the cards that it ends with, and whether it used a won pile."""

    def reply(rivals, rank):
        if puzzle.rival is Rival.IN_ORDER:
            return min(rivals, key=puzzle.rivals.index)
        return min([each for each in rivals if each > rank] or [each for each in rivals if each == rank] or rivals)

    def onwards(game, ranks, recycled):
        if game.outcome:
            yield ranks, game.hands[0].held, recycled
            return
        own, rivals = ([card.rank for card in hand.open] for hand in game.hands)
        for rank in own:
            after, _ = step(game, (rank, reply(rivals, rank)))
            while after.fighters:
                after, _ = step(after)
            # Every card that has left a draw pile is accounted for, unless a won pile has taken that pile's place.
            drawn = 3 + after.rounds - bool(after.outcome) + 2 * after.battles
            yield from onwards(after, (*ranks, rank), recycled or drawn > len(puzzle.own))

    piles = [[RANK_NAMES[rank] for rank in pile] for pile in (puzzle.own, puzzle.rivals)]
    rules = {"tactics": True, "shuffle": False, "limit": puzzle.rounds}
    return list(onwards(read_stacked({"rules": rules, "piles": piles}), (), False))


@pytest.mark.parametrize("case", CASES, ids=range(len(CASES)))
def test_the_solver_agrees_with_a_separate_implementation(case):
    puzzle = Puzzle(*(tuple(map(RANKS.get, pile)) for pile in case["deal"]["piles"]), Rival(case["rival"]))
    solver, size = Solver(puzzle), len(puzzle.own)
    rule, first_war = by_thumb if "by_thumb" in case else by_impulse, solver.by_first_war()
    assert {
        "par": size + solver.par.gain,
        "lines_at_par": solver.par.lines,
        rule.__name__: size + rule(puzzle),
        "by_first_war": None if first_war is None else size + first_war,
        "twist": solver.has_twist(),
    } == {key: value for key, value in case.items() if key not in ("deal", "rival")}
    assert (is_puzzle(puzzle), is_puzzle(puzzle, needs_twist=True)) == (True, case["twist"])

    choices = [tuple(map(RANKS.get, pair)) for pair in case["deal"]["choices"]]
    line = puzzle.follow(own for own, _ in choices)
    assert ([(each.own, each.rivals) for each in line.rounds], size + line.gain) == (choices, case["par"])


@pytest.mark.parametrize("number", [MONDAY, MONDAY + 1, MONDAY + 3, SUNDAY, *NEW_WEEK[1::2], NEW_WEEK[-1]])
def test_every_line_of_a_puzzle_ends_as_it_does_in_tactics(number):
    puzzle = puzzle_of(number)
    solver, found = Solver(puzzle), every_line(puzzle)
    size, par = len(puzzle.own), max(held for _, held, _ in found)
    at_par = [ranks for ranks, held, _ in found if held == par]

    assert len(found) == 3**puzzle.rounds
    assert solver.par == (par - size, len(at_par))
    assert solver.solution().ranks == min(at_par)
    assert par > size and len(at_par) <= 0.04 * len(found)
    for ranks, held, recycled in found:
        line = puzzle.follow(ranks)
        assert (size + line.gain, recycled) == (held, False)
        lost = (count for count in range(1, len(ranks) + 1) if all(good[:count] != ranks[:count] for good in at_par))
        assert solver.slip(line) == next((line.rounds[count - 1] for count in lost), None)


def test_a_deal_is_no_puzzle_if_any_line_reaches_a_won_pile():
    seen = Counter()
    for deal in islice(deals(practice_seed(1, SMALL)), 60):
        recycles = any(recycled for _, _, recycled in every_line(deal))
        seen[recycles] += 1
        if recycles:
            with pytest.raises(PilesRanOut):
                Solver(deal)
            assert not is_puzzle(deal)
        else:
            Solver(deal)
    assert seen[True] and seen[False]


@pytest.mark.parametrize(("rival", "rule"), [(Rival.IN_ORDER, by_thumb), (Rival.ANSWERING, by_impulse)])
def test_a_deal_that_a_rule_of_thumb_solves_is_no_puzzle(rival, rule):
    deals_of_one_line = []
    for deal in islice(deals(practice_seed(2, Kind(rival, 4))), 400):
        try:
            par = Solver(deal).par
        except PilesRanOut:
            continue
        if par.lines == 1 and par.gain > 0:
            deals_of_one_line.append((rule(deal) == par.gain, is_puzzle(deal)))
    assert set(deals_of_one_line) == {(True, False), (False, True)}


def test_a_rule_of_thumb_goes_to_a_war_that_it_would_win():
    # Tying the 6 turns up the joker against the 7. No other open card of the solver's ever ties or wins.
    assert by_thumb(stacked("6 2 3 2 JK 2 2 2 2 2", "6 A A A 7 A A A A A")) == 3 - 1 - 1 - 1


def test_the_first_editions_week_grows_from_four_rounds_to_seven():
    assert (day_of(1), day_of(MONDAY).weekday()) == (date(2026, 12, 1), 0)
    assert [puzzle_of(number).rounds for number in range(MONDAY, SUNDAY + 1)] == [4, 5, 5, 6, 6, 7, 7]


def digest(made):
    assert len(set(made)) == len(made)
    return hashlib.sha256(" ".join(write_ranks(each.own + each.rivals) for each in made).encode()).hexdigest()[:16]


def first_edition(numbers):
    return [make(daily_seed(number, Edition.FIRST)) for number in numbers]


def assert_of_their_kinds(numbers):
    for number in numbers:
        puzzle, (rival, rounds, twist) = puzzle_of(number), WEEK[day_of(number).weekday()]
        assert (puzzle.rival, puzzle.rounds, is_puzzle(puzzle, needs_twist=twist)) == (rival, rounds, True), number


def test_the_first_days_never_change():
    assert puzzle_of(1) == stacked("JK 6 Q 10 5 9 7 8 J A K", "6 J K 8 JK Q A 10 7 9 5")
    assert digest(first_edition(range(1, 63))) == "f93c8ecce0f2081a"
    assert digest([puzzle_of(number) for number in range(35, 63)]) == "87d854c7715dfe0a"


def test_the_new_week_begins_with_puzzle_35_and_leaves_earlier_days_and_mondays_alone():
    unchanged = [*range(1, 35), *range(35, 100, 7)]
    assert [puzzle_of(number) for number in unchanged] == first_edition(unchanged)
    assert_of_their_kinds(range(35, 63))


@pytest.mark.slow
def test_no_day_of_the_first_edition_changes_in_ten_years():
    assert digest(first_edition(TEN_YEARS)) == "6339c5f59884f0b6"


@pytest.mark.slow
def test_every_day_of_ten_years_has_a_puzzle_of_its_own_and_of_its_kind_which_never_changes():
    assert_of_their_kinds(TEN_YEARS[34:])
    assert digest([puzzle_of(number) for number in TEN_YEARS]) == "004487b106dadf25"
