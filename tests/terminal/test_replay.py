import json
import sys
from pathlib import Path

import pytest

from bot.terminal import game_files
from tests.harness.stacking import DEAL, record_data

STACKED = json.dumps({"rules": {"shuffle": False}, "piles": [["JK", "2", "10"], ["JK", "A", "8"]]}, indent=1)
PLAYED = {"end": "all-cards", "winners": [0], "rounds": 1, "battles": 1, "takers": [0]}


def saved(content, name="game.json"):
    text = content if isinstance(content, str | bytes) else json.dumps(content)
    Path(name).write_bytes(text.encode() if isinstance(text, str) else text)
    return name


@pytest.mark.parametrize(
    "content",
    [
        STACKED,
        STACKED.encode("utf-8-sig"),
        STACKED.encode("utf-16"),
        STACKED.encode("utf-16-le"),
        STACKED.encode("utf-16-be"),
        STACKED.encode("utf-32"),
        ("\ufeff" + STACKED).encode("utf-16-be"),
        f'{{"name": "žaidimas", "deal": {STACKED}}}'.encode("cp1257"),
        STACKED.replace("\n", "\r\n"),
        STACKED.lower(),
        STACKED.replace('"A"', '" A "').replace('"10"', "10"),
        f'{{"name": "a whole case", "deal": {STACKED}}}',
    ],
)
def test_a_stacked_deal_plays_however_it_was_saved(karas, content):
    run = karas("replay", "--json", saved(content))
    assert (run.status, json.loads(run.out)) == (0, PLAYED)


def test_a_record_may_have_a_comment_in_a_legacy_encoding(karas):
    content = json.dumps(record_data() | {"comment": "Ąžuolo pergalė"}, ensure_ascii=False).encode("cp1257")
    assert "Verified" in karas("replay", saved(content)).out


def test_a_replay_tells_each_step(karas):
    assert karas("replay", saved(STACKED)).out.splitlines() == [
        "round 1    JK JK   war                cards: 2 2",
        "  battle   10  8   seat 0 takes 6     cards: 6 0",
        "game.json: seat 0 wins, holding every card. Rounds: 1. Battles: 1.",
    ]


def test_a_record_is_verified_and_shows_its_seal(karas):
    name = saved(record_data())
    assert json.loads(karas("replay", "--json", name).out)["seal"] == DEAL.seal
    assert DEAL.seal in karas("replay", name).out


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "empty"),
        ('{"piles": [', "line 1"),
        ("[]", "must be an object"),
        ("{}", "neither a record"),
        ("[" * 100_000, "nested too deeply"),
        ("9" * 5_000, "huge number"),
        (b"\x89PNG\r\n\x1a\n\0\0\0", "not JSON"),
        (STACKED.encode("utf-16")[:-1], "cut short"),
        (STACKED.replace('"A"', '"Tūzas"').encode("cp1257"), r'"T\udcfbzas" is not a rank'),
        ('{"piles": [], "rules": {"ties": "aukščiausi"}}'.encode("cp1257"), "ties must be"),
        ("{“piles”: []}", 'found "“piles”: [" at line 1, column 2'),
        (STACKED.replace("shuffle", "Shuffle"), '"Shuffle" is not an option'),
        (STACKED + " " * 1_000_000, "over 1 MB"),
        ('{"piles": [["A"], ["K"]], "piles": []}', "given twice"),
        ({"piles": [["A"]]}, "2 to 10 piles, not 1"),
        ({"piles": [["A"]] * 11}, "2 to 10 piles, not 11"),
        ({"piles": [["A"], []]}, "seat 1 is empty"),
        ({"piles": [["A"], "K"]}, "each pile must be a list"),
        ({"piles": [["A"], ["1\n1"]]}, '"1\\n1" is not a rank'),
        ({"piles": [["A"] * 55, ["K"] * 54]}, "at most 108 cards, not 109"),
        ({"piles": [["A"], ["K"]], "rule": {}}, 'not "rule"'),
        ({"piles": [["A"], ["K"]], "rules": {"face_down": 4}}, "face_down must be a whole number from 0 to 3"),
        ({"piles": [["A"], ["K"]], "rules": {"face_down": True}}, "face_down"),
        ({"piles": [["A"], ["K"]], "rules": {"limit": 0}}, "limit must be a whole number from 1 to 10000"),
        ({"piles": [["A"], ["K"]], "rules": {"shuffle": "no"}}, "shuffle must be true or false"),
        ({"piles": [["A"], ["K"]], "rules": {"ties": ["any"]}}, 'ties must be "highest" or "any"'),
        ({"piles": [["A"], ["K"]], "rules": {"tie": "any"}}, '"tie" is not an option'),
        (record_data() | {"format": 3}, "newer Karas"),
        (record_data() | {"cards": 110}, "cards must be a whole number from 2 to 108"),
        (record_data() | {"cards": 21}, "shared equally"),
        (record_data() | {"secret": "xyz"}, "hexadecimal"),
        (record_data() | {"secret": "ab"}, "32 bytes"),
        (record_data() | {"secret": "ab" * 32}, "does not verify"),
        (record_data() | {"result": record_data()["result"] | {"rounds": 1}}, "the result gives rounds as 1"),
        (record_data() | {"result": {}}, "end is missing"),
        ({"piles": [["K♠"], ["2"]]}, '"K♠" is not a rank'),
        ({"piles": [["Ž\u2028\u202e\x9b"], ["2"]]}, r'"Ž\u2028\u202e\u009b" is not a rank'),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_bad_file_ends_in_one_line_that_names_the_cause(karas, content, cause):
    run = karas("replay", "--json", saved(content))
    (line,) = run.err.splitlines()
    assert (run.status, run.out) == (1, "")
    assert cause in line
    assert "game.json" in line


@pytest.mark.parametrize(
    "shape", ['{"piles": [], "rules": {"limit": HERE}}', '{"piles": [[HERE], ["2"]]}', '{"piles": {"piles": HERE}}']
)
@pytest.mark.slow
def test_a_value_is_refused_in_one_line_however_deeply_it_is_nested(karas, shape):
    # The risk lies in the few depths that JSON's parser just manages and later code does not.
    depths = range(sys.getrecursionlimit() - 150, sys.getrecursionlimit())
    run = karas("replay", *(saved(shape.replace("HERE", "[" * n + "]" * n), f"{n}.json") for n in depths))
    assert (run.status, run.out, run.err.count("\n")) == (1, "", len(depths))


def test_refusing_nested_piles_takes_work_that_does_not_grow_with_their_depth(karas, monkeypatch):
    def characters_encoded(depth):
        chunks.clear()
        run = karas("replay", saved('{"piles": ' * depth + json.dumps(["A"] * 1000) + "}" * depth))
        assert "piles must be a list" in run.err
        return sum(map(len, chunks))

    def counting(*arguments, **options):
        for chunk in iterencode(*arguments, **options):
            chunks.append(chunk)
            yield chunk

    chunks, iterencode = [], json.JSONEncoder.iterencode
    monkeypatch.setattr(json.JSONEncoder, "iterencode", counting)
    assert characters_encoded(500) == characters_encoded(50)


@pytest.mark.parametrize("command", ["replay", "review"])
def test_a_false_seal_is_refused_before_any_card_is_played(karas, monkeypatch, command):
    monkeypatch.setattr(game_files, "play_out", lambda *_: pytest.fail("the game was played"))
    run = karas(command, saved(record_data() | {"seal": "0" * 64}))
    assert run.status == 1
    assert "the seal does not match" in run.err


def test_a_bad_file_does_not_stop_the_others(karas):
    run = karas("replay", "--json", "missing.json", ".", saved(STACKED))
    assert (run.status, json.loads(run.out)) == (1, PLAYED)
    assert [line.startswith("karas: cannot read") for line in run.err.splitlines()] == [True, True]


TACTICS = {
    "rules": {"tactics": True, "limit": 2, "shuffle": False},
    "piles": [["2", "A", "5", "9"], ["K", "3", "4", "8"]],
}


def test_a_game_of_tactics_is_played_by_its_choices(karas):
    run = karas("replay", "--json", saved(TACTICS | {"choices": [["2", "k"], [" A", 8]]}))
    assert json.loads(run.out)["takers"] == [1, 0]


@pytest.mark.parametrize(
    ("choices", "cause"),
    [
        ([["2", "K"], ["2", "8"]], "in round 2, seat 0 must choose one of its open cards: 5 9 A"),
        ([["2", "K"], ["A", None]], "in round 2, seat 1 must choose"),
        ([["2", "K"], ["A", "X"]], 'in round 2, "X" is not a rank'),
        ([["2", "K"], "A8"], "in round 2, choices must be a list"),
        ([["2", "K"], ["A"]], "round 2 needs 2 choices"),
        ([["2", "K"]], "round 2 has no choices"),
        ([["2", "K"], ["A", "8"], ["5", "3"]], "round 3 has choices, but the game ends with round 2"),
    ],
)
def test_a_bad_choice_is_refused_in_one_line_that_names_its_round(karas, choices, cause):
    run = karas("replay", saved(TACTICS | {"choices": choices}))
    assert (run.status, run.out, run.err.count("\n")) == (1, "", 1)
    assert cause in run.err
