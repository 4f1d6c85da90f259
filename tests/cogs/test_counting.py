"""What the lobby and the recap say when a match does not count."""

from tests.harness.reading import fields

PRACTICE = "Practice does not count."
CAPPED = "Past the daily cap (20, by UTC), so not counted: **Ann**."


async def test_a_match_against_bots_is_called_practice_in_its_lobby_and_its_recap(sim):
    await sim.slash(sim.ann, "start")
    await sim.press(sim.ann, "Add bot")
    assert "Deal to practise." in sim.text
    await sim.press(sim.bob, "Join")
    assert "practise" not in sim.text
    await sim.press(sim.bob, "Leave")
    await sim.press(sim.ann, "Deal")
    await sim.slash(sim.mod, "stop")

    assert sim.title.startswith("Match over")
    assert PRACTICE in sim.text
    assert fields(await sim.details(sim.ann)).keys() == {"Practice", "Tactics ladder"}


async def test_a_twenty_first_match_says_whom_it_does_not_count_for_and_counts_for_the_rest(sim, past):
    await past.win(sim.ann)
    await past.win(sim.ann, sim.bob, times=19)
    await sim.played(sim.ann, sim.cat)
    assert "count" not in sim.text

    await sim.slash(sim.cat, "start")
    await sim.press(sim.ann, "Join")
    assert CAPPED in sim.text
    await sim.press(sim.cat, "Deal")
    await sim.slash(sim.mod, "stop")

    assert sim.title.startswith("Match over")
    assert CAPPED in sim.text
    own = [fields(await sim.slash(member, "leaderboard"))["Your place"] for member in (sim.ann, sim.bob, sim.cat)]
    board = {row.split()[1]: row.split(" · ")[2] for row in own}
    assert board == {"Ann": "20 matches", "Bob": "19 matches", "Cat": "2 matches"}
