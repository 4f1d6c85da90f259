"""What ended matches and solved puzzles store, on both databases."""

import asyncio
from dataclasses import replace
from unittest.mock import patch

import pytest

from bot.features.progress import store
from bot.features.progress.model.feats import Feat, NewFeat
from bot.features.progress.service import ProgressService
from bot.match.state import Cause
from bot.review.accuracy import accuracy
from bot.service.clean_up import sweep
from bot.service.scheduler import Due
from bot.settings import Shards
from bot.store import erasure, ladder
from tests.features.progress.playing import (
    deal,
    even_luck,
    flawless,
    lost,
    never_behind,
    play_on,
    play_tactics,
    progress_of,
    score_of,
)
from tests.features.puzzles.lines import MONDAY, solve, turn_to
from tests.harness.databases import migrated, until_done_or_blocked
from tests.harness.world import ANN, AWAY, BOB, DAY, HOME, World, columns_naming, contents


@pytest.fixture
def world(database, no_logged_errors):
    return World(database)


def review_of(world, match):
    return ProgressService(world.services).store_review(Due(match.id, 0, 0, 0))


async def skip(world, cause=Cause.ASKED):
    return await world.services.match_repository.finish(await play_on(world, await deal(world), rounds=3), cause)


async def awards(world, match):
    return [award.feat for _, award in (await world.services.match_repository.view(match)).awards]


async def test_three_wins_in_four_across_servers_and_seasons_earn_the_second_star(world):
    first = await play_tactics(world)
    await play_tactics(world, wanted=lost, guild=AWAY)
    await world.services.servers.end_season(HOME, 1)
    await play_tactics(world, guild=AWAY)
    assert (await score_of(world)).stars == 1
    last = await play_tactics(world)

    score = await score_of(world)
    assert (score.wins, score.matches, score.first_star_in, score.second_star_in) == (3, 4, first.id, last.id)
    async with world.database.read() as connection:
        assert [await ladder.present_level(connection, each.id) for each in (ANN, BOB)] == ["normal", "easy"]


@pytest.mark.parametrize("cause", [Cause.ASKED, Cause.PAUSED, Cause.OFF_SCREEN])
async def test_cutting_matches_short_breaks_a_run(world, cause):
    for _ in range(2):
        await play_tactics(world)
    for _ in range(2):
        await skip(world, cause)
    await play_tactics(world)
    score = await score_of(world)
    assert (score.stars, score.wins, score.matches) == (1, 3, 5)


async def test_leaving_matches_waiting_does_not_keep_them_out_of_a_run(world):
    for _ in range(2):
        await play_tactics(world)
    waiting = [await deal(world), await deal(world, wanted=lost)]
    await play_tactics(world)
    assert (await score_of(world)).stars == 1

    await world.finished(await play_on(world, waiting[0]))
    assert (await score_of(world)).stars == 2


async def test_someone_who_is_absent_earns_nothing_from_what_the_lots_win(world):
    match = await world.finished(await play_on(world, await deal(world, mind="random"), minds=(None, None)))
    await world.wait(0)

    assert match.outcome.winners == (0,)
    progress = await progress_of(world)
    assert (progress.stars, progress.form, progress.feats, progress.ladder["easy"].matches) == (0, None, set(), 1)


async def test_a_match_lost_after_the_hosts_outage_took_a_choice_is_not_held_against_the_member(world):
    match = await play_on(world, await deal(world), minds=(None, None), rounds=1, online=False)
    await world.services.match_repository.finish(match, Cause.PAUSED)
    assert (await score_of(world)).matches == 0


async def test_the_review_waits_for_its_deadline_survives_a_kill_and_counts_once(world):
    with patch("bot.service.replays.reviewing", side_effect=AssertionError):
        match = await play_tactics(world, mind="greedy")
    assert (await progress_of(world)).form is None

    world.clock.time += 3 * DAY
    world.restart()
    await world.wait(0)
    await review_of(world, match)

    form, review = (await progress_of(world)).form, await world.services.match_repository.replays.review(match)
    assert (form.accuracy, form.matches) == (accuracy([review.losses(0)]), 1)


async def test_only_the_choices_before_a_skip_are_measured(world):
    with patch("bot.service.match_repository.luck", even_luck):
        match = await skip(world)
    await review_of(world, match)
    review = await world.services.match_repository.replays.review(match)
    async with world.database.read() as connection:
        (measured,) = await store.measured(connection, ANN.id)
    assert not measured.whole
    assert measured.losses.lost_by_lots == sum(each.options[0].loss_by_lot for each in review.rounds[:3])


async def test_both_players_of_a_match_between_people_are_measured_and_neither_climbs(world):
    await review_of(world, await play_tactics(world, ANN, BOB))
    ann, bob = await progress_of(world, ANN), await progress_of(world, BOB)
    assert ann.form.accuracy > bob.form.accuracy
    assert ann.stars == bob.stars == 0


async def test_only_twenty_matches_are_kept(world):
    match = await play_tactics(world)
    await review_of(world, match)
    async with world.database.write() as connection:
        (measured,) = await store.measured(connection, ANN.id)
        for later in range(1, 25):
            other = replace(match.with_header(id=match.id + later), ended_at=match.ended_at + later)
            await store.add_measured(connection, ANN.id, other, measured)
        assert len(await store.measured(connection, ANN.id)) == 20


@pytest.mark.parametrize(("wanted", "feat"), [(flawless, Feat.FLAWLESS), (never_behind, Feat.FRONT_RUNNER)])
async def test_a_feat_is_on_the_recap_that_first_earned_it_before_and_after_the_review_is_stored(world, wanted, feat):
    first = await play_tactics(world, wanted=wanted)
    assert feat in (before := await awards(world, first))
    await review_of(world, first)
    assert await awards(world, first) == before
    assert await awards(world, await play_tactics(world, wanted=wanted)) == []
    assert (await progress_of(world)).feats == set(before)


async def test_progress_outlives_its_matches_and_their_server(world):
    matches = [await play_tactics(world, wanted=flawless), await play_tactics(world, guild=AWAY)]
    for match in matches:
        await review_of(world, match)
    before = await progress_of(world)
    async with world.database.write() as connection:
        await erasure.drop_matches(connection, [matches[0].id])
        await erasure.erase_server(connection, AWAY)
    await sweep(world.services, Shards(1), {HOME})

    await review_of(world, matches[0])
    assert await progress_of(world) == before
    assert (before.stars, before.form.matches, Feat.FLAWLESS in before.feats) == (1, 2, True)


async def test_a_review_that_finishes_after_an_erasure_writes_nothing(world):
    match, replays = await play_tactics(world, wanted=flawless), world.services.match_repository.replays
    review = replays.review

    async def erased_meanwhile(match):
        await world.services.privacy.forget(ANN.id)
        return await review(match)

    with patch.object(replays, "review", erased_meanwhile):
        await review_of(world, match)
    assert columns_naming(await contents(world.database), ANN) == set()


async def test_an_erasure_waits_for_a_review_that_is_being_written_and_deletes_it(postgres_url):
    world = World(await migrated(postgres_url))
    match, add_feats, erasing = await play_tactics(world, wanted=flawless), store.add_feats, []

    async def erased_meanwhile(*arguments):
        erasing.append(asyncio.create_task(world.services.privacy.forget(ANN.id)))
        await until_done_or_blocked(erasing[0], world.database)
        await add_feats(*arguments)

    with patch.object(store, "add_feats", erased_meanwhile):
        await review_of(world, match)
    await erasing[0]
    assert columns_naming(await contents(world.database), ANN) == set()
    await world.database.close()


async def test_matches_that_end_at_once_in_two_servers_both_count(world):
    played = [await play_on(world, await deal(world, guild=guild)) for guild in (HOME, AWAY, HOME + 9)]
    await asyncio.gather(*map(world.finished, played))
    score = await score_of(world)
    assert (score.wins, score.stars) == (3, 2)


async def test_a_week_of_first_tries_is_a_feat_and_a_second_try_starts_it_again(world):
    earned = {}
    for day, tries in enumerate([1, 2, *[1] * 8]):
        if day:
            await world.wait(DAY)
            await world.services.uptime.save()
        else:
            turn_to(world, MONDAY)
            world.restart()
        earned[day] = (await solve(world, ANN, tries)).awards
    assert {day: each for day, each in earned.items() if each} == {
        0: (NewFeat(Feat.FIRST_TRY),),
        6: (NewFeat(Feat.SUNDAY_BEST),),
        8: (NewFeat(Feat.PERFECT_WEEK),),
    }


async def test_days_on_which_the_host_slept_do_not_break_a_week_of_first_tries(world):
    for day in (0, 1, 2, 6, 7, 8, 9):
        turn_to(world, MONDAY + day)
        world.restart()
        await world.services.uptime.save()
        visit = await solve(world, ANN)
    assert NewFeat(Feat.PERFECT_WEEK) in visit.awards
