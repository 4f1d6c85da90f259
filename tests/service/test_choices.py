"""What a match of Tactics stores of who chose, and of how it ended."""

import asyncio

from bot.match import play
from bot.match.state import Cause, Chooser
from tests.harness.databases import migrated, restore
from tests.harness.world import ANN, BOB, World, contents

PERSON, BOT, LOT, OUTAGE, ONLY_CARD, SKIPPED, UNKNOWN = Chooser


async def choose(world, match, member, slot="high"):
    return await world.act(match, member, play.choose, round_number=match.story.game.rounds + 1, slot=slot)


async def revealed(world, match):
    match = await world.services.match_repository.step(match)
    while match.story.game.fighters:
        match = await world.services.match_repository.step(match)
    return match


async def reloaded(world, match):
    world.restart()
    return (await world.saved(match)).state


async def test_each_choice_says_who_made_it_and_a_skipped_match_where_it_was_cut_short(world):
    match = await world.dealt(ANN, BOB, bots=1, preset="tactics")
    for member in (ANN, BOB):
        match = await revealed(world, await choose(world, match, member))
    match = await reloaded(world, await choose(world, match, ANN))
    assert match.chosen_by == ((PERSON, LOT, BOT), (LOT, PERSON, BOT))

    ended = await reloaded(world, await world.services.match_repository.finish(match, Cause.MODERATOR))
    assert ended.chosen_by[:4] == (*match.chosen_by, (PERSON, SKIPPED, SKIPPED), (SKIPPED,) * 3)
    assert [[who is None for who in each] for each in ended.chosen_by] == [
        [rank is None for rank in each] for each in ended.choices
    ]
    assert ended.cut_short_at == match.story.steps


async def test_a_match_that_was_shown_to_its_end_was_not_cut_short_and_its_results_know_their_game(world):
    match = await world.dealt(ANN, BOB, preset="tactics", limit=1)
    whole = await reloaded(world, await world.finished(await revealed(world, match)))
    skipped_at_once = await reloaded(world, await world.played(ANN, BOB))
    assert (whole.cut_short_at, skipped_at_once.cut_short_at) == (None, 0)
    assert [row["tactics"] for row in (await contents(world.database))["results"]] == [True, True, False, False]


async def test_a_choice_made_before_a_voted_end_is_saved_stands_and_takes_back_the_vote(world, monkeypatch):
    running, chosen = world.services.match_repository, asyncio.Event()
    match = await world.dealt(ANN, BOB, preset="tactics")
    for member in (ANN, BOB):
        match = await world.act(match, member, play.ask_to_skip)
    change = running.change

    async def after_the_choice(match_id, transition):
        monkeypatch.setattr(running, "change", change)
        await choose(world, match, ANN)
        chosen.set()
        return await change(match_id, transition)

    monkeypatch.setattr(running, "change", after_the_choice)
    match = await reloaded(world, await running.finish(match, Cause.ASKED))
    highest = match.story.game.hands[0].open[-1].rank
    assert (chosen.is_set(), match.attention.chosen, match.attention.skips) == (True, {0: highest}, {1})


async def test_older_choices_say_that_it_is_unknown_and_older_results_learn_their_game(tmp_path, sqlite_url):
    restore(tmp_path / "karas.db", "0007")
    world = World(await migrated(sqlite_url))
    stored = await contents(world.database)
    rated, playing = [(await world.services.match_repository.get(match_id)).state for match_id in (1000, 1001)]
    playing = await reloaded(world, await revealed(world, playing))
    await world.database.close()

    assert ({who for each in rated.chosen_by for who in each} - {None}, rated.cut_short_at) == ({UNKNOWN}, None)
    assert playing.chosen_by == ((UNKNOWN,) * 3, (PERSON, LOT, BOT))
    games = {row["id"]: "tactics" in row["setup"] for row in stored["matches"]}
    assert [row["tactics"] for row in stored["results"]] == [games[row["match_id"]] for row in stored["results"]]
    assert any(row["tactics"] for row in stored["results"])
