"""The lobby's Rules button, and what the lobby says of the game to come."""

import pytest

from bot.ui.controls import Action, Control
from tests.harness.sim import forged, labels, private, said, text_of

VARIANTS = {"ties": "any", "winner": "table", "shuffle": "off", "jokers": "off"}


async def test_the_host_chooses_the_variants_on_a_form_that_survives_a_restart(sim):
    await sim.slash(sim.ann, "start", face_down=2)
    form = await sim.rules_form(sim.ann)
    await sim.restart()
    await sim.answered(await sim.ann.submit_modal(form, VARIANTS))

    for phrase in ("no jokers", "Any tie", "2 cards face down", "bystander", "keep their order", "`10`–`A`"):
        assert phrase in sim.text
    again = await sim.rules_form(sim.ann)
    groups = [label["component"] for label in again.modal["components"]]
    assert {g["custom_id"]: o["value"] for g in groups for o in g["options"] if o.get("default")} == VARIANTS

    await sim.press(sim.ann, "Deal")
    assert "already dealt" in said(await sim.ann.submit_modal(again, VARIANTS | {"ties": "highest"}))
    (match,) = await sim.open_matches()
    rules = match.deal.rules
    assert (rules.ties, rules.winner, rules.shuffle, rules.jokers) == ("any", "table", False, False)


@pytest.mark.parametrize("preset", ["quick", "tactics"])
async def test_after_each_change_the_private_message_says_what_will_be_played(sim, preset):
    await sim.slash(sim.ann, "start", preset=preset, limit=7)
    rules = private(await sim.press(sim.ann, "Rules"))
    for jokers, told, untold in ("off", "no jokers", "Jokers beat aces"), ("on", "Jokers beat aces", "no jokers"):
        form = await sim.ann.click(rules, label="Change the rules")
        await sim.answered(await sim.ann.submit_modal(form, VARIANTS | {"jokers": jokers}))
        text = text_of(rules)
        assert (told in text, untold in text, "after 7 rounds" in text, "keep their order" in text) == (
            True,
            False,
            True,
            True,
        )
        assert ("no jokers" in sim.text) == (jokers == "off")


async def test_a_form_that_was_opened_on_the_lobby_itself_does_not_replace_it(sim):
    await sim.slash(sim.ann, "start")
    (match,), table = await sim.open_matches(), sim.table()
    form = await forged(sim, sim.ann, Control(Action.RULES, match.id).id)
    await sim.answered(await sim.ann.submit_modal(form, VARIANTS))
    assert (sim.table().id, "no jokers" in sim.text, "Deal" in labels(sim.table())) == (table.id, True, True)


async def test_anyone_else_gets_the_rules_to_read(sim):
    await sim.slash(sim.ann, "start", ties="any")
    answer = await sim.press(sim.bob, "Rules")
    assert ("Any tie means war" in said(answer), "Change the rules" in labels(answer.response)) == (True, False)


async def test_the_host_removes_a_bot_again(sim):
    await sim.slash(sim.ann, "start")
    await sim.press(sim.ann, "Add bot")
    assert "Only the host" in said(await sim.press(sim.bob, "Remove bot"))
    await sim.press(sim.ann, "Remove bot")
    assert "🤖" not in sim.text
    assert "Remove bot" not in labels(sim.table())


@pytest.mark.parametrize(("cards", "warned"), [(2, True), (6, True), (10, False)])
async def test_the_lobby_warns_of_a_game_that_will_often_be_drawn(sim, cards, warned):
    await sim.slash(sim.ann, "start", cards=cards)
    assert ("expect a draw" in sim.text) == warned


async def test_a_full_table_invites_nobody_to_join(sim):
    await sim.slash(sim.ann, "start", cards=2)
    await sim.press(sim.bob, "Join")
    assert "**Ann** deals." in sim.text
    assert "Seats: 2 of 2" in sim.text
