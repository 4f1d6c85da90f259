"""Deals of record format 2, which stop at 10,000 rounds, beside those of format 1, which do not."""

import hashlib
import json
from dataclasses import replace

import pytest

from bot.match.summary import summarise
from bot.rules.deal import LATEST_FORMAT, Deal
from bot.rules.game import play_out
from bot.rules.options import Invalid, Rules
from bot.rules.record import Record, read_deal, read_record, write_deal, write_record
from bot.rules.state import Outcome
from tests.harness.stacking import DEAL, ENDLESS, SECRET


def record_of(deal):
    return json.loads(json.dumps(write_record(Record(deal, deal.seal, play_out(deal.begin())[0]))))


@pytest.mark.slow
def test_format_2_stops_at_ten_thousand_rounds_where_format_1_plays_on():
    assert play_out(replace(ENDLESS, format=2).begin())[0] == Outcome("limit", (0,), rounds=10_000, battles=54)
    assert play_out(ENDLESS.begin())[0] == Outcome("loop", (0, 2), rounds=29_104, battles=54)


@pytest.mark.parametrize("rules", [Rules(), Rules(tactics=True, limit=15)])
def test_a_new_deal_has_the_latest_format(rules):
    assert Deal(rules, 2, 20, SECRET).format == LATEST_FORMAT


def test_a_stored_deal_that_names_no_format_keeps_format_1():
    stored = write_deal(replace(DEAL, format=1))
    assert "format" not in stored
    assert read_deal(stored).format == 1


def test_format_2_still_finds_a_loop_before_its_stop():
    deals = (replace(ENDLESS, cards=51, secret=bytes([seed]) * 32, format=2) for seed in range(20))
    assert any(play_out(deal.begin())[0].end == "loop" for deal in deals)


def test_the_seal_of_format_2_covers_its_format():
    terms = (
        b'{"cards":20,"face_down":1,"format":2,"jokers":true,"limit":null,"seats":2,'
        b'"short":"last-card","shuffle":true,"ties":"highest","winner":"fighters"}'
    )
    assert replace(DEAL, format=2).seal == hashlib.sha256(SECRET + terms).hexdigest()


@pytest.mark.parametrize(("written", "claimed"), [(1, 2), (2, 1)])
def test_a_record_cannot_pass_for_the_other_format(written, claimed):
    data = record_of(replace(DEAL, format=written))
    record = read_record(data)
    assert (data["format"], record.contradiction(record.outcome)) == (written, None)
    assert "seal" in read_record(data | {"format": claimed}).contradiction(record.outcome)


@pytest.mark.parametrize(("version", "words"), [(3, "from a newer Karas"), (0, "format must be")])
def test_a_record_of_no_known_format_is_refused(version, words):
    with pytest.raises(Invalid, match=words):
        read_record(record_of(DEAL) | {"format": version})


@pytest.mark.slow
def test_the_summary_of_an_endless_game_stays_small_and_ends_where_the_game_does():
    summary = summarise(ENDLESS)
    assert 5_000 <= len(summary.counts[0]) <= 10_002
    assert [counts[0] for counts in summary.counts] == [35, 35, 35]
    assert [seat for seat in range(3) if summary.held(seat)] == [0, 2]
    assert len(summary.wars) <= summary.war_count <= summary.outcome.battles
