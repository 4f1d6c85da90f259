"""Resigning, erasure, and the list of duels that have ended."""

import re

import pytest

from bot.service import clean_up
from bot.settings import Shards
from tests.features.duels.visits import (
    DAY,
    HOUR,
    accepted,
    cards,
    choose,
    mentions,
    pings_during,
    play_rounds,
    replayed,
    visit,
)
from tests.harness.sim import button_id, controls, forged, labels, private, said, text_of
from tests.harness.world import contents


async def resign(sim, member):
    position = await visit(sim, member)
    for _ in range(2):
        await sim.press(member, "Resign", position)
    return position


async def test_resigning_takes_eight_rounds_and_a_confirmation_and_is_a_rated_loss(sim, tmp_path, capsys):
    await accepted(sim)
    await play_rounds(sim, 7)
    assert "Resign" not in labels(await visit(sim, sim.ann))
    await play_rounds(sim, 1)
    await sim.idle(HOUR)
    position = await visit(sim, sim.ann)
    await sim.press(sim.ann, "Resign", position)
    assert ("a win for **Bob**" in position.content, labels(sim.table())) == (True, ["Your move"])
    await sim.press(sim.ann, "Play on", position)
    assert cards(position)

    assert await pings_during(sim, resign(sim, sim.ann)) == [[sim.bob.id]]
    assert all(text in sim.text for text in ("**Bob** wins", "**Ann** resigned in round 9", "(+105) · **Ann**"))
    result = await replayed(sim, tmp_path, capsys)
    assert (result["end"], result["winners"], result["rounds"]) == ("forfeit", [1], 8)
    await sim.restart()
    assert "**Ann** resigned" in said(await sim.press(sim.cat, "Last round"))
    assert private(await sim.press(sim.ann, "Review")).content.splitlines()[-1].startswith("**Ann**")


@pytest.mark.parametrize("action", ["duel_ask_resign", "duel_resign"])
async def test_nobody_resigns_early_or_for_someone_else(sim, action):
    await accepted(sim)
    await play_rounds(sim, 7)
    button = button_id(sim.table(), "Your move").replace("duel_visit", action)
    assert "once 8 rounds have been played" in said(await forged(sim, sim.ann, button))
    await play_rounds(sim, 1)
    assert "watching" in said(await forged(sim, sim.cat, button))
    assert labels(sim.table()) == ["Your move"]


async def test_the_second_to_resign_only_sees_that_they_have_won(sim):
    await accepted(sim)
    await play_rounds(sim, 8)
    question = await visit(sim, sim.bob)
    await sim.press(sim.bob, "Resign", question)
    await resign(sim, sim.ann)
    await sim.press(sim.bob, "Resign", question)
    assert ("**Bob** wins" in question.content, len((await contents(sim.database))["results"])) == (True, 2)


@pytest.mark.parametrize("rounds", [0, 7])
async def test_an_erasure_before_eight_rounds_leaves_no_result_and_uses_up_no_cap(sim, rounds):
    await accepted(sim)
    await play_rounds(sim, rounds)
    await sim.forget(sim.bob)
    stored = await contents(sim.database)
    assert (stored["results"], stored["standings"], {seat["day"] for seat in stored["seats"]}) == ([], [], {None})
    assert ("No result: a player erased" in sim.text, "Bob" in sim.text) == (True, False)
    assert "**Player 2** · No result" in said(await sim.slash(sim.ann, "duels"))


@pytest.mark.slow
async def test_friends_who_give_up_to_each_other_meet_the_weekly_cap_either_way(sim):
    rated = []
    for gives_up in (resign, lambda sim, member: sim.forget(member)) * 2:
        await accepted(sim)
        await play_rounds(sim, 8)
        await gives_up(sim, sim.bob)
        rated.append(("**Ann** wins" in sim.text, "Rating: " in sim.text))
    assert rated == [(True, True)] * 3 + [(True, False)]


async def test_the_latest_to_end_are_listed_with_their_score_and_date(sim, monkeypatch):
    monkeypatch.setattr("bot.features.duels.service.LISTED_ENDED", 2)
    await accepted(sim, days=4)
    await play_rounds(sim, 1)
    await choose(sim, sim.bob)
    for rival, days in ((sim.cat, 2), (sim.mod, 1)):
        await accepted(sim, sim.ann, rival, days=days)
    for _ in range(4):
        await sim.idle(DAY)
    ended_at = sim.clock.now()
    await sim.idle(DAY + HOUR)
    await clean_up.sweep(sim.env.bot.services, Shards(), {sim.guild.id})
    listing = private(await sim.slash(sim.ann, "duels"))
    assert [(option.label, option.description) for option in controls(listing)[0].options] == [
        ("Bob", "Defeat on time · 11–9 · 1 day ago"),
        ("Cat", "No result · 3 days ago"),
    ]
    date = re.search(r"\*\*Bob\*\* · Defeat on time · 11–9 · <t:(\d+):D>", text_of(listing))
    assert int(date[1]) == pytest.approx(ended_at, abs=5)

    await sim.idle(7 * DAY)
    await clean_up.sweep(sim.env.bot.services, Shards(), {sim.guild.id})
    assert "no slow duel" in said(await sim.slash(sim.ann, "duels"))
    assert [row["status"] for row in (await contents(sim.database))["matches"]] == ["finished"]


async def test_a_duel_that_an_earlier_release_forfeited_before_its_first_round_has_a_review(sim, monkeypatch):
    monkeypatch.setattr("bot.features.duels.model.duel.ROUNDS_TO_FORFEIT", 0)
    await accepted(sim)
    await sim.forget(sim.bob)
    review = private(await sim.press(sim.ann, "Review"))
    assert (review.content.startswith("**Ann** wins"), "50% → 100%" in text_of(review)) == (True, True)
    await sim.press(sim.ann, "Other side", review)
    assert review.content.startswith("**Player 2** loses")


async def test_a_resignation_pings_an_opponent_who_has_just_chosen_and_left(sim):
    await accepted(sim)
    await play_rounds(sim, 8)
    assert "I will ping you" in (await choose(sim, sim.ann)).content
    await sim.wait(30)
    assert await pings_during(sim, resign(sim, sim.bob)) == [[sim.ann.id]]


async def test_the_last_card_pings_an_opponent_who_has_just_chosen_and_left(sim):
    await accepted(sim)
    await play_rounds(sim, 15)
    assert ("Rematch" in labels(sim.table()), mentions(sim)) == (True, [[sim.ann.id]])


async def test_the_log_does_not_call_a_duel_with_no_result_undealt(sim, caplog):
    caplog.set_level("INFO", "bot.live.runtime")
    await accepted(sim)
    await sim.idle(2 * DAY + HOUR)
    assert ("was cancelled with no result (unplayed)" in caplog.text, "before its deal" in caplog.text) == (True, False)


async def test_a_challenge_from_a_private_question_is_no_reply_and_the_question_goes(sim):
    await accepted(sim)
    await play_rounds(sim, 8)
    await resign(sim, sim.bob)
    question = private(await sim.press(sim.cat, "Rematch"))
    await sim.press(sim.cat, "Post a challenge", question)
    assert (question.content, labels(question)) == ("Your challenge is sent.", [])
    assert ("**Cat** challenges anyone" in sim.text, sim.table().interaction_metadata) == (True, None)
