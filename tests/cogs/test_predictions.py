import re

import pytest

from bot.ui.controls import Action, Control
from tests.harness.sim import controls, forged, private, said
from tests.harness.spectators import flip, menu_before_ann_takes, pick
from tests.harness.stacking import secret_where


async def press_disabled_predict(sim, member):
    """As from a screen that is a moment behind."""
    (button,) = (control for control in controls(sim.table()) if control.label == "Predict")
    assert button.disabled
    return said(await forged(sim, member, button.custom_id))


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
    (refusal,) = (await sim.answered(await sim.cat.select(menu, ["0"]))).followups
    assert ("is out of date" in refusal.content, (await sim.open_matches())[0].picks) == (True, ())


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


async def test_a_pick_that_counted_when_it_was_made_is_not_later_said_to_be_for_fun(sim, monkeypatch):
    await sim.dealt(sim.ann, sim.bob, preset="tactics", limit=1)
    with monkeypatch.context() as earlier_release:
        earlier_release.setattr("bot.match.predictions.for_fun", lambda match: False)
        await pick(sim, sim.cat, 0)
    (match,) = await sim.open_matches()
    await sim.slash(sim.mod, "stop")
    assert "Just for fun" not in said(await forged(sim, sim.cat, Control(Action.MY_PICK, match.id).id))
