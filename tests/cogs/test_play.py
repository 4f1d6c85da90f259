import json
import re

import discord
import pytest

from bot.app import build_services
from bot.cli import main
from bot.match import pace
from tests.harness.sim import button_id, controls, forged, labels, private, said, seconds_left, text_of
from tests.harness.stacking import secret_where

NO_EARLY_WAR = secret_where(lambda states: len(states) > 30 and not any(state.warred for state in states[:9]))
WAR_AT_ONCE = secret_where(lambda states: len(states) > 30 and states[1].game.fighters and states[2].reveal.taker == 0)


def titles(sim):
    """The title of every frame sent so far, without repeats."""
    found = []
    for request in sim.env.http_requests:
        body = request.json if isinstance(request.json, dict) else {}
        for embed in body.get("embeds") or body.get("data", {}).get("embeds") or []:
            if found[-1:] != [embed["title"]]:
                found.append(embed["title"])
    return found


def story_of(sim):
    """What a recap says of its own match, and not of earlier ones."""
    return [sim.table().content, *sim.table().embeds[0].description.split("\n\n")[0].splitlines()]


def rounds_shown(sim):
    return sorted({int(found[1]) for title in titles(sim) if (found := re.match(r"Round (\d+)", title))})


async def test_a_match_shows_every_round_and_its_record_verifies(sim, tmp_path, capsys):
    await sim.dealt(sim.ann, sim.bob, pace="auto", cards=12)
    seal = sim.table().embeds[0].footer.text.removeprefix("Seal ")
    assert labels(sim.table()) == ["Flip", "Predict", "Skip to end"]
    await sim.until(lambda: labels(sim.table()) == ["Rematch", "Record"])

    (attachment,) = private(await sim.press(sim.cat, "Record")).attachments
    (tmp_path / "record.json").write_bytes(await attachment.read())
    assert main(["replay", "--json", str(tmp_path / "record.json")]) == 0
    replayed = json.loads(capsys.readouterr().out)
    assert replayed["seal"][:32] == seal
    assert rounds_shown(sim) == list(range(1, replayed["rounds"] + 1))
    assert f"**{['Ann', 'Bob'][replayed['winners'][0]]}** wins!" in sim.text
    assert len([message for message in sim.channel.history() if not message.flags.ephemeral]) == 1


async def test_a_step_comes_every_two_and_a_half_seconds(sim):
    sim.secret = NO_EARLY_WAR
    await sim.dealt(sim.ann, sim.bob)
    await sim.until(lambda: sim.title == "Round 1")
    await sim.wait(10)
    assert sim.title == "Round 5"


async def test_the_next_step_comes_as_soon_as_everyone_has_flipped(sim):
    sim.secret = NO_EARLY_WAR
    await sim.dealt(sim.ann, sim.bob, pace="manual")
    assert "To flip: **Ann** and **Bob**" in sim.text
    await sim.press(sim.ann, "Flip")
    assert re.search(r"To flip: \*\*Bob\*\* ⏰ <t:\d+:R> · ✅ \*\*Ann\*\*", sim.text)
    assert "Your flip is in" in said(await sim.press(sim.ann, "Flip"))
    await sim.press(sim.bob, "Flip")
    assert sim.title == "Round 1"


@pytest.mark.parametrize(("pace", "seconds"), [("auto", 2.5), ("live", 10), ("manual", 30)])
async def test_a_battle_waits_as_long_as_the_pace_says(sim, pace, seconds):
    sim.secret = WAR_AT_ONCE
    await sim.dealt(sim.ann, sim.bob, pace=pace)
    await sim.until(lambda: "are at war" in sim.text)
    assert ("To flip" in sim.text) == (pace != "auto")
    assert pace == "auto" or seconds - 2 <= seconds_left(sim) <= seconds
    await sim.wait(seconds - 0.6)
    assert "are at war" in sim.text
    await sim.wait(0.7)
    assert re.search(r"\*\*Ann\*\* wins the war with `.+` and takes 6 cards", sim.table().content)


async def test_whoever_misses_two_flips_is_away_until_they_press_again(sim):
    sim.secret = NO_EARLY_WAR
    await sim.dealt(sim.ann, sim.bob, pace="manual")
    for number in (1, 2):
        assert "Away" not in sim.text
        await sim.press(sim.ann, "Flip")
        await sim.until(lambda number=number: sim.title == f"Round {number}")
    assert "Away: **Bob**. Flip to come back." in sim.text
    await sim.press(sim.ann, "Flip")
    assert sim.title == "Round 3"
    await sim.press(sim.bob, "Flip")
    assert "Away" not in sim.text


async def test_a_flip_between_two_misses_keeps_a_player_at_the_table(sim):
    sim.secret = NO_EARLY_WAR
    await sim.dealt(sim.ann, pace="manual")
    await sim.until(lambda: sim.title == "Round 1")
    await sim.press(sim.ann, "Flip")
    await sim.until(lambda: sim.title == "Round 3")
    assert "Away" not in sim.text


async def test_leaving_a_match_lets_the_cards_play_on(sim):
    sim.secret = NO_EARLY_WAR
    await sim.dealt(sim.ann, pace="manual")
    assert "play on" in said(await sim.slash(sim.ann, "leave"))
    assert "already away" in said(await sim.slash(sim.ann, "leave"))
    await sim.wait(5)
    assert rounds_shown(sim)[:2] == [1, 2]
    await sim.slash(sim.ann, "join")
    await sim.wait(1)
    assert "To flip: **Ann**" in sim.text


async def test_only_a_fighter_flips_in_a_battle(sim):
    sim.secret = secret_where(lambda states: states[1].game.fighters == (0, 1), seats=3, cards=21)
    await sim.dealt(sim.ann, sim.bob, sim.cat)
    await sim.until(lambda: "are at war" in sim.text)
    assert "no card in this battle" in said(await sim.press(sim.cat, "Flip"))


@pytest.mark.parametrize("label", ["Flip", "Skip to end"])
async def test_a_spectator_can_neither_flip_nor_skip(sim, label):
    await sim.dealt(sim.ann, sim.bob, pace="manual")
    before = sim.text
    assert "You are watching" in said(await sim.press(sim.cat, label))
    assert sim.text == before


async def test_a_button_that_does_not_fit_the_match_is_refused(sim):
    await sim.slash(sim.ann, "start")
    join = button_id(sim.table(), "Join")

    async def answer(action):
        return said(await forged(sim, sim.ann, join.replace("join", action)))

    assert "not dealt yet" in await answer("flip")
    assert "not ended yet" in await answer("record")
    assert "not ended yet" in await answer("rematch")
    await sim.press(sim.ann, "Deal")
    await sim.slash(sim.mod, "stop")
    assert "That match is over" in await answer("flip")
    assert "That match is over" in await answer("join")

    await sim.slash(sim.ann, "start")
    join = button_id(sim.table(), "Join")
    await sim.press(sim.ann, "Cancel")
    assert "lobby is closed" in await answer("join")


@pytest.mark.parametrize(
    ("custom_id", "answer"),
    [
        ("karas:flip:12345", "cannot find that match"),
        ("karas:flip:9999999999999999999", "is out of date"),
        ("karas:juggle:1", "is out of date"),
        ("karas:page:1:bogus", "is out of date"),
        ("something else", "is out of date"),
    ],
)
async def test_a_button_of_nothing_known_is_refused(sim, custom_id, answer):
    await sim.slash(sim.ann, "start")
    assert answer in said(await forged(sim, sim.ann, custom_id))


@pytest.mark.slow
async def test_skipping_takes_more_than_half_and_changes_no_card(sim):
    sim.secret = NO_EARLY_WAR
    await sim.dealt(sim.ann, sim.bob, pace="manual")
    await sim.press(sim.ann, "Skip to end")
    assert "Votes to skip to the end: 1 of 2" in sim.text
    assert "Your vote to skip is in" in said(await sim.slash(sim.ann, "stop"))
    assert "Skipping" in said(await sim.slash(sim.bob, "stop"))
    skipped = story_of(sim)
    assert "⏩ Skipped to the end: the players voted." in skipped

    await sim.dealt(sim.ann, sim.bob, pace="auto")
    await sim.until(lambda: "Rematch" in labels(sim.table()))
    assert story_of(sim) == [line for line in skipped if "Skipped" not in line]


async def test_those_who_are_away_have_no_say_in_skipping(sim):
    await sim.dealt(sim.ann, sim.bob, pace="manual")
    assert "1 of 2" in said(await sim.slash(sim.ann, "stop"))
    await sim.slash(sim.bob, "leave")
    assert "the players voted" in sim.text


async def test_a_moderator_stops_a_match_and_it_still_has_a_winner(sim):
    await sim.dealt(sim.ann, sim.bob)
    assert "You are watching" in said(await sim.slash(sim.cat, "stop"))
    await sim.slash(sim.mod, "stop")
    assert "a moderator's decision" in sim.text
    assert "wins!" in sim.text


async def knocked_out_among_bots(sim):
    def wanted(states):
        return len(states) > 60 and states[3].tallies[0].out_at_step == 3 and max(map(states[3].share, range(3))) < 0.75

    sim.secret = secret_where(wanted, seats=3, cards=9, first_seed=22_958)
    await sim.slash(sim.ann, "start", cards=9, pace="auto")
    for label in ("Add bot", "Add bot", "Deal"):
        await sim.press(sim.ann, label)
    await sim.until(lambda: "Knocked out: **Ann**" in sim.text)


async def test_whoever_is_left_out_among_bots_has_time_for_a_pick_before_the_rest_is_played_at_once(sim):
    await knocked_out_among_bots(sim)
    assert [control.label for control in controls(sim.table()) if not control.disabled] == ["Predict", "Skip to end"]
    await sim.wait(14)
    assert "Predict to watch on" in sim.text
    assert -1 <= seconds_left(sim) <= 1
    await sim.wait(3)
    assert "only bots were left" in sim.text


@pytest.mark.slow
async def test_a_match_of_bots_with_a_pick_on_it_stays_on_show_for_up_to_two_minutes(sim):
    await knocked_out_among_bots(sim)
    menu = private(await sim.press(sim.ann, "Predict"))
    await sim.answered(await sim.ann.select(menu, ["1"]))
    assert "Just for fun" in menu.content
    await sim.wait(95)
    assert rounds_shown(sim)[-1] > 20 and sim.title.startswith("Round")
    await sim.wait(23)
    assert "only bots were left" in sim.text


async def test_a_player_who_is_out_can_still_end_their_match_against_bots(sim):
    await knocked_out_among_bots(sim)
    assert "You are watching" in said(await sim.press(sim.cat, "Skip to end"))
    await sim.press(sim.ann, "Skip to end")
    assert "the players voted" in sim.text


async def test_an_endless_match_is_played_out(sim, monkeypatch):
    monkeypatch.setattr(pace, "MAX_SHOWN_STEPS", 4)
    sim.secret = NO_EARLY_WAR
    await sim.dealt(sim.ann, sim.bob)
    await sim.wait(15)
    assert "the match ran too long" in sim.text
    assert rounds_shown(sim) == [1, 2, 3, 4]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("secret", "moment"), [(NO_EARLY_WAR, "Round 2"), (WAR_AT_ONCE, "are at war")], ids=["round", "war"]
)
async def test_a_restart_in_play_changes_nothing(sim, secret, moment):
    sim.secret = secret
    await sim.played(sim.ann, sim.bob)
    recap = story_of(sim)
    await sim.dealt(sim.ann, sim.bob, pace="manual")
    await sim.until(lambda: moment in sim.text, seconds=70)
    await sim.press(sim.ann, "Flip")
    table, text = sim.table(), sim.text

    await sim.restart()
    await sim.wait(1)
    assert (sim.table().id, sim.text.partition("⏰")[0]) == (table.id, text.partition("⏰")[0])
    assert seconds_left(sim) > 27
    await sim.press(sim.bob, "Flip", table)
    assert not sim.text.startswith(text.partition("⏰")[0])
    await sim.slash(sim.mod, "stop")
    assert story_of(sim) == recap


async def test_table_moves_the_one_live_message_to_the_bottom(sim):
    await sim.dealt(sim.ann, sim.bob, pace="manual")
    old = sim.table()
    chatter = await sim.cat.send(sim.channel, "hello")
    assert said(await sim.slash(sim.cat, "table")) == "Bringing the table down."
    assert [m.id for m in sim.channel.history() if not m.flags.ephemeral] == [chatter.id, sim.table().id]
    assert sim.text == text_of(old)
    await sim.press(sim.ann, "Flip")
    assert "To flip: **Bob**" in sim.text


async def test_a_press_on_an_old_copy_strips_it_and_links_to_the_table(sim):
    await sim.slash(sim.ann, "start")
    old = sim.table()
    sim.env.inject_error("DELETE", "/channels/*/messages/*", status=503)
    await sim.slash(sim.cat, "table")
    assert sim.table().jump_url in said(await sim.press(sim.bob, "Join", old))
    assert [labels(message) for message in sim.channel.history() if message.id == old.id] == [[]]
    assert "Bob" not in sim.text


async def test_a_long_match_announces_its_winner_in_a_new_message(sim):
    await sim.dealt(sim.ann, sim.bob, preset="classic", pace="manual")
    for _ in range(11):
        await sim.wait(28)
        await sim.press(sim.ann, "Flip")
        await sim.press(sim.bob, "Flip")
    await sim.slash(sim.mod, "stop")
    last = [message for message in sim.channel.history() if not message.flags.ephemeral][-1]
    assert "wins!" in last.content
    assert last.components[0].children[0].url == sim.table().jump_url


async def test_every_frame_has_a_picture_with_alt_text(sim):
    await sim.dealt(sim.ann, sim.bob)
    await sim.until(lambda: sim.title.startswith("Round 1"))
    (picture,) = sim.table().attachments
    assert (await picture.read()).startswith(b"\x89PNG")
    assert re.match(r"Round 1.*Ann: \w+.*Bob: \w+", picture.description)
    await sim.slash(sim.mod, "stop")
    (chart,) = sim.table().attachments
    assert "Finishing order" in chart.description


async def test_without_attach_files_the_table_is_text_only(sim):
    denied = {sim.guild.me: discord.PermissionOverwrite(attach_files=False)}
    channel = sim.guild.create_text_channel("plain", overwrites=denied)
    await sim.dealt(sim.ann, sim.bob, at=channel)
    await sim.restart()
    await sim.wait(3)
    table = sim.table(channel)
    assert "Round 1" in text_of(table)
    assert (table.attachments, table.embeds[0].image.url) == ([], None)


async def test_where_uploads_are_refused_the_record_comes_as_text_that_verifies(sim, tmp_path):
    await sim.played(sim.ann)
    sim.env.inject_error("POST", "/interactions/*", status=400, code=400001)
    (embed,) = private(await sim.press(sim.ann, "Record")).embeds
    (tmp_path / embed.title).write_text(embed.description, encoding="utf-8")
    assert main(["replay", str(tmp_path / embed.title)]) == 0


async def test_a_table_goes_on_after_a_process_on_its_way_out_showed_one_more_step(sim):
    sim.secret = NO_EARLY_WAR
    await sim.dealt(sim.ann, sim.bob)
    other = build_services(sim.database, sim.clock)
    (saved,) = await other.match_repository.open_in(sim.guild.id)
    stepped = await other.match_repository.step(saved.state)
    await other.match_repository.note_shown(stepped, saved.shown._replace(version=stepped.version))
    await sim.wait(10)
    assert rounds_shown(sim)[-1] >= 3


async def test_a_step_that_an_outage_kept_from_the_screen_still_gets_its_whole_wait(sim):
    sim.secret = NO_EARLY_WAR
    await sim.dealt(sim.ann, sim.bob, pace="manual")
    sim.env.inject_error("PATCH", "*", status=503, times=10)
    await sim.until(lambda: sim.title == "Round 1")
    await sim.wait(29)
    assert sim.title == "Round 1"
