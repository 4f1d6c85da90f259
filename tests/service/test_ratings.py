"""Which matches of Tactics are rated, and what that does to the boards."""

from dataclasses import replace
from itertools import count, repeat

import pytest
from openskill.models import PlackettLuce
from sqlalchemy import update

from bot.boards.ranking import DAILY_CAP
from bot.locales import words
from bot.match import play
from bot.match.rivalry import Conduct
from bot.store import schema
from bot.ui.boards import board_frame
from bot.ui.match import match_frame
from bot.ui.profile import profile_frame
from tests.harness.databases import migrated, restore
from tests.harness.world import ANN, BOB, CAT, DAN, DAY, HOME, World, person


async def played(world, *members, **options):
    world.clock.time += 1
    match = await world.dealt(*members, preset="tactics", **options)
    for member in members:
        match = await world.act(match, member, play.choose, round_number=1, slot="high")
    # No choice is held against anyone after that one.
    while not match.story.game.outcome and match.story.game.rounds < 8:
        match = await world.services.match_repository.step(match, online=False)
    return await world.finished(match)


async def recap(world, match):
    view = await world.services.match_repository.view(match)
    return match_frame(view.with_header(place=replace(view.place, pictures=False)), 0).description


async def standing(world, member):
    return (await world.services.boards.profile(HOME, member, member)).standing


async def test_ratings_of_two_are_those_of_the_library_and_the_recap_and_profile_show_each_change(world):
    model = PlackettLuce()
    expected = dict(zip((ANN, BOB, CAT, DAN), repeat(model.rating()), strict=False))
    for players in [(ANN, BOB), (BOB, ANN), (DAN, ANN), (CAT, DAN), (ANN, CAT), (ANN, DAN)]:
        match = await played(world, *players)
        places = (await world.services.match_repository.view(match)).summary.places()
        teams = [[model.rating(expected[one].mu, expected[one].sigma)] for one in players]
        for member, (new,) in zip(players, model.rate(teams, ranks=list(places)), strict=True):
            change = round(40 * new.mu) - round(40 * expected[member].mu)
            told = f"{round(40 * new.mu)}\N{NO-BREAK SPACE}({f'{change:+}'.replace('-', '−') if change else 0})"
            assert f"**{member.name}**\N{NO-BREAK SPACE}{told}" in await recap(world, match)
            profile = profile_frame(await world.services.boards.profile(HOME, member, member), member, [], words("en"))
            assert dict(profile.fields)["Tactics rating"].startswith(told)
            expected[member] = new

    for period in ("all", "week"):
        world.clock.time += 30 * DAY
        page = await world.page("rating", period)
        lines = board_frame(page, words("en")).description.splitlines()
        assert lines[:2] == [f"🥇 **Ann** · {round(40 * expected[ANN].mu)}", "*Provisional*"]
        assert [row.standing.name for row in page.rows][:1] == ["Ann"]
        assert len(lines[2:]) == 3


@pytest.mark.parametrize(
    ("options", "why"),
    [({"bots": 1}, "a bot played"), ({"cards": 12}, "10 cards each"), ({"limit": 14}, "`limit:15`")],
)
async def test_only_the_default_game_between_people_is_rated(world, options, why):
    assert why in await recap(world, await played(world, ANN, BOB, **options))
    assert (await standing(world, ANN)).rated_matches == 0


async def test_one_player_past_the_daily_cap_leaves_the_match_unrated(world):
    for _ in range(DAILY_CAP):
        await world.played(ANN, CAT, limit=1)
    assert "past the daily cap" in await recap(world, await played(world, ANN, BOB))
    assert (await standing(world, BOB)).rated_matches == 0


async def test_three_matches_a_week_between_two_people_are_rated(world):
    await played(world, ANN, BOB, CAT)
    await world.services.privacy.forget(CAT.id)
    for _ in range(2):
        assert "Rating: " in await recap(world, await played(world, ANN, BOB))
    assert "3 rated matches a week" in await recap(world, await played(world, BOB, ANN))
    assert "past the weekly cap (3): **Ann**–**Bob**" in await recap(world, await played(world, ANN, BOB, DAN))
    # The world's clock starts on a Wednesday.
    world.clock.time += 5 * DAY
    assert "Rating: " in await recap(world, await played(world, ANN, BOB))


async def test_an_established_rating_takes_three_opponents_and_outlives_their_erasure_until_a_new_season(world):
    for opponent in (BOB, BOB, BOB, CAT, CAT):
        await played(world, ANN, opponent)
    own_place, *_ = board_frame(await world.services.boards.page(HOME, "rating", "all", 1, [ANN]), words("en")).fields
    assert "provisional · 1 opponent to go" in own_place.value
    await played(world, ANN, DAN)
    before = (await world.page("rating")).rows[0]
    await world.services.privacy.forget(BOB.id)
    assert (await world.page("rating")).rows[0] == before
    world.clock.time += 7 * DAY
    await played(world, ANN, DAN)
    assert board_frame(await world.page("rating"), words("en")).description.startswith("🥇 **Ann**")

    await world.services.servers.end_season(HOME, 1)
    await played(world, ANN, DAN)
    assert (await world.page("rating")).champions[0].members == (ANN,)
    assert (await standing(world, ANN)).rated_matches == 1


async def test_tactics_counts_for_wins_and_stays_off_the_luck_board(world):
    for _ in range(4):
        await world.played(ANN, BOB, limit=1)
    await played(world, ANN, BOB)
    assert not (await world.page("luck")).rows
    await world.played(ANN, BOB, limit=1)
    before = board_frame(await world.page("luck"), words("en")).description
    for _ in range(3):
        await played(world, ANN, BOB)
    assert board_frame(await world.page("luck"), words("en")).description == before
    assert await world.played_counts() == {"Ann": 9, "Bob": 9}


async def test_being_forgotten_does_not_lift_the_weekly_cap(world):
    for _ in range(3):
        await played(world, ANN, BOB)
    await world.services.privacy.forget(BOB.id)
    assert "3 rated matches a week" in await recap(world, await played(world, ANN, BOB))
    world.clock.time += 1
    await world.services.servers.end_season(HOME, 1)
    assert "Rating: " in await recap(world, await played(world, ANN, BOB))


async def test_an_erased_opponent_counts_against_newcomers_alone_and_not_in_a_match_that_is_dealt(world):
    await played(world, CAT, DAN)
    for _ in range(3):
        await played(world, ANN, BOB)
    newcomer = person(9, "Eve")
    dealt = await world.dealt(ANN, newcomer, preset="tactics")
    await world.services.privacy.forget(BOB.id)
    world.restart()
    assert not (await world.saved(dealt)).state.header.capped_pairs
    assert "Rating: " in await recap(world, await played(world, ANN, CAT))
    assert "3 rated matches a week" in await recap(world, await played(world, ANN, newcomer))


async def test_choices_missed_in_an_outage_make_nobody_away(world):
    match = await world.dealt(ANN, BOB, preset="tactics")
    while match.story.game.rounds < 3:
        match = await world.services.match_repository.step(match, online=False)
    assert match.present == {0, 1}


async def with_a_lot_for_bob_in_round_1(world, *, online):
    """Both choose in every later round."""
    match = await world.act(
        await world.dealt(ANN, BOB, preset="tactics"), ANN, play.choose, round_number=1, slot="high"
    )
    match = await world.services.match_repository.step(match, online=online)
    while not (game := match.story.game).outcome:
        for member in () if game.fighters else (ANN, BOB):
            match = await world.act(match, member, play.choose, round_number=game.rounds + 1, slot="high")
        match = await world.services.match_repository.step(match)
    return await world.finished(match)


@pytest.mark.parametrize(
    ("online", "why"),
    [(True, "they did not choose in round 1: **Bob**."), (False, "presses could not reach me in round 1: **Bob**.")],
)
async def test_a_lot_in_round_1_rates_nobody_uses_up_no_rated_match_and_blames_no_player_for_an_outage(
    world, online, why
):
    for _ in range(3):
        assert f"Not rated, because {why}" in await recap(
            world, await with_a_lot_for_bob_in_round_1(world, online=online)
        )
    assert [(await standing(world, member)).rated_matches for member in (ANN, BOB)] == [0, 0]
    assert "Rating: " in await recap(world, await played(world, ANN, BOB))


async def test_a_recap_does_not_deny_a_rating_that_an_earlier_release_gave_for_a_choice_in_round_2(world, monkeypatch):
    with monkeypatch.context() as earlier:
        earlier.setattr("bot.boards.rating.conduct", lambda match: Conduct())
        match = await with_a_lot_for_bob_in_round_1(world, online=True)
    world.restart()
    text = await recap(world, match)
    assert ("Rating: " in text, "Not rated" in text) == (True, False)


async def test_a_provisional_rating_wins_no_season(world):
    await played(world, ANN, BOB)
    await world.services.servers.end_season(HOME, 1)
    assert not [season for season in (await world.page("rating")).champions if season.members]


async def test_a_match_from_before_the_upgrade_is_not_judged_by_what_it_did_not_store(world):
    match = await world.dealt(ANN, BOB, preset="tactics")
    while match.story.game.rounds < 2:
        match = await world.services.match_repository.step(match)
    async with world.database.write() as connection:
        await connection.execute(update(schema.matches).values(chosen_by="[]"))
    world.restart()
    match = (await world.saved(match)).state
    while not match.story.game.outcome:
        match = await world.services.match_repository.step(match)
    text = await recap(world, await world.finished(match))
    assert ("Rating: " in text, "Not rated" in text, "walking away" in text) == (True, False, False)


async def test_matches_rated_by_an_earlier_release_count_towards_the_weekly_cap(tmp_path, sqlite_url):
    restore(tmp_path / "karas.db", "0007")
    world = World(await migrated(sqlite_url))
    world.ids = count(2000)
    recaps = [await recap(world, await played(world, ANN, BOB)) for _ in range(3)]
    await world.database.close()
    assert ["3 rated matches a week" in text for text in recaps] == [False, False, True]
