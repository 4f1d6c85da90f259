"""Tactics at the table: one tap a round."""

import json
import re

import pytest

from bot.rules.cards import RANK_NAMES
from bot.rules.game import play_out
from bot.rules.record import read_record
from bot.store.database import Unavailable
from tests.harness.sim import button_id, forged, labels, private, said, seconds_left
from tests.harness.tactics import duel, match_of, open_ranks, past_any_war, rounds, select


async def record_of(sim):
    return read_record(json.loads(await private(await sim.press(sim.ann, "Record")).attachments[0].read()))


@pytest.mark.parametrize(("label", "place"), [("Low", 0), ("Middle", 1), ("High", 2)])
async def test_a_button_plays_that_open_card_as_soon_as_everyone_has_chosen(sim, label, place):
    await duel(sim)
    assert labels(sim.table()) == ["Low", "Middle", "High", "Predict", "Skip to end"]
    anns, bobs = await open_ranks(sim, 0), await open_ranks(sim, 1)
    listed = " ".join(f"`{RANK_NAMES[rank].replace('JK', 'Joker')}`" for rank in anns)
    assert f"⏳ {listed} **Ann**" in sim.text

    await sim.press(sim.ann, label)
    assert f"✅ {listed} **Ann**" in sim.text
    assert await rounds(sim) == 0
    await sim.press(sim.bob, "Low")
    assert (await match_of(sim)).story.choices == ((anns[place], bobs[0]),)
    assert "Round 1 of 15" in sim.title


async def test_a_choice_can_be_changed_and_nothing_on_screen_tells(sim):
    await duel(sim)
    highest = (await open_ranks(sim, 0))[-1]
    await sim.press(sim.ann, "Low")
    edited = sim.table().edited_at
    changed = await sim.press(sim.ann, "High")
    assert (sim.table().edited_at, changed.followups) == (edited, [])
    await sim.press(sim.bob, "Low")
    assert (await match_of(sim)).story.choices[0][0] == highest


@pytest.mark.parametrize(("pace", "seconds"), [("auto", 15), ("live", 15), ("manual", 30)])
async def test_whoever_has_not_chosen_in_time_plays_by_lot(sim, pace, seconds):
    await duel(sim, pace=pace)
    assert seconds - 3 <= seconds_left(sim) <= seconds
    bobs = await open_ranks(sim, 1)
    await sim.press(sim.ann, "Low")
    await sim.wait(seconds - 3.5)
    assert await rounds(sim) == 0
    await sim.wait(4)
    assert (await match_of(sim)).story.choices[0][1] in bobs
    assert "Time ran out, so a lot chose the card for **Bob**." in sim.text


async def test_the_mark_of_being_away_is_explained_until_the_player_is_back_and_lots_are_not_cheered(sim):
    await duel(sim)
    await sim.slash(sim.bob, "leave")
    for _ in range(6):
        await sim.press(sim.ann, "Low")
        await past_any_war(sim)
        assert re.fullmatch(
            r"\*\*Round \d: choose.*\n.*Ann.*\n💤.*Bob.*\n💤 Away: cards are drawn by lot. Choose one to come back.",
            sim.table().embeds[0].description,
        )
    await sim.press(sim.bob, "Low")
    assert not re.search("💤|Time ran out", sim.text)


async def test_the_title_is_the_result_and_the_call_is_in_bold_and_in_the_picture(sim):
    await duel(sim)
    for player in (sim.ann, sim.bob):
        await sim.press(player, "Low")
    assert sim.title == "Round 1 of 15: result"
    assert sim.table().embeds[0].description.startswith("**Round 2: choose**")
    assert sim.table().attachments[0].description.startswith("Round 1 of 15: result · Round 2: choose.")


async def test_where_a_low_tie_shuts_out_a_higher_card_the_deal_says_so(sim):
    await duel(sim, sim.ann, sim.bob, sim.cat, ties="any")
    assert "Even a low tie shuts out a higher card" in sim.text


def notes(sim, member):
    return [message.content for message in sim.channel.history(viewer=member) if message.flags.ephemeral]


async def note_for(sim, seat, place):
    rank = RANK_NAMES[(await open_ranks(sim, seat))[place]].replace("JK", "Joker")
    return f"Round {await rounds(sim) + 1}: your card is `{rank}`."


async def test_one_private_note_follows_a_players_choices_and_goes_with_the_match(sim):
    await duel(sim)
    follow_ups = []
    for _ in range(3):
        for label, place in ("High", -1), ("Low", 0):
            follow_ups += (await sim.press(sim.ann, label)).followups
            assert notes(sim, sim.ann) == [await note_for(sim, 0, place)]
        await sim.press(sim.bob, "Low")
        await past_any_war(sim)
    assert (len(follow_ups), notes(sim, sim.bob), notes(sim, sim.cat)) == (1, [], [])
    await sim.slash(sim.mod, "stop")
    assert not notes(sim, sim.ann)


async def test_the_choice_that_ends_the_wait_leaves_an_earlier_rounds_note_alone(sim):
    await duel(sim)
    first = await note_for(sim, 0, 0)
    for member in sim.ann, sim.bob:
        await sim.press(member, "Low")
    await past_any_war(sim)
    for member in sim.bob, sim.ann:
        await sim.press(member, "High")
    assert notes(sim, sim.ann) == [first]


async def test_a_card_changed_just_before_the_reveal_corrects_its_note(sim):
    await duel(sim)
    changed = await note_for(sim, 0, -1)
    for member, label in (sim.ann, "Low"), (sim.bob, "Low"), (sim.ann, "High"):
        await member.click(sim.table(), label=label)
    assert (await rounds(sim), notes(sim, sim.ann)) == (0, [changed])


async def test_against_a_bot_the_reveal_is_note_enough(sim):
    await duel(sim, sim.ann)
    assert not (await sim.press(sim.ann, "High")).followups


async def test_a_note_is_sent_anew_under_a_table_that_has_moved_and_after_a_restart(sim):
    await duel(sim)
    await sim.press(sim.ann, "Low")
    await sim.slash(sim.cat, "table")
    assert private(await sim.press(sim.ann, "High")).id > sim.table().id
    assert notes(sim, sim.ann) == [await note_for(sim, 0, -1)]
    await sim.restart()
    assert said(await sim.press(sim.ann, "Low")) == await note_for(sim, 0, 0)


async def test_a_choice_stands_when_discord_refuses_its_note(sim):
    await duel(sim)
    sim.env.inject_error("POST", "/webhooks/*", status=400, code=40094)
    assert not (await sim.press(sim.ann, "High")).followups
    assert list((await match_of(sim)).attention.chosen) == [0]
    assert said(await sim.press(sim.ann, "Low")) == await note_for(sim, 0, 0)


async def ends_as_told(sim):
    before, left = await rounds(sim), seconds_left(sim)
    await sim.wait(left - 0.5)
    assert await rounds(sim) == before
    await sim.wait(2.5)
    assert await rounds(sim) == before + 1


async def test_the_countdown_costs_no_frame_and_a_choice_does_not_move_it(sim):
    await duel(sim)
    edited, ends = sim.table().edited_at, re.findall(r"<t:\d+:R>", sim.text)
    await sim.wait(6)
    assert sim.table().edited_at == edited
    await sim.press(sim.ann, "Low")
    assert re.findall(r"<t:\d+:R>", sim.text) == ends
    await ends_as_told(sim)


async def restart(sim):
    await sim.restart(after=40)


async def lose_the_shard(sim):
    sim.env.bot.services.uptime.note(1, 0, connected=False)
    await sim.wait(30)
    sim.env.bot.services.uptime.note(1, 0, connected=True)


async def delete_the_table(sim):
    await sim.mod.delete(sim.table())
    await sim.wait(6)


@pytest.mark.parametrize("trouble", [restart, lose_the_shard, delete_the_table])
async def test_the_countdown_starts_again_with_the_rounds_time(sim, trouble):
    await duel(sim)
    await sim.wait(8)
    await trouble(sim)
    await sim.wait(2)
    assert seconds_left(sim) > 10
    await ends_as_told(sim)


async def test_a_restart_keeps_a_choice_and_gives_the_round_its_time_again(sim):
    await duel(sim)
    highest = (await open_ranks(sim, 0))[-1]
    await sim.press(sim.ann, "High")
    await sim.wait(10)
    await sim.restart()
    await sim.wait(13)
    assert await rounds(sim) == 0
    await sim.wait(3)
    assert (await match_of(sim)).story.choices[0][0] == highest


async def test_a_late_press_never_lands_on_the_next_round(sim):
    await duel(sim)
    stale = button_id(sim.table(), "High")
    for player in (sim.ann, sim.bob):
        await sim.press(player, "Low")
    await past_any_war(sim)
    assert "Too late" in said(await forged(sim, sim.ann, stale))
    assert not (await match_of(sim)).attention.chosen
    assert "watching this match" in said(await sim.press(sim.cat, "Low"))


@pytest.mark.slow
@pytest.mark.parametrize("detail", ["", ":1", ":x:low", ":1:top", ":1:low:low"])
async def test_a_malformed_choice_is_refused(sim, detail):
    await duel(sim)
    assert "is out of date" in said(await forged(sim, sim.ann, f"karas:choose:{(await match_of(sim)).id}{detail}"))


async def test_with_two_cards_middle_is_the_lower_and_with_one_nobody_is_asked(sim):
    await duel(sim, cards=6, face_down=0)
    await sim.press(sim.ann, "High")
    await sim.press(sim.bob, "Low")
    lower, _ = await open_ranks(sim, 1)
    await sim.press(sim.ann, "High")
    await sim.press(sim.bob, "Middle")
    assert (await match_of(sim)).story.choices[1][1] == lower
    assert len(await open_ranks(sim, 1)) == 1
    assert not re.search(r"⏳.*Bob", sim.text)
    await sim.press(sim.ann, "High")
    assert "Round 3" in sim.title


async def test_a_match_that_everyone_leaves_plays_itself_and_its_record_holds_every_choice(sim):
    await duel(sim)
    await sim.until(lambda: "Record" in labels(sim.table()), seconds=120)
    record = await record_of(sim)
    assert len(record.choices) == record.outcome.rounds
    assert record.contradiction(play_out(record.deal.begin(), record.choices)[0]) is None
    assert "Not rated, because they did not choose in round 1: **Ann** and **Bob**." in sim.text


async def test_skipping_keeps_a_choice_that_was_made_and_draws_lots_for_the_rest(sim):
    await duel(sim)
    highest = (await open_ranks(sim, 0))[-1]
    await sim.press(sim.ann, "High")
    for player in (sim.ann, sim.bob):
        await sim.press(player, "Skip to end")
    await sim.restart()
    record = await record_of(sim)
    assert record.choices[0][0] == highest
    assert play_out(record.deal.begin(), record.choices)[0] == record.outcome


async def test_a_moderator_who_plays_has_only_a_vote_until_the_opponent_is_away(sim):
    await duel(sim, sim.mod, sim.bob)
    assert "1 of 2" in said(await sim.slash(sim.mod, "stop"))
    assert await sim.open_matches()
    await sim.slash(sim.bob, "leave")
    assert not await sim.open_matches()


async def test_a_moderator_who_watches_can_end_it(sim):
    await duel(sim)
    await sim.slash(sim.mod, "stop")
    assert "a moderator's decision" in sim.text


async def test_deleting_the_table_neither_ends_the_match_nor_costs_the_opponent_a_choice(sim):
    await duel(sim, sim.mod, sim.bob)
    for number in range(4):
        lowest = (await open_ranks(sim, 1))[0]
        await sim.press(sim.mod, "High")
        for _ in range(2):
            await sim.mod.delete(sim.table())
            await sim.wait(16)
        await sim.press(sim.bob, "Low")
        assert (await match_of(sim)).story.choices[number][1] == lowest
        await past_any_war(sim)
    await sim.press(sim.bob, "Skip to end")
    await sim.mod.delete(sim.table())
    await sim.slash(sim.mod, "stop")
    assert "Record" in labels(sim.table())


async def test_the_host_chooses_tactics_and_the_bots_level_in_the_lobby_and_a_rematch_keeps_them(sim):
    await sim.slash(sim.ann, "start")
    await select(sim, sim.ann, "Preset", "tactics")
    assert "Choose a card" in sim.text
    await sim.press(sim.ann, "Add bot")
    assert "🤖 normal" in sim.text
    assert "Only the host" in said(await select(sim, sim.bob, "Bots", "easy"))
    await select(sim, sim.ann, "Bots", "hard")
    await sim.press(sim.ann, "Deal")
    await sim.press(sim.ann, "Skip to end")
    await sim.press(sim.ann, "Rematch")
    assert "🤖 hard" in sim.text
    assert "Low" in labels(sim.table())


async def test_a_bot_plays_at_its_level(sim, monkeypatch):
    monkeypatch.setattr("bot.match.choices.LEVELS", {"easy": lambda seen, luck: seen.own[1]})
    await duel(sim, sim.ann, level="easy")
    for number in range(4):
        middle = (await open_ranks(sim, 1))[1]
        await sim.press(sim.ann, "Low")
        assert (await match_of(sim)).story.choices[number][1] == middle
        await past_any_war(sim)


async def test_tactics_can_be_a_servers_default(sim):
    assert "`limit` from 1 to 100" in said(await sim.slash(sim.mod, "war-admin settings", preset="tactics", limit=500))
    await sim.slash(sim.mod, "war-admin settings", preset="tactics")
    assert "How to play Tactics" in said(await sim.slash(sim.ann, "rules"))
    await sim.dealt(sim.ann, sim.bob)
    assert "Low" in labels(sim.table())


@pytest.mark.parametrize(
    ("options", "why"),
    [
        ({"limit": 0}, "`limit` from 1 to 100"),
        ({"limit": 101}, "`limit` from 1 to 100"),
        ({"cards": 5}, "Cards each in Tactics: 3 to 14"),
        ({"cards": 108, "jokers": False}, "Cards each in Tactics: 3 to 13"),
    ],
)
async def test_options_that_can_never_fit_tactics_open_no_lobby(sim, options, why):
    assert why in said(await sim.slash(sim.ann, "start", preset="tactics", **options))
    assert not await sim.open_matches()


async def test_a_lobby_that_does_not_fit_says_why_until_it_does(sim):
    await sim.slash(sim.ann, "start", preset="tactics", cards=36, opponent=sim.bob)
    await sim.press(sim.bob, "Join")
    assert "gives 18" in sim.text
    assert "gives 18" in said(await sim.press(sim.ann, "Deal"))
    for _ in range(4):
        await sim.press(sim.ann, "Add bot")
    assert "⚠️" not in sim.text
    assert "full, at 6" in said(await sim.press(sim.cat, "Join"))

    await select(sim, sim.ann, "Preset", "quick")
    await sim.press(sim.cat, "Join")
    await select(sim, sim.ann, "Preset", "tactics")
    assert "at most 6" in said(await sim.press(sim.ann, "Deal"))
    await sim.press(sim.ann, "Remove bot")
    await sim.press(sim.ann, "Deal")
    assert "Low" in labels(sim.table())


async def test_a_late_press_brings_back_a_player_who_was_away(sim):
    await duel(sim)
    stale = button_id(sim.table(), "High")
    await sim.slash(sim.bob, "leave")
    await sim.press(sim.ann, "Low")
    await past_any_war(sim)
    assert "Too late" in said(await forged(sim, sim.bob, stale))
    await sim.press(sim.ann, "Low")
    await sim.wait(5)
    assert await rounds(sim) == 1


async def test_choosing_takes_back_a_vote_to_skip(sim):
    await duel(sim)
    await sim.press(sim.ann, "Skip to end")
    await sim.press(sim.ann, "Low")
    await sim.press(sim.bob, "Skip to end")
    assert "1 of 2" in sim.text


async def test_a_choice_that_could_not_be_saved_gives_the_round_its_time_again(sim, monkeypatch):
    async def fail(*arguments):
        raise Unavailable("read-only")

    await duel(sim)
    await sim.wait(10)
    with monkeypatch.context() as outage:
        outage.setattr("bot.store.matches.save", fail)
        assert "Nothing is lost" in said(await sim.press(sim.ann, "High"))
    await sim.wait(2)
    assert seconds_left(sim) > 10
    await sim.wait(10)
    assert await rounds(sim) == 0
    await sim.wait(3)
    assert await rounds(sim) == 1


async def test_without_pictures_each_seat_has_one_line_with_its_open_cards(sim):
    await sim.slash(sim.mod, "war-admin settings", pictures=False)
    await duel(sim)
    await sim.press(sim.ann, "Low")
    (line,) = (line for line in sim.text.splitlines() if "**Ann**" in line)
    assert re.search(r"10 cards · ✅( `\w+`){3}$", line)


async def test_the_lobby_warns_of_options_that_are_not_rated_and_picks_beside_a_bot_are_for_fun(sim):
    await sim.slash(sim.ann, "start", preset="tactics", limit=20)
    await sim.press(sim.bob, "Join")
    assert "Not rated" in sim.text
    await sim.press(sim.ann, "Add bot")
    await sim.press(sim.ann, "Deal")
    assert "Tactics with a bot" in said(await sim.press(sim.cat, "Predict"))
