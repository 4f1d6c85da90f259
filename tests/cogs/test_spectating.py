import re

import pytest

from bot.ui.controls import Action, Control
from tests.features.cups.crowd import guests, started
from tests.harness.sim import button_id, controls, forged, hidden_channel, labels, private, said, text_of
from tests.harness.stacking import secret_where

# Ann leads 11 to 9 after one round, and Bob wins.
UPSET = secret_where(lambda s: s[1].reveal.taker == 0 and not s[1].warred and s[-1].game.outcome.winners == (1,))


async def mirrored(sim, name="lounge", by=None):
    channel = sim.guild.create_text_channel(name)
    await sim.slash(by or sim.cat, "watch", channel, channel=sim.channel)
    return channel


async def press_disabled_predict(sim, member):
    """As from a screen that is a moment behind."""
    (button,) = (control for control in controls(sim.table()) if control.label == "Predict")
    assert button.disabled
    return said(await forged(sim, member, button.custom_id))


async def pick(sim, member, seat, message=None):
    menu = private(await sim.press(member, "Predict", message))
    result = await sim.answered(await member.select(menu, [str(seat)]))
    return said(result) if result.response and result.response.id != menu.id else menu.content


async def flip(sim):
    await sim.press(sim.ann, "Flip")
    await sim.press(sim.bob, "Flip")


async def test_watch_lists_only_the_matches_that_the_caller_can_see(sim):
    assert "No match is live" in said(await sim.slash(sim.cat, "watch"))
    secret, lounge = hidden_channel(sim, sim.bob), sim.guild.create_text_channel("lounge")
    await sim.dealt(sim.ann, pace="manual")
    await sim.slash(sim.bob, "start", secret)

    listing = said(await sim.slash(sim.cat, "watch", lounge))
    assert sim.table().jump_url in listing
    assert "Bob" not in listing
    assert sim.table(secret).jump_url in said(await sim.slash(sim.bob, "watch", lounge))


async def test_a_mirror_follows_its_match_across_a_restart_to_the_recap(sim):
    await sim.slash(sim.ann, "start", pace="auto", limit=6)
    lounge = await mirrored(sim)
    assert "To play, go to the table" in text_of(sim.table(lounge))
    await sim.press(sim.ann, "Deal")
    await sim.until(lambda: "Round 2" in text_of(sim.table(lounge)))
    assert labels(sim.table(lounge)) == ["Predict", "Go to the table", "Close mirror"]
    assert sim.table(lounge).attachments

    await sim.restart()
    await sim.until(lambda: "Round 4" in text_of(sim.table(lounge)))
    await sim.until(lambda: "Match over" in text_of(sim.table(lounge)))
    assert sim.table(lounge).embeds[0].description == sim.table().embeds[0].description
    assert (len(lounge.history()), labels(sim.table(lounge))) == (1, ["Go to the table"])

    await sim.slash(sim.ann, "start")
    assert not (await sim.slash(sim.cat, "watch", lounge, channel=sim.channel)).ephemeral


async def test_a_match_has_three_mirrors_at_most_and_a_channel_one(sim):
    other = sim.guild.create_text_channel("other")
    assert "I see no match" in said(await sim.slash(sim.cat, "watch", other, channel=sim.channel))
    await sim.slash(sim.ann, "start")
    assert "is in this channel" in said(await sim.slash(sim.cat, "watch", channel=sim.channel))
    first = await mirrored(sim, "a")
    assert "already mirrors" in said(await sim.slash(sim.bob, "watch", first, channel=sim.channel))
    await mirrored(sim, "b")
    await mirrored(sim, "c")
    assert "limit of mirrors: 3" in said(await sim.slash(sim.bob, "watch", other, channel=sim.channel))


@pytest.mark.parametrize("closer", ["cat", "mod"])
async def test_a_mirror_is_closed_by_its_opener_or_a_moderator(sim, closer):
    await sim.dealt(sim.ann, sim.bob)
    lounge = await mirrored(sim)
    stale = [button_id(sim.table(lounge), label) for label in ("Predict", "Close mirror")]
    assert "Only its opener" in said(await sim.press(sim.bob, "Close mirror", sim.table(lounge)))
    await sim.press(getattr(sim, closer), "Close mirror", sim.table(lounge))
    await sim.restart()
    await sim.wait(10)
    assert (text_of(sim.table(lounge)), sim.table(lounge).attachments) == ("This mirror is closed", [])
    for custom_id in stale:
        assert "mirror is closed" in said(await forged(sim, sim.cat, custom_id))


async def test_a_hidden_channel_is_mirrored_only_by_its_manager(sim, monkeypatch):
    secret = hidden_channel(sim, sim.ann, sim.mod)
    await sim.slash(sim.ann, "start", secret)
    with monkeypatch.context() as patch:
        # SimCord will not let a member name a channel that they cannot see, but an id can be typed.
        patch.setattr("simcord.interactions.channel_accessible", lambda *_, **__: True)
        assert "I see no match" in said(await sim.slash(sim.cat, "watch", channel=secret))
    assert "Manage Channels" in said(await sim.slash(sim.ann, "watch", channel=secret))
    await sim.slash(sim.mod, "watch", channel=secret)
    assert f"Live from {secret.mention}" in sim.text


async def test_a_channel_that_the_bot_was_never_told_of_cannot_be_watched(sim):
    unheard_of = sim.guild.create_text_channel("unheard-of")
    await sim.env.settle()
    guild = sim.env.bot.get_guild(sim.guild.id)
    guild._remove_channel(guild.get_channel(unheard_of.id))
    assert "I cannot see that channel" in said(await sim.slash(sim.cat, "watch", channel=unheard_of))


@pytest.mark.parametrize(("status", "code"), [(503, 0), (403, 50001)])
async def test_a_broken_mirror_never_slows_its_match(sim, status, code):
    await sim.dealt(sim.ann, sim.bob, pace="auto", preset="classic")
    lounge = await mirrored(sim)
    await sim.restart()
    sim.env.inject_error("*", f"/channels/{lounge.id}/*", status=status, code=code, times=None)
    (before,) = await sim.open_matches()
    await sim.wait(25.1)
    (after,) = await sim.open_matches()
    assert after.story.steps - before.story.steps == 10


async def test_a_pick_scores_by_its_price_and_the_recap_lists_the_scores(sim):
    sim.secret = UPSET
    await sim.dealt(sim.ann, sim.bob, pace="manual")
    lounge, dee = await mirrored(sim), sim.member("Dee")
    assert "**Bob** · +50 if right, −50 if wrong" in await pick(sim, dee, 1)
    await flip(sim)
    assert "**Bob** · +55 if right, −45 if wrong" in await pick(sim, sim.cat, 1, sim.table(lounge))
    assert "**Ann** · +45 if right, −55 if wrong" in await pick(sim, sim.mod, 0)
    assert "Picks for **Bob**: 2 of 3" in sim.text

    await sim.restart()
    assert "Yours: **Bob**" in said(await sim.press(sim.cat, "Predict"))
    await sim.slash(sim.mod, "stop")
    assert "Predictions: **Cat**\xa0+55 · **Dee**\xa0+50 · **Mod**\xa0−55" in sim.text
    await sim.slash(sim.ann, "leaderboard", board="predictions")
    assert sim.table().embeds[0].description.splitlines() == [
        "🥇 **Cat** · +55 points · 1 pick",
        "🥈 **Dee** · +50 points · 1 pick",
        "`#3` **Mod** · −55 points · 1 pick",
    ]


async def test_in_a_crowd_each_predictor_can_ask_what_they_scored_at_the_table_or_a_mirror(sim):
    sim.secret = UPSET
    await sim.dealt(sim.ann, sim.bob, pace="manual")
    lounge = await mirrored(sim)
    for member, seat in (sim.cat, 1), (sim.mod, 0), (sim.member("Dee"), 0), (sim.member("Eve"), 0):
        await pick(sim, member, seat)
    await sim.slash(sim.mod, "stop")
    await sim.wait(1)
    assert "Right picks: 1 of 4 · Best at predicting: **Cat**, +50 points" in sim.text
    assert said(await sim.press(sim.mod, "My pick")) == "🔮 Your pick: **Ann** · −50 points"
    assert said(await sim.press(sim.cat, "My pick", sim.table(lounge))) == "🔮 Your pick: **Bob** · +50 points"
    assert "no pick" in said(await sim.press(sim.ann, "My pick"))


async def menu_before_ann_takes(sim, rounds):
    """Cat's menu, at even prices. Each round that Ann takes makes her 5 points dearer."""
    sim.secret = secret_where(lambda s: [each.share(0) for each in s[1:3]] == [0.55, 0.6] and s[2].game.rounds == 2)
    await sim.dealt(sim.ann, sim.bob, pace="manual")
    menu = private(await sim.press(sim.cat, "Predict"))
    for _ in range(rounds):
        await flip(sim)
    return menu


@pytest.mark.parametrize(("rounds", "seat", "price"), [(0, "0", "+50 if right"), (2, "1", "+60 if right")])
async def test_a_price_that_is_the_same_or_better_is_locked(sim, rounds, seat, price):
    menu = await menu_before_ann_takes(sim, rounds)
    await sim.answered(await sim.cat.select(menu, [seat]))
    assert re.search(f"locked.*{re.escape(price)}", menu.content)


async def test_a_worse_price_is_locked_only_by_a_button_that_shows_it_even_after_a_restart(sim):
    menu = await menu_before_ann_takes(sim, 1)
    assert not (await sim.answered(await sim.cat.select(menu, ["0"]))).followups
    assert "nothing is locked yet" in menu.content
    assert "**Ann**" in menu.content
    await sim.restart()
    await flip(sim)
    await sim.press(sim.cat, "Confirm: +45 if right, −55 if wrong", menu)
    assert ("nothing is locked yet" in menu.content, "Picks for" in sim.text) == (True, False)
    await sim.press(sim.cat, "Confirm: +40 if right, −60 if wrong", menu)
    assert ("locked: **Ann** · +40 if right" in menu.content, controls(menu)) == (True, [])
    assert "Picks for **Ann**: 1 of 1" in sim.text


async def test_instead_of_confirming_a_worse_price_a_spectator_can_pick_someone_else(sim):
    menu = await menu_before_ann_takes(sim, 1)
    await sim.answered(await sim.cat.select(menu, ["0"]))
    assert [option.label for option in controls(menu)[1].options] == ["Bob"]
    await sim.answered(await sim.cat.select(menu, ["1"]))
    assert "locked: **Bob** · +55 if right" in menu.content


@pytest.mark.parametrize("detail", [(), ("0",), ("x", "50")])
async def test_a_confirmation_with_no_price_or_no_seat_locks_nothing(sim, detail):
    await sim.dealt(sim.ann, sim.bob, pace="manual")
    (match,) = await sim.open_matches()
    assert "That button or command is out of date" in said(
        await forged(sim, sim.cat, Control(Action.CONFIRM_PICK, match.id, detail).id)
    )
    assert not (await sim.open_matches())[0].picks


async def test_a_menu_that_shows_no_stakes_is_out_of_date_and_locks_nothing(sim):
    menu = await menu_before_ann_takes(sim, 2)
    (control,) = sim.env.backend.get_message(sim.channel.id, menu.id).components[0]["components"]
    control["custom_id"] = control["custom_id"].removesuffix(":50:50")
    assert "is out of date" in said(await sim.answered(await sim.cat.select(menu, ["0"])))
    assert (await sim.open_matches())[0].picks == ()


async def test_a_player_predicts_only_once_they_are_out_and_nobody_picks_them(sim):
    def early_exit(states):
        return len(states) > 12 and states[3].tallies[0].out_in == 3 and max(map(states[3].share, range(3))) < 0.75

    sim.secret = secret_where(early_exit, seats=3, cards=9)
    await sim.dealt(sim.ann, sim.bob, sim.cat, cards=9, pace="manual")
    assert "You hold cards" in said(await sim.press(sim.ann, "Predict"))
    early_menu = private(await sim.press(sim.mod, "Predict"))
    await pick(sim, sim.member("Dee"), 0)
    assert "Picks for **Ann**: 1 of 1" in sim.text
    for _ in range(3):
        await flip(sim)
        await sim.press(sim.cat, "Flip")
    assert "Picks for" not in sim.text
    await sim.answered(await sim.mod.select(early_menu, ["0"]))
    assert "Pick someone who still holds" in early_menu.content
    assert [option.label for option in controls(early_menu)[0].options] == ["Bob", "Cat"]
    assert "Your pick is locked: **Cat**" in await pick(sim, sim.ann, 2)
    assert "Picks for **Cat**: 1 of 1" in sim.text


async def test_picks_close_while_someone_holds_three_quarters_and_then_reopen(sim):
    sim.secret = secret_where(
        lambda s: [s[n].share(0) for n in (1, 2, 3)] == [0.625, 0.75, 0.625] if s[4:] else False, cards=8
    )
    await sim.dealt(sim.ann, sim.bob, cards=8, pace="manual")
    await flip(sim)
    await flip(sim)
    assert "holds 75%" in await press_disabled_predict(sim, sim.cat)
    await flip(sim)
    assert "Your pick" in await pick(sim, sim.cat, 0)


async def test_picks_close_after_half_the_limit_and_a_draw_scores_nothing(sim):
    sim.secret = secret_where(lambda s: len(s) == 5 and len(s[-1].game.outcome.winners) == 2, limit=4)
    await sim.dealt(sim.ann, sim.bob, limit=4, pace="manual")
    await flip(sim)
    await flip(sim)
    assert "Your pick" in await pick(sim, sim.cat, 0)
    await flip(sim)
    assert "past halfway" in await press_disabled_predict(sim, sim.mod)
    await sim.slash(sim.mod, "stop")
    assert "A draw: **Ann** and **Bob**." in sim.text
    assert "After a draw, picks score nothing" in sim.text
    await sim.slash(sim.ann, "leaderboard", board="predictions")
    assert "Find a match" in sim.text


async def test_a_pick_on_an_unshuffled_game_is_for_fun_and_says_so(sim):
    await sim.dealt(sim.ann, sim.bob, shuffle=False, pace="manual")
    assert "Just for fun" in said(await sim.press(sim.cat, "Predict"))
    assert "Just for fun" in await pick(sim, sim.cat, 0)
    await sim.slash(sim.mod, "stop")
    await sim.slash(sim.ann, "leaderboard", board="predictions")
    assert "Find a match" in sim.text


@pytest.mark.parametrize(
    ("options", "counts"),
    [
        ({}, True),
        ({"limit": 15, "cards": 20, "face_down": 1}, True),
        ({"limit": 1}, False),
        ({"cards": 16}, False),
        ({"face_down": 3}, False),
    ],
)
async def test_a_pick_on_tactics_counts_only_with_the_default_options(sim, options, counts):
    await sim.dealt(sim.ann, sim.bob, preset="tactics", pace="manual", **options)
    note = "Just for fun: picks on Tactics count only with the default options."
    assert (note in said(await sim.press(sim.cat, "Predict"))) != counts
    assert (note in await pick(sim, sim.cat, 0)) != counts
    await sim.slash(sim.mod, "stop")
    assert "A draw" not in sim.text
    await sim.slash(sim.ann, "leaderboard", board="predictions")
    assert ("**Cat**" in sim.text) == counts


@pytest.mark.parametrize(("house_rules", "counts"), [({}, True), ({"limit": 1}, True), ({"jokers": False}, False)])
async def test_a_heat_of_tactics_takes_its_limit_from_the_cup_and_its_other_options_from_the_server(
    sim, house_rules, counts
):
    await sim.slash(sim.mod, "war-admin settings", **house_rules)
    await started(sim, guests(sim, 4), preset="tactics")
    assert ("Just for fun" in await pick(sim, sim.cat, 0)) != counts


async def test_a_pick_that_counted_when_it_was_made_is_not_later_said_to_be_for_fun(sim, monkeypatch):
    await sim.dealt(sim.ann, sim.bob, preset="tactics", limit=1)
    with monkeypatch.context() as earlier_release:
        earlier_release.setattr("bot.match.predictions.for_fun", lambda match: False)
        await pick(sim, sim.cat, 0)
    (match,) = await sim.open_matches()
    await sim.slash(sim.mod, "stop")
    assert "Just for fun" not in said(await forged(sim, sim.cat, Control(Action.MY_PICK, match.id).id))
