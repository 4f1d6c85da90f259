"""The four levels of bot: their names, the record against each, and what the master says."""

from dataclasses import replace

import pytest

from bot.match.choices import next_choices
from tests.harness.ladder import climb, ladder_of
from tests.harness.sim import labels

UNPLAYED = ["☆☆ Kiškis easy", "☆☆ Bartukas normal", "☆☆ Vilkas hard", "☆☆ Lapė master"]


@pytest.fixture
def even_luck(monkeypatch):
    monkeypatch.setattr("bot.service.match_repository.luck", lambda: 0.5)


async def test_a_first_win_offers_the_next_level_and_the_profile_keeps_the_record(sim, even_luck):
    await climb(sim, "easy", winner=1)
    assert labels(sim.table()) == ["Rematch", "Review", "Record"]
    await climb(sim, "easy", winner=0)
    assert "First win at this level: easy." in sim.text
    first_win = sim.table()
    await climb(sim, "easy", winner=0)
    assert labels(sim.table()) == ["Rematch", "Review", "Record"]

    await sim.press(sim.ann, "Next level: normal", first_win)
    assert "**Bartukas** 🤖 normal" in sim.text
    await sim.slash(sim.mod, "stop")
    assert await ladder_of(sim, sim.ann) == [
        "★☆ Kiškis easy · Wins: 2 of 3",
        "☆☆ Bartukas normal · Wins: 0 of 1",
        "☆☆ Vilkas hard",
        "☆☆ Lapė master",
    ]
    assert await ladder_of(sim, sim.bob) == UNPLAYED


async def test_the_recap_counts_down_to_the_second_star_and_announces_it_once(sim, even_luck):
    recaps = []
    for winner in (0, 1, 0, 0, 0):
        await climb(sim, "easy", winner)
        recaps.append(sim.text)
    assert "Beat Kiškis (easy) 2 times in a row for a second star." in recaps[1]
    assert "Win the next match against Kiškis (easy) for a second star." in recaps[2]
    assert ["earn the second star" in recap for recap in recaps] == [False, False, False, True, False]
    assert "★★ easy · Wins: 4 of 5" in recaps[4]
    assert not any("does not count" in recap for recap in recaps)


async def test_a_win_by_skipping_to_the_end_is_no_win_on_the_ladder(sim):
    played = 0
    while not played or "**Ann** wins" not in sim.text:
        await sim.played(sim.ann, preset="tactics", level="master")
        played += 1
    assert "First win" not in sim.text
    assert "A win earns stars only if you play it out yourself." in sim.text
    assert "sees a habit" not in sim.text
    assert (await ladder_of(sim, sim.ann))[-1] == f"☆☆ Lapė master · Wins: 0 of {played}"


async def test_a_short_duel_a_larger_table_and_a_match_with_a_friend_are_not_on_the_ladder(sim, even_luck):
    await climb(sim, "hard", winner=0, limit=1)
    assert "First win" not in sim.text
    await sim.played(sim.ann, sim.bob, preset="tactics")
    await sim.slash(sim.ann, "start", preset="tactics")
    for label in ("Add bot", "Add bot", "Deal"):
        await sim.press(sim.ann, label)
    await sim.slash(sim.mod, "stop")
    assert await ladder_of(sim, sim.ann) == UNPLAYED


@pytest.mark.parametrize("level", ["hard", "master"])
async def test_only_the_master_says_which_habit_it_saw(sim, even_luck, level):
    await climb(sim, level, winner=1)
    assert ("**Lapė** 🤖 sees a habit: the highest card" in sim.text) == (level == "master")


async def test_the_master_plays_the_same_after_a_restart_and_whatever_has_been_chosen(sim):
    async def answers(**changes):
        (match,) = await sim.open_matches()
        match = replace(match, attention=replace(match.attention, **changes))
        return match.story.memory, [next_choices(match, lambda luck=luck: luck / 10)[1] for luck in range(10)]

    await sim.dealt(sim.ann, preset="tactics", level="master")
    for _ in range(5):
        await sim.press(sim.ann, "High")
        await sim.until(lambda: "choose" in sim.text)
    before = await answers()
    assert len(before[0].rounds) == 5
    await sim.restart()
    assert await answers() == before
    for rank in before[0].position.sides[0].open:
        assert await answers(chosen={0: rank}) == before
