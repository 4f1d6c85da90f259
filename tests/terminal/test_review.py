"""`karas review`."""

import json
from pathlib import Path

import pytest

from tests.harness.bot_games import duel, thrown
from tests.harness.stacking import record_data

STACKED = json.loads((Path(__file__).parents[1] / "tactics.json").read_text())
SLIP = {"rules": {"tactics": True, "limit": 1}, "piles": [["6", "9", "JK"], ["7", "8", "10"]], "choices": [["9", "10"]]}


def saved(data, name="game.json"):
    Path(name).write_text(json.dumps(data))
    return name


def test_a_record_gets_a_chance_and_two_losses_a_round_and_always_the_same(karas):
    played = duel("random", "master", 1)
    name = saved(played.record)
    run = karas("review", "--json", name, name)
    first, second = map(json.loads, run.out.splitlines())
    assert (run.status, run.err, first, list(first)) == (0, "", second, ["chances", "losses"])
    assert len(first["chances"]) == len(first["losses"]) == played.outcome.rounds
    by_lot, by_master = map(sum, zip(*first["losses"], strict=True))
    assert by_lot > by_master >= 0


def test_a_stacked_deal_with_other_options_is_reviewed_and_called_rough(karas):
    run = karas("review", "--json", saved(SLIP))
    assert (run.status, json.loads(run.out)) == (0, {"chances": [0.905], "losses": [[0.9, 0]]})
    assert "rough" in run.err


def test_the_text_names_the_better_card_and_splits_the_result(karas):
    _, *rounds, judged, own, _ = karas("review", saved(thrown().record)).out.splitlines()
    assert " ".join(rounds[12].split()) == "13 98% 7 [J] K K better by 44 points 10 [J] Q"
    assert " ".join(rounds[14].split()) == "15 9% [7] 8 A A better by 10 points 8 [10] JK JK better by 90 points"
    assert "against a good player who sometimes slips" in judged
    assert own.endswith(
        "seat 0 goes from 50% to 0%. In points: its mistakes -59, the opponent's +97, out-guessing -58, luck -30."
    )


def test_a_record_that_ended_on_time_is_reviewed_as_far_as_it_went(karas):
    record = Path(__file__).parents[1] / "fixtures" / "record-on-time.json"
    found = json.loads(karas("review", "--json", str(record)).out)
    assert len(found["losses"]) == len(json.loads(record.read_text())["choices"]) > 0
    assert "the early end" in karas("review", str(record)).out


def test_every_stacked_duel_of_the_rules_own_checks_can_be_reviewed(karas):
    duels = [each for each in STACKED if len(each["deal"]["piles"]) == 2]
    run = karas("review", "--json", *(saved(each, f"{number}.json") for number, each in enumerate(duels)))
    assert [len(json.loads(line)["losses"]) for line in run.out.splitlines()] == [
        len(d["deal"]["choices"]) for d in duels
    ]
    assert len(duels) > 5


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (record_data(), "only Tactics for two can be reviewed, and this is traditional War"),
        (SLIP | {"piles": [["6"], ["7"], ["8"]]}, "this is Tactics for 3"),
        (SLIP | {"choices": [["A", "7"]]}, "seat 0 must choose one of its open cards"),
        (SLIP | {"choices": []}, "round 1 has no choices"),
        (duel("easy", "easy", 1).record | {"seal": "0"}, "does not verify"),
    ],
)
def test_a_file_that_cannot_be_reviewed_is_refused_by_its_cause_and_the_next_is_still_read(karas, data, cause):
    run = karas("review", "--json", saved(data, "bad.json"), saved(duel("easy", "easy", 1).record))
    (line,) = run.err.splitlines()
    assert (run.status, len(run.out.splitlines())) == (1, 1)
    assert line.startswith("karas: bad.json: ")
    assert cause in line
