"""What the database of revision 0018 holds opens whole."""

from bot.core import Caller
from tests.features.progress.playing import progress_of
from tests.features.puzzles.lines import NEW_SUNDAY, right, turn_to
from tests.harness.databases import migrated, restore
from tests.harness.world import ANN, HOME, World


async def test_a_members_progress_private_match_and_puzzle_are_as_they_were_left(tmp_path, sqlite_url):
    restore(tmp_path / "karas.db", "0018")
    world, caller = World(await migrated(sqlite_url)), Caller(ANN, HOME, 1)
    turn_to(world, NEW_SUNDAY)
    progress, solo = await progress_of(world), await world.solo.open(2000, caller)
    puzzle = (await world.puzzles.open(caller)).progress
    await world.services.tasks.stop()
    await world.database.close()

    assert (progress.stars, progress.form.matches, progress.feats) == (
        1,
        1,
        {"flawless", "front_runner", "mind_reader"},
    )
    assert (solo.resumed, solo.match.setup.level, len(solo.match.story.choices)) == (True, "normal", 1)
    assert puzzle.choices == right(NEW_SUNDAY)[:2]
