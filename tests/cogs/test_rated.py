"""The rating as its players meet it: the lobby, the ping, the recap and the board."""

import re

import pytest

from tests.features.duels.visits import accepted
from tests.harness.sim import labels, pinged, said, text_of
from tests.harness.tactics import duel, past_any_war, rounds, select


async def play(sim, players, count):
    """These choose in the next rounds, and the others let their time pass."""
    for _ in range(count):
        before = await rounds(sim)
        for player in players:
            await sim.press(player, "High")
        while await rounds(sim) == before:
            await sim.wait(1)
        await past_any_war(sim)


async def stopped(sim):
    await sim.slash(sim.mod, "stop")
    return sim.text


def gains(text):
    return {name: int(gain.replace("−", "-")) for name, gain in re.findall(r"\*\*(\w+)\*\*\s\d+\s\((\S+)\)", text)}


async def test_one_who_waits_to_see_the_lots_is_not_rated_and_the_others_are_as_if_alone(sim):
    await duel(sim, sim.ann, sim.bob, sim.cat)
    await play(sim, [sim.ann, sim.bob], 1)
    await play(sim, [sim.cat, sim.ann, sim.bob], 7)
    recap = await stopped(sim)
    assert "Not rated, because they did not choose in round 1: **Cat**." in recap
    assert (gains(recap).keys(), {abs(gain) for gain in gains(recap).values()} <= {0, 105}) == ({"Ann", "Bob"}, True)


@pytest.mark.parametrize(("options", "rated"), [({}, True), ({"limit": 14}, False)])
async def test_the_lobby_and_the_table_say_what_round_1_decides_if_the_match_can_be_rated(sim, options, rated):
    await sim.slash(sim.ann, "start", preset="tactics", **options)
    assert "to be rated" not in sim.text
    await sim.press(sim.bob, "Join")
    assert ("Choose in round 1 to be rated." in sim.text) == rated
    await sim.press(sim.ann, "Deal")
    assert ("Choose in round 1 to be rated." in sim.text) == rated
    await play(sim, [sim.ann], 1)
    assert ("a lot chose the card for **Bob**. In round 1, that means no rating." in sim.text) == rated
    await play(sim, [sim.bob], 1)
    assert "a lot chose the card for **Ann**." in sim.text
    assert ("rated" in sim.text, "rating" in sim.text) == (False, False)


async def test_a_slow_duel_draws_no_lots_and_says_nothing_of_them(sim):
    assert "to be rated" not in text_of(await accepted(sim)) + sim.text


async def test_one_who_walks_away_is_rated_last_even_if_it_ends_early(sim):
    await duel(sim)
    await play(sim, [sim.ann, sim.bob], 1)
    await play(sim, [sim.ann], 3)
    await sim.press(sim.ann, "Skip to end")
    assert "Last in the rating for walking away: **Bob**." in sim.text
    assert gains(sim.text) == {"Ann": 105, "Bob": -105}
    board = text_of((await sim.slash(sim.ann, "leaderboard", board="rating")).response)
    assert "*Provisional*\n`#1` **Ann** · 1105\n" in board
    assert board.count("provisional · 4 matches to go · 2 opponents to go") == 1


async def test_coming_back_without_a_choice_does_not_undo_walking_away(sim):
    await duel(sim)
    await play(sim, [sim.ann, sim.bob], 1)
    await play(sim, [sim.ann], 3)
    await sim.slash(sim.bob, "join")
    assert (await stopped(sim)).count("Last in the rating for walking away: **Bob**.") == 1
    assert ("not rated" in sim.text.lower(), gains(sim.text)) == (False, {"Ann": 105, "Bob": -105})


async def test_two_who_both_walk_away_gain_nothing_from_each_other(sim):
    await duel(sim)
    await play(sim, [sim.ann, sim.bob], 1)
    await sim.until(lambda: "Record" in labels(sim.table()))
    assert ("Not rated: nobody stayed." in sim.text, gains(sim.text)) == (True, {})


async def test_an_away_players_lot_is_called_one_on_the_last_frame_too(sim):
    await duel(sim, limit=3)
    await sim.slash(sim.bob, "leave")
    await play(sim, [sim.ann], 2)
    assert "Time ran out" not in sim.text
    await sim.press(sim.ann, "High")
    await sim.until(lambda: "Round 3" in sim.title)
    assert "a lot chose the card for **Bob**" in sim.text


async def test_choices_missed_while_the_bot_could_not_hear_are_no_walking_away(sim):
    await duel(sim)
    await play(sim, [sim.ann, sim.bob], 1)
    await sim.slash(sim.bob, "leave")
    await sim.slash(sim.ann, "leave")
    await sim.env.bot.get_shard(0).disconnect()
    await sim.until(lambda: "Record" in labels(sim.table()))
    assert ("walking away" in sim.text, len(gains(sim.text))) == (False, 2)


@pytest.mark.slow
@pytest.mark.parametrize(("played", "rated"), [(7, False), (8, True)])
async def test_a_match_that_is_cut_short_is_rated_from_halfway(sim, played, rated):
    await duel(sim)
    await play(sim, [sim.ann, sim.bob], played)
    recap = await stopped(sim)
    assert (bool(gains(recap)), "Not rated: it ended before halfway." in recap) == (rated, not rated)


async def test_the_lobby_warns_of_a_capped_pair_and_matches_in_play_count(sim):
    for number in range(3):
        await sim.dealt(
            sim.ann, sim.bob, at=sim.guild.create_text_channel(f"side{number}"), preset="tactics", pace="manual"
        )
    await sim.slash(sim.ann, "start")
    await sim.press(sim.bob, "Join")
    assert "Not rated" not in sim.text
    await select(sim, sim.ann, "Preset", "tactics")
    assert "Not rated: two people get 3 rated matches a week." in sim.text
    await sim.press(sim.cat, "Join")
    assert "Not rated against each other, past the weekly cap (3): **Ann**–**Bob**" in sim.text
    await sim.restart()
    await sim.press(sim.ann, "Deal")
    assert [match.header.capped_pairs for match in await sim.open_matches()] == [set(), set(), set(), {(0, 1)}]


async def test_a_challenge_that_is_accepted_late_pings_the_challenger_once(sim):
    await sim.slash(sim.ann, "start", preset="tactics", opponent=sim.bob)
    assert "challenges you to Tactics!" in sim.text
    await sim.wait(9 * 60)
    await sim.press(sim.bob, "Join")
    assert sim.channel.last_message.content == f"<@{sim.ann.id}>: Tactics is dealt. Choose your card!"
    await sim.restart()
    await sim.wait(20)
    assert pinged(sim) == [[sim.bob.id], [sim.ann.id]]


@pytest.mark.parametrize(
    ("opened", "dealt", "seconds", "pings"),
    [
        ("tactics", "tactics", 50, False),
        ("tactics", "tactics", 61, True),
        ("quick", "tactics", 0, True),
        ("quick", "quick", 61, False),
    ],
)
async def test_a_deal_of_tactics_pings_whoever_may_have_looked_away(sim, opened, dealt, seconds, pings):
    await sim.slash(sim.ann, "start", preset=opened)
    await sim.press(sim.bob, "Join")
    await select(sim, sim.ann, "Preset", dealt)
    await sim.wait(seconds)
    await sim.press(sim.cat, "Join")
    await sim.press(sim.ann, "Deal")
    assert pinged(sim) == [[sim.bob.id]] * pings


async def test_the_luck_board_says_that_it_leaves_tactics_out(sim):
    assert "not counting Tactics" in text_of((await sim.slash(sim.ann, "leaderboard", board="luck")).response)


async def test_the_host_can_read_how_to_play_from_the_lobby(sim):
    await sim.slash(sim.ann, "start", preset="tactics")
    assert "How to play Tactics" in said(await sim.press(sim.ann, "Rules"))
