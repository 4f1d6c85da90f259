"""`karas puzzle`."""

import json
from pathlib import Path

import pytest

from bot.clock import Clock
from tests.harness import terminal
from tests.harness.world import utc

empty_folder, karas = terminal.empty_folder, terminal.karas


def test_the_json_is_one_line_and_tells_no_solution_unasked(karas):
    (line,) = karas("puzzle", "--day", "2027-03-01", "--json").out.splitlines()
    found = json.loads(line)
    assert list(found) == ["number", "day", "rounds", "par", "piles", "rival"]
    assert (found["number"], found["day"], found["rounds"]) == (91, "2027-03-01", 4)
    assert [set(pile) for pile in found["piles"]] == [{"6", "7", "8", "9", "10", "J", "Q", "K", "A", "JK"}] * 2


@pytest.mark.parametrize(
    ("day", "rival", "habit"),
    [("2027-01-03", "in-order", "Bruno plays his"), ("2027-01-05", "answering", "Roxy plays her")],
)
def test_it_says_which_rival_plays_and_how(karas, day, rival, habit):
    assert json.loads(karas("puzzle", "--day", day, "--json").out)["rival"] == rival
    assert habit in karas("puzzle", "--day", day).out


@pytest.mark.parametrize("day", ["2026-12-01", "2027-03-01", "2027-03-07", "9999-12-31"])
def test_replay_plays_the_solution_to_par(karas, day):
    line = karas("puzzle", "--day", day, "--solve", "--json").out
    Path("puzzle.json").write_text(line)
    *_, last_step, verdict = karas("replay", "puzzle.json").out.splitlines()
    assert f"cards: {json.loads(line)['par']} " in last_step
    assert "seat 0 wins" in verdict


def test_it_prints_todays_in_utc_and_the_rounds_only_when_asked(karas, monkeypatch):
    monkeypatch.setattr(Clock, "now", lambda _: utc(2027, 3, 1, 23, 59))
    plain, solved = karas("puzzle").out, karas("puzzle", "--solve").out
    assert plain.startswith("Puzzle 91, Monday 2027-03-01\nGoal: +")
    assert solved.startswith(plain)
    assert (plain.count("\nRound "), solved.count("\nRound ")) == (0, 4)


@pytest.mark.parametrize(
    ("day", "error"),
    [
        ("2026-11-30", "the first is that of 2026-12-01"),
        ("2027-02-30", "a real date"),
        ("0000-01-01", "a real date"),
        ("tomorrow", "written like 2027-03-01"),
        ("2027-W09-1", "written like 2027-03-01"),
        ("", "written like 2027-03-01"),
    ],
)
def test_a_bad_day_gets_one_line_that_says_why(karas, day, error):
    run = karas("puzzle", "--day", day)
    assert (run.status, run.out, run.err.count("\n")) == (1, "", 1)
    assert error in run.err
