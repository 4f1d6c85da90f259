"""A game's length costs no other table anything."""

import asyncio
import json
import threading
from dataclasses import replace

from bot.match import story
from bot.service.replays import STEPS_A_SLICE, Replays
from tests.harness import plants
from tests.harness.stacking import ENDLESS
from tests.harness.venue import running
from tests.host.faults.endless import endless_table, redeal


async def test_endless_games_of_format_1_hold_up_no_other_table_even_across_a_restart(tmp_path):
    async with running(tmp_path, plants.loops_go_unnoticed) as venue:
        endless = await asyncio.gather(*(endless_table(venue) for _ in range(2)))
        await redeal(venue, endless, ENDLESS)
        await asyncio.gather(*(table.ann.press(table.message, "Skip to end") for table in endless))
        for _ in range(2):
            other = await venue.dealt(limit=500, pace="manual")
            await asyncio.gather(*(member.press(other.message, "Skip to end") for member in (other.ann, other.bob)))
            await venue.until(lambda other=other: "Rematch" in other.message.labels)
            assert [table.stored("status") for table in endless] == ["playing"] * 2
            await venue.restart()


async def test_a_finished_match_is_replayed_only_for_a_missing_recap_and_then_once(tmp_path):
    async with running(tmp_path, plants.counted_replays) as venue:
        table = await endless_table(venue)
        assert json.loads(table.stored("deal"))["format"] == 2
        await redeal(venue, [table], replace(ENDLESS, format=2))
        dealt = table.frames[-1]
        table.ann.press(dealt, "Skip to end")
        await venue.until(lambda: table.stored("status = 'finished' AND shown"))
        assert "Most cards after 10000 rounds" in table.message.text

        await venue.restart()
        assert json.loads((await table.bob.press(table.message, "Record")).message.files[0].data)["format"] == 2
        assert "You have a seat" not in (await table.ann.press(table.message, "Rematch")).text
        # That was the rematch's deal.
        assert venue.bot.output.count("a replay begins") == 1

        for _ in range(2):
            written = len(table.frames)
            answers = [member.press(dealt, "Flip") for member in (table.ann, table.bob)]
            await venue.until(lambda written=written: len(table.frames) > written)
            assert all(["That match is over" in (await answer.reply()).text for answer in answers])
        assert venue.bot.output.count("a replay begins") == 2


async def test_a_long_replay_leaves_the_event_loop_at_rest_so_that_the_databases_thread_gets_its_turns(monkeypatch):
    advance, threads = story.advance, []

    def noted(*arguments):
        threads.append(threading.current_thread())
        return advance(*arguments)

    monkeypatch.setattr(story, "advance", noted)
    summary = await Replays().summary(replace(ENDLESS, format=2), ())
    assert len(threads) == summary.steps >= 10_000
    assert threads.count(threading.current_thread()) <= STEPS_A_SLICE
