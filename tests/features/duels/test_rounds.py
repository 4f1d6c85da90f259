"""The rounds of a slow duel: what each member sees, who is pinged, and how it ends."""

import json
import re

import pytest

from bot.cli import main
from tests.features.duels.visits import (
    DAY,
    HOUR,
    accepted,
    cards,
    choose,
    pings_during,
    play_rounds,
    public,
    replayed,
    visit,
)
from tests.harness.databases import FIXTURES
from tests.harness.sim import controls, forged, labels, pinged, private, said, seconds_left, text_of


async def test_a_whole_duel_is_rated_and_verifies_and_its_rematch_is_slow_too(sim, tmp_path, capsys):
    await accepted(sim, days=4)
    await play_rounds(sim, 15)
    assert ("**Ann** wins" in sim.text, "(+105) · **Bob**" in sim.text, len(public(sim))) == (True, True, 1)
    assert (await replayed(sim, tmp_path, capsys))["rounds"] == 15
    assert "`Joker`" in said(await sim.press(sim.ann, "Last round"))
    recap = sim.table()
    await sim.press(sim.bob, "Rematch")
    assert ("**Bob** challenges you" in sim.text, "4 days" in sim.text) == (True, True)
    assert cards(private(await sim.press(sim.ann, "Rematch", recap)))


async def test_a_choice_is_marked_and_can_be_changed_until_the_second_reveals_both(sim):
    position = await accepted(sim)
    assert labels(position)[:3] == ["6", "7", "Q"]
    await sim.press(sim.bob, "6", position)
    await sim.press(sim.bob, "Q", position)
    assert [(card.label, card.disabled) for card in cards(position)] == [("6", False), ("7", False), ("✅ Q", True)]
    assert (f"<@{sim.ann.id}>:" in sim.text, str(sim.bob.id) in sim.text) == (True, False)
    watching = await visit(sim, sim.cat)
    assert (labels(watching), "Your card" in text_of(watching), len(watching.attachments)) == (["Refresh"], False, 1)

    second = await visit(sim, sim.ann)
    await sim.press(sim.ann, "Joker", second)
    assert ("`Q" in second.content, "Round 2: choose" in text_of(second), len(cards(second))) == (True, True, 3)
    # Bob's screen is a round behind, so his press only brings it up to date.
    await sim.press(sim.bob, "7", position)
    warning, _, news = position.content.partition("\n")
    assert (news, [card.disabled for card in cards(position)]) == (second.content, [False] * 3)
    assert "your press did not count" in warning


async def test_a_war_is_told_step_by_step_and_equal_ranks_share_a_button(sim):
    await accepted(sim)
    told, shared = [], False
    while "Your move" in labels(sim.table()):
        one, other = await visit(sim, sim.ann), await visit(sim, sim.bob)
        told.append(one.content)
        own, theirs = ([card.label for card in cards(each)] for each in (one, other))
        assert len(set(own)) == len(own)
        shared |= len(own) == 2 or len(theirs) == 2
        tie = next((label for label in own if label in theirs), None)
        for member, position, offered in ((sim.ann, one, own), (sim.bob, other, theirs)):
            if offered:
                await sim.press(member, tie or offered[0], position)
    assert shared
    assert any("are at war!\n" in content and "wins the war" in content for content in told)


async def test_the_awaited_get_one_ping_a_round_in_a_message_that_replaces_the_old_one(sim):
    await sim.slash(sim.ann, "duel", opponent=sim.bob)
    await sim.idle(HOUR)
    challenge = sim.table()
    assert await pings_during(sim, sim.press(sim.bob, "Accept")) == [[sim.ann.id]]
    assert [message.id > challenge.id for message in public(sim)] == [True]
    # Bob was there, but leaves without choosing.
    assert await pings_during(sim, sim.idle(110)) == []
    assert await pings_during(sim, sim.idle(20)) == [[sim.bob.id]]
    await sim.restart()
    pinging = sim.table()
    await sim.idle(2 * HOUR)
    assert await pings_during(sim, choose(sim, sim.bob)) == []
    assert sim.table().id == pinging.id
    await sim.idle(HOUR)
    assert await pings_during(sim, choose(sim, sim.ann)) == [[sim.bob.id]]
    assert [message.id > pinging.id for message in public(sim)] == [True]
    await choose(sim, sim.ann)
    assert await pings_during(sim, sim.idle(HOUR)) == []


async def test_two_who_are_both_there_play_through_with_no_ping(sim):
    await accepted(sim)
    for _ in range(3):
        await sim.idle(90)
        await play_rounds(sim, 1)
    assert pinged(sim) == [[sim.bob.id]]


async def test_one_reminder_comes_with_a_quarter_left_and_choosing_moves_no_deadline(sim):
    await accepted(sim, days=4)
    await sim.idle(DAY)
    await choose(sim, sim.ann)
    assert seconds_left(sim) == pytest.approx(3 * DAY, abs=10)
    assert await pings_during(sim, sim.idle(2 * DAY - 60)) == []
    assert await pings_during(sim, sim.idle(60)) == [[sim.bob.id]]
    await sim.restart()
    assert await pings_during(sim, sim.idle(DAY - HOUR)) == []


async def test_a_member_can_switch_their_pings_off_and_on(sim):
    listing = private(await sim.slash(sim.bob, "duels"))
    await sim.press(sim.bob, "Switch my pings off", listing)
    await accepted(sim)
    await sim.idle(HOUR)
    assert pinged(sim) == [[sim.ann.id]]
    await sim.press(sim.bob, "Switch my pings on", listing)
    assert await pings_during(sim, sim.idle(1.5 * DAY)) == [[sim.ann.id, sim.bob.id]]


async def test_whoever_lets_the_time_pass_loses_even_when_ahead_in_round_two(sim, tmp_path, capsys):
    await accepted(sim)
    await play_rounds(sim, 1)
    await choose(sim, sim.bob)
    assert await pings_during(sim, sim.idle(2 * DAY)) == [[sim.bob.id]]
    assert all(text in sim.text for text in ("**Bob** wins", "round 2: **Ann** did not choose", "(+105) · **Ann**"))
    result = await replayed(sim, tmp_path, capsys)
    assert (result["end"], result["winners"], result["takers"]) == ("time", [1], [0])
    assert "🥇 **Bob**" in text_of((await sim.slash(sim.cat, "leaderboard")).response)


@pytest.mark.parametrize("chooses", [True, False])
async def test_there_is_no_result_if_one_never_chose(sim, chooses):
    position = await accepted(sim)
    if chooses:
        await choose(sim, sim.bob, position)
    await sim.idle(2 * DAY)
    assert ("No result: **Ann** did not choose" if chooses else "No result: neither player chose") in sim.text
    assert "**Bob**" not in text_of((await sim.slash(sim.cat, "leaderboard")).response)
    await sim.press(sim.bob, "My duels", position)
    assert "**Ann** · No result" in text_of(position)


@pytest.mark.parametrize(("rounds", "rating"), [(7, "Not rated: it ended before halfway"), (8, "Rating: ")])
async def test_if_both_let_it_pass_the_cards_decide(sim, rounds, rating, tmp_path, capsys):
    await accepted(sim)
    await play_rounds(sim, rounds)
    await sim.idle(2 * DAY)
    assert ("Neither player chose a card in time" in sim.text, rating in sim.text) == (True, True)
    assert (await replayed(sim, tmp_path, capsys))["end"] == "abandoned"


async def test_downtime_is_given_back_wherever_in_the_round_it_falls(sim):
    await accepted(sim)
    await play_rounds(sim, 1)
    await sim.idle(HOUR)
    await sim.restart(after=5 * HOUR)
    await choose(sim, sim.ann)
    await sim.idle(41 * HOUR)
    assert seconds_left(sim) == pytest.approx(6 * HOUR, abs=120)
    await sim.restart(after=3 * DAY)
    await sim.wait(70)
    assert seconds_left(sim) == pytest.approx(6 * HOUR, abs=240)
    await sim.idle(6 * HOUR + 60)
    assert "Time ran out in round" in sim.text


async def test_the_list_puts_those_awaiting_first_and_opens_one_whose_channel_is_gone(sim):
    doomed = sim.guild.create_text_channel("doomed")
    await choose(sim, sim.ann, await accepted(sim, sim.cat, sim.ann, days=1))
    await sim.slash(sim.bob, "duel", doomed, opponent=sim.ann)
    await sim.press(sim.ann, "Accept", sim.table(doomed))
    sim.env.backend.delete_channel(doomed.id)
    await sim.idle(HOUR)
    listing = private(await sim.slash(sim.ann, "duels"))
    options = controls(listing)[0].options
    assert [option.label for option in options] == ["Bob", "Cat"]
    await sim.answered(await sim.ann.select(listing, [options[0].value]))
    await choose(sim, sim.ann, listing)
    assert "Your card" in text_of(listing)


async def test_forget_says_that_duels_are_lost_and_leaves_no_name_on_their_recaps(sim):
    await sim.slash(sim.cat, "duel", opponent=sim.bob)
    await sim.slash(sim.bob, "duel")
    await accepted(sim)
    await play_rounds(sim, 8)
    question = private(await sim.slash(sim.bob, "forget"))
    assert "1 slow duel will end. If it is past halfway, your opponent wins" in question.content
    await sim.press(sim.bob, "Erase my data", question)
    assert ("**Ann** wins" in sim.text, "(+105)" in sim.text) == (True, True)
    assert not [message for message in public(sim) if "Bob" in text_of(message) or "Accept" in labels(message)]


async def test_the_weekly_cap_is_decided_at_accept_and_the_challenge_warns_of_it(sim):
    await sim.idle(4 * DAY)  # To a Monday.
    for _ in range(4):
        await sim.slash(sim.ann, "duel", opponent=sim.bob, days=1)
        warned = "3 rated matches a week" in sim.text
        await sim.press(sim.bob, "Accept")
        await play_rounds(sim, 1)
        await choose(sim, sim.ann)
        await sim.idle(DAY)
        await sim.wait(20)
        assert warned == ("Rating: " not in sim.text)
    assert warned


async def test_a_tables_buttons_and_commands_cannot_end_a_duel(sim):
    await accepted(sim)
    duel_id = controls(sim.table())[0].custom_id.split(":")[2]
    assert "No table" in said(await sim.slash(sim.mod, "stop"))
    for action in ("skip", "finish", "predict"):
        assert "cannot find" in said(await forged(sim, sim.ann, f"karas:{action}:{duel_id}"))
    assert labels(sim.table()) == ["Your move"]


@pytest.mark.parametrize(
    ("claim", "why"),
    [
        ({"rounds": 2}, "gives rounds as 2"),
        ({"winners": [0, 1]}, "gives winners"),
        ({"winners": []}, "won by seat 0 or seat 1"),
        ({"end": "abandoned"}, "gives winners"),
        ({"end": "limit"}, "round 2 has no choices"),
    ],
)
def test_a_record_that_ended_on_time_verifies_only_as_it_was_written(claim, why, tmp_path, capsys):
    fixture = FIXTURES / "record-on-time.json"
    assert main(["replay", str(fixture)]) == 0
    assert "seat 1 wins, as the other let the time pass" in capsys.readouterr().out
    data = json.loads(fixture.read_text())
    (file := tmp_path / "record.json").write_text(json.dumps(data | {"result": data["result"] | claim}))
    assert main(["replay", str(file)]) == 1
    assert why in capsys.readouterr().err


async def test_after_choosing_it_says_who_is_awaited_and_whether_a_ping_will_come(sim):
    position = await choose(sim, sim.bob, await accepted(sim))
    assert re.fullmatch(r"Waiting for \*\*Ann\*\*.*\nI will ping you when it is your move.", position.content)
    assert "choose" not in text_of(position).lower()
    await sim.press(sim.bob, "Switch my pings off", private(await sim.slash(sim.bob, "duels")))
    await sim.press(sim.bob, "Refresh", position)
    assert ("Your pings are off" in position.content, "will ping" in position.content) == (True, False)
    assert "Waiting" not in text_of(await choose(sim, sim.ann))


async def test_a_card_pressed_after_the_end_is_told_that_it_did_not_count(sim):
    position = await accepted(sim)
    await sim.idle(2 * DAY)
    await choose(sim, sim.bob, position)
    assert ("did not count" in position.content, "No result" in position.content) == (True, True)


async def new_thread(sim):
    await sim.slash(sim.cat, "start")
    await sim.press(sim.mod, "Open another table", private(await sim.slash(sim.mod, "start", opponent=sim.cat)))
    return sim.channel.threads[0]


async def test_its_messages_in_a_thread_name_the_command_that_works_elsewhere(sim):
    thread = await new_thread(sim)
    await sim.slash(sim.ann, "duel", thread, opponent=sim.bob)
    assert "`/war duels`" in text_of(sim.table(thread))
    await sim.press(sim.bob, "Accept", sim.table(thread))
    assert ("`/war duels`" in text_of(sim.table(thread)), labels(sim.table(thread))) == (True, ["Your move"])
    assert "**Ann** · Round 1" in said(await sim.slash(sim.bob, "duels"))
