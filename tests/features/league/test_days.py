"""The league over its days: the sign-up, the clock, absence, and what a duel counts for."""

from datetime import datetime
from zoneinfo import ZoneInfo

import pytest
from sqlalchemy import text

from bot.boards.refusal import BoardReason
from bot.features.league.model.refusal import LeagueReason
from bot.features.league.model.state import Stage
from bot.features.league.model.table import table
from tests.features.league.host import HOUR, Host, crowd
from tests.harness.world import ANN, BOB, CAT, DAN, DAY, HOME, columns_naming, contents, refused, utc

THREE = [ANN, BOB, CAT]


@pytest.fixture
def host(database, chance):
    return Host(database)


def titles(host):
    return [frame.title or frame.content for frame in host.posts]


async def test_it_starts_at_the_first_league_time_48_hours_on_that_has_three_entrants(host):
    await host.configure(minute=11 * 60, zone="UTC")
    assert titles(host) == ["League: sign-up"]
    assert (await host.schedule()).next_at == utc(2030, 6, 15, 11)
    await host.enter([ANN, BOB])
    await host.to_league_time()
    assert await host.league() is None
    await host.enter([CAT])
    await host.to_league_time()
    assert (host.clock.time, titles(host)) == (utc(2030, 6, 16, 11), ["League: sign-up", "League · Day 1 of 15"])


async def test_a_sign_up_pauses_after_14_days_and_opens_afresh(host):
    await host.configure(minute=12 * 60, zone="UTC")
    await host.enter([ANN])
    began = host.clock.time
    while (await host.schedule()).running:
        await host.to_league_time()
    assert (host.clock.time - began, len(host.posts)) == (14 * DAY, 2)
    assert "paused" in titles(host)[-1]
    with refused(LeagueReason.NO_SIGN_UP):
        await host.enter([BOB])
    await host.wait(DAY)
    await host.configure(enabled=True)
    assert (titles(host)[-1], (await host.leagues.overview(HOME)).entered) == ("League: sign-up", [])
    assert (await host.schedule()).next_at == host.clock.time + 2 * DAY


async def test_it_takes_60_and_nobody_who_is_excluded(host):
    await host.configure(minute=0, zone="UTC")
    await host.services.servers.exclude(HOME, BOB.id)
    with refused(BoardReason.EXCLUDED):
        await host.enter([BOB])
    await host.enter(crowd(60) + crowd(1))
    with refused(LeagueReason.FULL):
        await host.enter([ANN])


async def test_a_choice_can_be_changed_hurries_nothing_and_is_refused_once_its_round_has_closed(host):
    await host.start(THREE)
    for member in THREE:
        await host.choose(member)
    match = (moves := await host.leagues.moves(HOME, ANN.id)).duels[0]
    lowest = match.story.game.hands[moves.seat_in(match)].open[0].rank
    assert await host.leagues.choose(host.caller(ANN), match.id, 1, lowest)
    await host.wait(DAY - 1)
    assert (await host.saved(match)).state.story.steps == 0
    await host.wait(1)
    match = (await host.saved(match)).state
    assert match.story.choices[0][moves.seat_in(match)] == lowest
    assert not await host.leagues.choose(
        host.caller(ANN), match.id, 1, match.story.game.hands[moves.seat_in(match)].open[0].rank
    )


async def test_a_press_between_the_close_and_the_reveal_counts_for_nothing_and_sees_the_new_round(host):
    await host.start(THREE)
    match = (moves := await host.leagues.moves(HOME, ANN.id)).duels[0]
    host.fuse = 1
    await host.to_league_time()
    assert ((await host.league()).rounds, (await host.saved(match)).state.story.steps) == (1, 0)
    assert not await host.leagues.choose(
        host.caller(ANN), match.id, 1, match.story.game.hands[moves.seat_in(match)].open[0].rank
    )
    assert [each.story.game.rounds for each in (await host.leagues.moves(HOME, ANN.id)).duels] == [1, 1]


async def test_three_missed_rounds_put_a_player_out_and_two_who_go_together_score_nothing(host):
    await host.start([*THREE, DAN])
    await host.play_days(1, [*THREE, DAN])
    await host.play_days(2, [ANN, BOB])
    assert not any(player.out for player in (await host.league()).players)
    await host.play_days(1, [ANN, BOB])
    points = {row.player.member: row.points for row in table(await host.league(), 0)}
    assert (points[CAT], points[DAN], points[ANN] + points[BOB]) == (0, 0, 10)
    assert (set(host.posts[-1].pings), (await host.leagues.overview(HOME)).entered) == ({ANN.id, BOB.id}, [ANN, BOB])
    await host.play_days(11, [ANN, BOB])
    assert "gives no title" in host.posts[-1].content
    assert not (await contents(host.database))["titles"]


async def test_a_duel_is_rated_only_if_both_chose_in_its_first_three_rounds_and_no_cap_applies(host, monkeypatch):
    monkeypatch.setattr("bot.boards.rating.RATED_A_WEEK", 0)
    await host.start(THREE)
    for _ in range(3):
        await host.choose(CAT, most=1)
        await host.play_days(1, [ANN, BOB])
    assert {row["day"] for row in (await contents(host.database))["seats"]} == {None}
    await host.play_days(12, THREE)
    stored = await contents(host.database)
    assert sum(row["member_id"] == CAT.id for row in stored["results"]) == 1
    assert [(row["counted"], row["rating"] is not None) for row in stored["results"]] == [(True, True)] * 4
    assert sum(row.points for row in table(await host.league(), 0)) == 6


async def test_the_end_gives_the_title_and_its_feat_and_the_next_league_starts_two_days_later(host):
    await host.start(THREE)
    await host.play_days(14, THREE)
    await host.wait(DAY + 90)
    champion, stored = table(await host.league(), 0)[0].player.member, await contents(host.database)
    assert [(row["kind"], row["member_id"]) for row in stored["titles"]] == [("league", champion.id)]
    assert [row["member_id"] for row in stored["feats"] if row["feat"] == "league_champion"] == [champion.id]
    assert titles(host)[-1] == "League · Champion"
    assert f"**{champion.name}** earns a new feat" in host.posts[-1].description
    assert (await host.schedule()).next_at == host.clock.time - 90 + 2 * DAY
    await host.to_league_time()
    assert (await host.league()).players[0].member == champion


@pytest.mark.parametrize(("down_hours", "rounds"), [(11.9, 1), (12.1, 0)])
async def test_a_round_waits_a_day_unless_the_bot_was_up_for_12_hours(host, down_hours, rounds):
    await host.start(THREE)
    await host.down_for(down_hours * HOUR)
    await host.to_league_time()
    assert (await host.league()).rounds == rounds
    assert ("waits one more day" in host.posts[-1].description, bool(host.posts[-1].pings)) == (not rounds, rounds)
    await host.to_league_time()
    assert (await host.league()).rounds == rounds + 1


async def test_a_host_that_sleeps_through_every_league_time_still_finishes_and_costs_nobody_their_place(host):
    await host.start(THREE)
    await host.wait(4 * HOUR)
    while (await host.league()).playing:
        await host.down_for(10 * HOUR)
        for member in THREE:
            await host.choose(member)
        await host.wait(9 * HOUR)
        await host.down_for(5 * HOUR - 1)
        await host.wait(1)
    assert not any(player.out for player in (await host.league()).players)


async def test_the_time_follows_daylight_saving_and_a_move_leaves_no_round_under_12_hours(host):
    host.clock.time, zone = utc(2030, 10, 23, 12), ZoneInfo("Europe/Vilnius")
    await host.start(THREE, zone.key)
    for _ in range(3):
        await host.play_days(1, THREE)
        assert datetime.fromtimestamp(host.clock.time, zone).hour == 18
    for minute, hours in ((19 * 60, 25), (5 * 60, 35), (7 * 60, 13)):
        await host.configure(minute=minute)
        assert (await host.schedule()).next_at - host.clock.time == hours * HOUR


async def test_switched_off_it_finishes_and_opens_no_sign_up(host):
    await host.start(THREE)
    await host.configure(enabled=False)
    await host.play_days(15, THREE)
    assert "No next league is planned." in host.posts[-1].description
    assert not [row for row in (await contents(host.database))["deadlines"] if row["kind"] == "league"]


async def test_a_lost_channel_stops_the_posts_and_not_the_play(host):
    await host.start(THREE)
    channel, host.channel = host.channel, None
    await host.play_days(2, THREE)
    await host.wait(HOUR)
    host.channel = channel
    await host.play_days(1, THREE)
    assert titles(host)[1:] == ["League · Day 1 of 15", "League · Day 4 of 15"]


@pytest.mark.parametrize("by", ["a manager", "the bot's removal"])
async def test_a_cancelled_league_has_no_results_and_no_title(host, by):
    league = await host.start(THREE)
    await host.play_days(4, THREE)
    if by == "a manager":
        await host.leagues.cancel(HOME, league.id)
    else:
        await host.services.match_repository.abandon_slow(HOME)
    await host.wait(DAY * (by != "a manager"))
    stored = await contents(host.database)
    assert ({row["status"] for row in stored["matches"]}, stored["results"], stored["titles"]) == (
        {"cancelled"},
        [],
        [],
    )
    assert ((await host.league()).stage, titles(host)[-1]) == (Stage.CANCELLED, "League over")
    with refused(LeagueReason.ALREADY_OVER):
        await host.leagues.cancel(HOME, league.id)


async def test_an_erasure_puts_a_player_out_and_leaves_no_trace(host):
    await host.start([*THREE, DAN])
    await host.play_days(2, [*THREE, DAN])
    await host.services.privacy.forget(DAN.id)
    assert columns_naming(await contents(host.database), DAN) == set()
    last = table(await host.league(), 0)[-1]
    assert (last.player.member, last.player.out, last.points) == (None, True, 0)


async def test_an_erasure_after_the_end_hands_the_title_to_nobody_else(host):
    await host.start([*THREE, DAN])
    await host.play_days(15, [*THREE, DAN])
    first = table(await host.league(), 0)[0].player
    await host.services.privacy.forget(first.member.id)
    assert table(await host.league(), 0)[0].player.number == first.number
    assert columns_naming(await contents(host.database), first.member) == set()


@pytest.mark.parametrize(
    ("damage", "playing"),
    [
        ("UPDATE matches SET deal = '{' WHERE id = (SELECT min(id) FROM matches)", True),
        ("UPDATE league_duels SET result = 'lost'", False),
        ("DELETE FROM league_players WHERE number = 1", False),
        ("DELETE FROM league_duels WHERE first_player = 1", False),
    ],
)
async def test_damage_is_set_aside_and_nothing_waits_for_ever(host, damage, playing):
    await host.start(THREE)
    async with host.database.write() as connection:
        await connection.execute(text(damage))
    await host.to_league_time()
    assert bool(await host.league()) == playing
    assert sum(row["status"] == "playing" for row in (await contents(host.database))["matches"]) == 2 * playing
    assert (await host.schedule()).next_at > host.clock.time


async def test_with_a_damaged_schedule_it_waits_and_plays_on_once_a_manager_sets_it_anew(host):
    league = await host.start(THREE)
    async with host.database.write() as connection:
        await connection.execute(text("UPDATE league_schedules SET minute = -5"))
    await host.wait(5 * DAY)
    assert await host.league() == league
    await host.configure(minute=18 * 60)
    await host.play_days(1, THREE)
    assert ((await host.league()).id, titles(host)[-1]) == (league.id, "League · Day 2 of 15")
