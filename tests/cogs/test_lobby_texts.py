"""What a lobby, the rules and the list of tables say is true of that table."""

import pytest

from bot.core import Member
from bot.ui.match import match_frame
from tests.harness.sim import said
from tests.harness.world import columns_naming, contents


async def test_with_any_tie_the_lobby_the_form_and_the_rules_say_that_a_low_tie_shuts_out_a_higher_card(sim):
    await sim.slash(sim.ann, "start", ties="any")
    form = await sim.rules_form(sim.ann)
    for text in (sim.text, said(await sim.slash(sim.bob, "rules")), str(form.modal)):
        assert "low tie shuts out a higher card" in text
        assert "The highest card takes the round" not in text


@pytest.mark.parametrize(("options", "plain"), [({"preset": "party"}, False), ({"jokers": False}, True)])
async def test_the_rules_give_this_tables_ranks_and_its_own_limit(sim, options, plain):
    await sim.slash(sim.ann, "start", **options)
    rules = said(await sim.slash(sim.ann, "rules"))
    assert ("Round limit: 10,000" in rules, "king, ace, joker." in rules) == (plain, not plain)


async def test_a_lobby_that_only_its_host_can_see_states_its_variants_too(sim):
    await sim.slash(sim.ann, "start", jokers=False)
    (lobby,) = await sim.open_matches()
    assert "There are no jokers." in match_frame(lobby.with_header(private=True), 0).description


async def test_a_lobby_with_bots_does_not_offer_a_bot(sim):
    await sim.slash(sim.ann, "start")
    assert "practise against a bot" in sim.text
    await sim.press(sim.ann, "Add bot")
    assert "Deal to practise." in sim.text


@pytest.mark.slow
@pytest.mark.parametrize(
    ("who", "label", "told"),
    [
        ("bob", "Cancel", "Invitation declined"),
        ("bob", "Leave", "Invitation declined"),
        ("ann", "Cancel", "No answer"),
        ("ann", "Leave", "No answer"),
    ],
)
async def test_a_challenge_that_is_not_taken_says_who_was_asked(sim, who, label, told):
    await sim.slash(sim.ann, "start", opponent=sim.bob)
    await sim.restart()
    await sim.press(getattr(sim, who), label)
    assert f"{told}: **Bob**." in sim.text


async def test_a_declined_rematch_says_who_declined_until_they_are_back_or_erased(sim):
    await sim.played(sim.ann, sim.bob, sim.cat)
    await sim.press(sim.ann, "Rematch")
    await sim.press(sim.bob, "Leave")
    assert "Invitation declined: **Bob**." in sim.text
    await sim.press(sim.cat, "Leave")
    await sim.restart()
    await sim.press(sim.bob, "Join")
    assert "Invitation declined: **Cat**." in sim.text

    await sim.forget(sim.cat)
    assert "Invitation declined" not in sim.text
    assert not columns_naming(await contents(sim.database), Member(sim.cat.id, "Cat", "Cat"))


async def test_the_list_tells_lobbies_from_matches_and_gives_their_game_and_free_seats(sim):
    await sim.slash(sim.ann, "start", preset="tactics")
    listed = said(await sim.slash(sim.cat, "watch"))
    assert (listed.splitlines()[0], "· Tactics · 5 free seats" in listed) == ("1 lobby is open.", True)
    await sim.dealt(sim.bob, at=sim.guild.create_text_channel("side"))
    assert said(await sim.slash(sim.cat, "watch")).startswith("1 match is live. 1 lobby is open.")
