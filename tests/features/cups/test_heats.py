"""A cup from its draw to its champion."""

import json
import re

import pytest
from sqlalchemy import update

from bot.rules.record import read_record
from bot.store import schema
from bot.ui.controls import Action, Control
from tests.features.cups.crowd import (
    bold_names,
    called_up,
    crowned,
    guests,
    live,
    next_match,
    played_out,
    signed_up,
    started,
    stored,
    titles,
)
from tests.harness.reading import fields
from tests.harness.sim import forged, labels, pinged, private, said, text_of
from tests.harness.stacking import secret_where
from tests.harness.world import contents

STAND = "Where do I stand?"


async def skip(sim):
    await sim.press(sim.ann, "Skip to end")
    await next_match(sim)


async def predict(sim, member, seat):
    await member.select(private(await member.click(sim.table(), label="Predict")), [str(seat)])


async def test_a_cup_of_45_takes_one_command_and_one_press_and_keeps_the_last_heat_informed(sim):
    people = guests(sim, 45)
    bracket = await signed_up(sim, people)
    promised = int(re.search(r"about (\d+) min", sim.text)[1])
    await sim.press(sim.ann, "Start")
    began, last_heat = sim.clock.now(), bold_names(sim.text.splitlines()[-1])
    waiting = next(member for member in people if member.name == last_heat[0])
    told = said(await waiting.click(bracket, label=STAND))
    assert bold_names(told) == last_heat[1:]

    called = []
    while await next_match(sim) or live(sim):
        if "Play-off" not in sim.title:
            called.append(called_up(sim.table(), people))
        if sim.title.startswith("Heat 7"):
            minutes = int(re.match(r"You play in heat 7 of 7, in about (\d+) min", told)[1])
            assert sim.clock.now() - began == pytest.approx(60 * minutes, abs=60)
    assert sim.clock.now() - began == pytest.approx(60 * promised, abs=60)

    *heats, final = called
    assert sorted(member.name for heat in heats for member in heat) == [member.name for member in people]
    assert pinged(sim) == [sorted(member.id for member in match) for match in called]
    won = [bold_names(m.content)[0] for m in sim.channel.history() if "goes to the final" in m.content]
    assert sorted(won) == [member.name for member in final]
    assert bold_names(re.search("Finalists: .*", sim.text)[0]) == won
    assert [title for title in titles(sim) if title.startswith("War cup")] == ["War cup · Champion"]


async def test_the_first_frame_stays_for_fifteen_seconds_whoever_flips_and_no_later_one_waits(sim):
    people = guests(sim, 4)
    await started(sim, people)
    began = sim.clock.now()
    for member in called_up(sim.table(), people):
        await sim.press(member, "Flip")
    await sim.until(lambda: "Round 1" in sim.title)
    assert sim.clock.now() - began == pytest.approx(15, abs=0.5)
    await sim.until(lambda: not live(sim) or "To flip" in sim.text)
    assert "Match over" in sim.title


async def test_the_bracket_is_kept_up_to_date_and_posted_anew_before_the_final_and_at_the_end(sim):
    def brackets():
        return [m for m in sim.channel.history() if m.embeds and m.embeds[0].title.startswith("War cup")]

    await started(sim, guests(sim, 4))
    (first,) = brackets()
    await skip(sim)
    await sim.until(lambda: sim.title.startswith("Heat 2"))
    (second,) = brackets()
    winner = re.search(r"✅ Heat 1: \*\*(\w+)\*\*\n▶️ Heat 2", text_of(second))[1]
    assert second.id == first.id
    assert second.attachments[0].description.startswith(f"War cup · 4 players. Heat 1: {winner}. Heat 2: 2 players.")

    await sim.until(lambda: sim.title == "War cup · Final")
    assert brackets() == [sim.table()]
    await crowned(sim)
    assert brackets() == [sim.table()]


async def test_a_heat_has_a_seal_and_a_record_but_no_rematch_and_no_seat_for_a_stranger(sim):
    await started(sim, guests(sim, 4))
    (heat,) = await sim.open_matches()
    seal = sim.table().embeds[0].footer.text.split()[1]
    assert "nobody can enter" in said(await sim.slash(sim.bob, "join"))
    assert "already dealt" in said(await forged(sim, sim.bob, Control(Action.JOIN, heat.id).id))

    await sim.press(sim.ann, "Skip to end")
    assert labels(sim.table()) == [STAND, "Record"]
    assert "an organiser's decision" in sim.text
    file = private(await sim.bob.click(sim.table(), label="Record")).attachments[0]
    assert read_record(json.loads(await file.read())).seal.startswith(seal)
    await played_out(sim)
    assert "no rematch" in said(await forged(sim, sim.bob, Control(Action.REMATCH, heat.id).id))


async def test_players_can_neither_skip_their_heat_nor_stop_the_cup(sim):
    people = guests(sim, 4)
    await started(sim, people)
    for player in called_up(sim.table(), people):
        assert said(await sim.press(player, "Skip to end")).startswith("Only the host")
        assert said(await sim.slash(player, "stop")).startswith("Only the host")
    assert live(sim)


async def test_stop_plays_out_the_cup_in_seconds_with_a_record_for_each_match_and_no_ping(sim):
    await started(sim, [sim.ann, *guests(sim, 8)])
    began = sim.clock.now()
    assert said(await sim.slash(sim.ann, "stop")) == "Skipping to the end."
    await crowned(sim)
    assert sim.clock.now() - began < 5
    recaps = [m.embeds[0].title.split(" · ")[0] for m in sim.channel.history() if "Record" in labels(m)]
    assert [title for title in recaps if title != "Play-off"] == ["Heat 1", "Heat 2", "Heat 3", "Final"]
    assert len(pinged(sim)) == 1


async def test_an_organiser_who_plays_in_a_tactics_cup_cannot_skip_any_of_it_alone(sim):
    people = [sim.ann, *(sim.member(f"Mod{number}", manage_messages=True) for number in range(3))]
    await started(sim, people, preset="tactics")
    playing = called_up(sim.table(), people)
    for organiser in people:
        assert "You play in this Tactics cup" in said(await sim.slash(organiser, "stop"))
        if organiser not in playing:
            assert "You play in this Tactics cup" in said(await sim.press(organiser, "Skip to end"))
    await sim.press(playing[0], "Skip to end")
    assert "Votes to skip to the end: 1 of 2" in sim.text
    await sim.slash(sim.member("Referee", manage_messages=True), "stop")
    await crowned(sim)


async def test_a_playing_host_calls_a_vote_on_their_own_heat_and_only_then_may_the_others_join_it(sim):
    people = [sim.ann, *guests(sim, 3)]
    await started(sim, people, preset="tactics")
    await sim.until(lambda: sim.ann in called_up(sim.table(), people))
    (opponent,) = (member for member in called_up(sim.table(), people) if member is not sim.ann)
    assert said(await sim.press(opponent, "Skip to end")).startswith("Only the host")
    await sim.press(sim.ann, "Skip to end")
    assert said(await sim.press(sim.bob, "Skip to end")).startswith("Only the host")
    await sim.press(opponent, "Skip to end")
    assert "the players voted" in sim.text
    await next_match(sim)
    assert live(sim)


async def test_a_tactics_cup_takes_choices_and_plays_on_for_the_absent(sim):
    people = guests(sim, 4)
    await started(sim, people, preset="tactics")
    players, began = called_up(sim.table(), people), sim.clock.now()
    for member in players:
        await sim.press(member, "High")
    await sim.until(lambda: "Round 1 of 15" in sim.title)
    assert sim.clock.now() - began == pytest.approx(15, abs=0.5)
    await sim.until(lambda: sim.title.startswith("Final · Round 1 of 15"))
    await crowned(sim)
    # Two never chose, and the two who did both walked away.
    results = (await contents(sim.database))["results"]
    assert {(row["member_id"], row["rating"]) for row in results} == {(member.id, None) for member in people}


async def test_a_draw_goes_at_once_to_a_short_play_off_that_pings_nobody_and_counts_nowhere(sim):
    people = guests(sim, 9)
    sim.secret = secret_where(lambda stories: len(stories[-1].game.outcome.winners) == 2, seats=3, cards=30, limit=15)
    await started(sim, people)
    sim.secret, players = None, called_up(sim.table(), people)
    await sim.press(sim.ann, "Skip to end")
    drew = bold_names(sim.table().content)
    assert sim.table().content.endswith("go to a play-off.")
    (third,) = (member for member in players if member.name not in drew)
    assert said(await third.click(sim.table(), label=STAND)).startswith("You are out.")

    await next_match(sim)
    assert bold_names(sim.table().content) == drew
    await predict(sim, sim.bob, 0)
    await sim.wait(3)
    assert sim.title.startswith("Play-off · Round 1 of 5")
    await sim.until(lambda: "goes to the final" in sim.text)
    assert bold_names(sim.table().content)[0] in drew
    assert "Play-offs do not count." in sim.text
    saved = await contents(sim.database)
    assert sorted(row["verdict"] for row in saved["results"]) == ["draw", "draw", "loss"]
    assert {(row["matches"], row["picks"]) for row in saved["standings"]} == {(1, 0)}
    assert len(pinged(sim)) == 1


async def test_the_button_tells_each_member_where_they_stand(sim):
    async def told(member):
        message = next(m for m in reversed(sim.channel.history()) if STAND in labels(m))
        return said(await member.click(message, label=STAND))

    people = guests(sim, 4)
    await started(sim, people)
    first = called_up(sim.table(), people)
    assert await told(first[0]) == f"You are playing now.\nOpponents: **{first[1].name}**"
    assert (await told(sim.bob)).startswith("You are not in this cup.\nYou can still Predict")

    await sim.until(lambda: "goes to the final" in sim.text)
    winner, loser = sorted(first, key=lambda member: member.name not in sim.table().content)
    assert (await told(winner)).startswith("You play in the final, in about 1 min.")
    assert (await told(loser)).startswith(f"You are out: **{winner.name}** wins heat 1.")
    assert (await told(next(member for member in people if member not in first))).startswith("You play in a few")

    await played_out(sim)
    champion = bold_names(sim.table().content)[0]
    answers = sorted([await told(member) for member in people])
    assert (answers[-1], answers[0]) == (f"You finish in the final: **{champion}** wins the cup.", "The cup is yours!")


async def test_the_last_message_names_the_best_forecaster_and_the_biggest_pot_and_the_boards_follow(sim):
    people = guests(sim, 4)
    await started(sim, people)
    while live(sim):
        await predict(sim, sim.bob, 0)
        await predict(sim, sim.cat, 1)
        await skip(sim)
    last, texts = sim.text, "\n".join(map(text_of, sim.channel.history()))
    champion, runner_up = sorted(bold_names(re.search("Finalists: .*", last)[0]), key=last.index)

    board = text_of((await sim.slash(sim.bob, "leaderboard", board="predictions")).response)
    assert "Best at predicting: {}, {}\n".format(*re.search(r"🥇 (\S+) · (.+)", board).groups()) in last
    assert f"takes {max(map(int, re.findall(r'Biggest pot: .+ takes ([0-9]+)', texts)))} cards" in last
    board = text_of((await sim.slash(sim.bob, "leaderboard", board="cups")).response)
    assert f"🥇 **{champion}** · 1 title\n🥈 **{runner_up}** · 1 final\n" in board
    member = next(member for member in people if member.name == champion)
    assert fields(await sim.details(member))["Cups"] == "1 title · 1 final"


async def test_bots_fill_a_practice_cup_keep_their_names_and_nobody_gets_a_title(sim):
    await sim.press(sim.ann, "Start", await signed_up(sim, [sim.ann, sim.bob, sim.cat]))
    drawn = [bold_names(line) for line in sim.table().embeds[0].description.splitlines()]
    assert len({name for heat in drawn for name in heat}) == 9

    await crowned(sim)
    assert sim.title == "Practice cup · Champion"
    won = [bold_names(m.content)[0] for m in sim.channel.history() if "goes to the final" in m.content]
    assert all(name in heat for name, heat in zip(won, drawn, strict=True))
    assert bold_names(re.search("Finalists: .*", sim.text)[0]) == won
    assert "opens a new cup" in text_of((await sim.slash(sim.bob, "leaderboard", board="cups")).response)


async def test_watch_lists_cups_before_matches_and_turns_pages(sim):
    await started(sim, guests(sim, 5))
    for number, host in enumerate(guests(sim, 8)):
        await host.slash(sim.guild.create_text_channel(f"side{number}"), "war start")
    answer = private(await sim.bob.slash(sim.channel, "war watch"))
    first = text_of(answer)
    assert first.startswith("1 cup is on. 8 lobbies are open.")
    assert (
        f"[War cup · Heat 1 of 2](https://discord.com/channels/{sim.guild.id}/{sim.channel.id}/{sim.table().id})"
        in first
    )
    second = text_of((await sim.bob.click(answer, label="Next")).response)
    assert (first.count("free seats"), second.count("free seats")) == (7, 1)
    assert second.endswith("Page 2 of 2")
    assert (await stored(sim)).live


async def test_a_cup_goes_on_after_a_restart_at_every_message_and_pings_each_match_once(sim):
    await started(sim, guests(sim, 4))
    while "Champion" not in sim.title:
        await sim.restart()
        seen = sim.table().id, live(sim)
        await sim.until(lambda seen=seen: (sim.table().id, live(sim)) != seen)
    await sim.restart()
    await sim.wait(5)
    assert [title.split(" · ")[0] for title in titles(sim) if "Play-off" not in title] == [
        "Heat 1",
        "Heat 2",
        "Final",
        "War cup",
    ]
    assert len(pinged(sim)) == 3


async def test_a_heat_that_is_damaged_does_not_hold_the_cup_up(sim, no_logged_errors):
    no_logged_errors.append("is set aside")
    people = guests(sim, 4)
    await started(sim, people)
    players = called_up(sim.table(), people)
    async with sim.database.write() as connection:
        await connection.execute(update(schema.matches).values(deal="{"))
    await sim.restart()
    await next_match(sim)
    assert sorted(bold_names(sim.table().content)) == [member.name for member in players]
    await played_out(sim)


async def test_a_forgotten_entrant_leaves_the_bracket_and_the_cup_goes_on(sim):
    people = guests(sim, 4)
    await started(sim, people)
    first = called_up(sim.table(), people)
    assert "You have a seat in an open match" in said(await sim.slash(first[0], "forget"))
    waiting = next(member for member in people if member not in first)
    await sim.forget(waiting)
    await sim.wait(30)
    everything = "".join(map(text_of, sim.channel.history()))
    assert waiting.name not in everything
    on_bracket = re.search(r"\*\*Player [34]\*\*", everything)[0]
    await sim.until(lambda: sim.title.startswith("Heat 2"))
    assert len(called_up(sim.table(), people)) == 1
    assert re.findall(r"\*\*Player \d\*\*", sim.table().content) == [on_bracket]
    await crowned(sim)
