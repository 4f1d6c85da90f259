"""The daily post that names a month's winners."""

from datetime import date
from types import SimpleNamespace

import pytest

from bot.features.puzzles.model.daily_post import DailyPost
from bot.features.puzzles.model.days import number_of
from bot.features.puzzles.service.puzzles import PuzzleService
from tests.features.puzzles.lines import solve
from tests.harness.reading import embed_of, rows
from tests.harness.sim import labels, private
from tests.harness.world import as_member, utc

DECEMBER = ["🏆 December 2027 is over.", "The month's best at the puzzle:"]


async def back_at(sim, *time):
    await sim.restart(after=utc(*time) - sim.clock.now())
    await sim.wait(1)


async def solves(sim, member, tries=1, number=None):
    bot = SimpleNamespace(puzzles=PuzzleService(sim.env.bot.services))
    await solve(bot, as_member(member), tries, sim.guild.id, number)


def posts(sim):
    return [message for message in sim.channel.history() if "Play" in labels(message)]


def endings(sim):
    """For each post, its lines about a month."""
    return [post.content.partition("\n\n")[2].replace("**", "").splitlines() for post in posts(sim)]


@pytest.fixture(autouse=True)
async def on_new_years_eve(sim):
    await back_at(sim, 2027, 12, 31, 12)
    await sim.slash(sim.mod, "war-admin daily", time="9:00", zone="Europe/Vilnius")


async def test_a_years_last_month_is_named_once_its_last_puzzle_has_closed(sim, past):
    for member, tries in ((sim.ann, 2), (sim.bob, 3), (sim.mod, 4)):
        await solves(sim, member, tries)
    await past.win(sim.bob, sim.ann, times=2)
    await past.win(sim.ann, sim.bob)

    await back_at(sim, 2028, 1, 1, 20)
    await solves(sim, sim.cat, number=number_of(date(2027, 12, 31)))
    await solves(sim, sim.mod)
    for day in (2, 2, 3, 4):
        await back_at(sim, 2028, 1, day, 7 + len(posts(sim)))

    podium = ["🥇 Cat · 4 points", "🥈 Ann · 3 points", "🥉 Bob · 2 points"]
    assert endings(sim) == [[], [*DECEMBER, *podium, "⚔️ Most matches won: Bob · 2 wins"], [], []]
    hall = private(await sim.press(sim.ann, "Hall of fame", posts(sim)[1]))
    assert rows(hall) == ["📅 December 2027", "Daily puzzle · Cat", "Wins · Bob"]
    board = await sim.slash(sim.ann, "leaderboard", board="daily", period="last_month")
    assert (embed_of(board).title, rows(board)) == ("Daily puzzle · last month", [*podium, "`#4` Mod · 1 point"])


async def test_an_excluded_member_is_on_no_podium_and_undoing_it_brings_back_only_their_results(sim, past):
    async def last_month():
        return rows(await sim.slash(sim.cat, "leaderboard", board="daily", period="last_month"))

    for member, tries in ((sim.ann, 1), (sim.bob, 2)):
        await solves(sim, member, tries)
    await past.win(sim.ann, sim.bob)
    await past.services.servers.exclude(sim.guild.id, sim.ann.id)
    await back_at(sim, 2028, 1, 2, 8)
    assert (endings(sim), await last_month()) == ([[*DECEMBER, "🥇 Bob · 3 points"]], ["🥇 Bob · 3 points"])

    await sim.env.bot.services.servers.lift_exclusion(sim.guild.id, sim.ann.id)
    assert await last_month() == ["🥇 Ann · 4 points", "🥈 Bob · 3 points"]
    hall = private(await sim.press(sim.ann, "Hall of fame", posts(sim)[0]))
    assert rows(hall) == ["📅 December 2027", "Daily puzzle · Bob"]


async def test_a_month_with_nobody_gets_no_word(sim):
    await solves(sim, sim.ann, None)
    await back_at(sim, 2028, 1, 2, 8)
    assert (endings(sim), labels(posts(sim)[0])) == ([[]], ["Play"])


async def test_a_tie_for_first_is_shared_and_leaves_no_second_place(sim, past):
    for member, tries in ((sim.ann, 1), (sim.bob, 1), (sim.cat, 2), (sim.mod, 3)):
        await solves(sim, member, tries)
    await past.win(sim.cat, sim.mod)
    await past.win(sim.mod, sim.cat)
    await back_at(sim, 2028, 1, 2, 8)
    assert endings(sim) == [
        [*DECEMBER, "🥇 Ann and Bob · 4 points", "🥉 Cat · 3 points", "⚔️ Most matches won: Cat and Mod · 1 win"]
    ]


@pytest.mark.parametrize("back", [(1, 3), (3, 10)], ids=["until the 3rd", "until March"])
async def test_a_bot_that_is_down_from_the_31st_names_the_month_in_its_first_post(sim, back):
    await sim.slash(sim.mod, "war-admin daily", time="15:00")
    await back_at(sim, 2027, 12, 31, 14)
    await solves(sim, sim.ann)
    month, day = back
    # Before the post's time, so that the clean-up comes first.
    await back_at(sim, 2028, month, day, 2)
    await back_at(sim, 2028, month, day, 14)
    await back_at(sim, 2028, month, day + 1, 14)
    assert endings(sim) == [[], [*DECEMBER, "🥇 Ann · 4 points"], []]


async def test_a_post_that_discord_refuses_leaves_the_month_to_the_next(sim):
    await solves(sim, sim.ann)
    sim.env.inject_error("POST", "/channels/*/messages", status=403, code=50013, times=1)
    for day in (2, 3, 4):
        await back_at(sim, 2028, 1, day, 8)
    assert endings(sim) == [[*DECEMBER, "🥇 Ann · 4 points"], []]


async def test_a_post_that_went_out_just_before_a_crash_is_not_repeated_the_next_day(sim):
    await solves(sim, sim.ann)
    await back_at(sim, 2028, 1, 1, 8)
    schedules = sim.env.bot.services.schedules
    before = await schedules.get(DailyPost, sim.guild.id)
    await back_at(sim, 2028, 1, 2, 8)
    # What is stored when the process dies between the request and the note of its success.
    crashed = before.tried(before.day_at(before.next_at), sim.clock.now())
    await sim.env.bot.services.schedules.change(DailyPost, sim.guild.id, lambda _: crashed)
    await back_at(sim, 2028, 1, 3, 8)
    assert [bool(each) for each in endings(sim)] == [False, True, False]


async def test_a_change_of_zone_that_keeps_the_last_puzzle_open_puts_the_winners_off(sim):
    await sim.slash(sim.mod, "war-admin daily", zone="Pacific/Honolulu")
    await solves(sim, sim.ann)
    await back_at(sim, 2028, 1, 1, 12)
    await sim.slash(sim.mod, "war-admin daily", zone="Pacific/Auckland")
    await back_at(sim, 2028, 1, 1, 21)
    await back_at(sim, 2028, 1, 2, 21)
    assert [bool(each) for each in endings(sim)] == [False, True]


async def test_a_servers_first_post_does_not_name_a_month_of_long_ago(sim):
    await solves(sim, sim.ann)
    await sim.slash(sim.mod, "war-admin daily", enabled=False)
    await back_at(sim, 2028, 3, 10, 2)
    await sim.slash(sim.mod, "war-admin daily", enabled=True)
    for day in (10, 11):
        await back_at(sim, 2028, 3, day, 8)
    assert endings(sim) == [[], []]


async def test_a_servers_first_post_on_the_1st_does_not_name_the_month_before_last(sim):
    await solves(sim, sim.ann)
    await sim.slash(sim.mod, "war-admin daily", enabled=False)
    await back_at(sim, 2028, 2, 1, 2)
    await sim.slash(sim.mod, "war-admin daily", enabled=True)
    await back_at(sim, 2028, 2, 1, 8)
    assert endings(sim) == [[]]


async def test_a_reset_on_the_last_day_leaves_the_month_to_be_named_once_when_it_is_over(sim):
    await solves(sim, sim.ann, 2)
    await sim.env.bot.services.servers.end_season(sim.guild.id, 1)
    await solves(sim, sim.bob)
    for day in (1, 2, 3):
        await back_at(sim, 2028, 1, day, 8)
    assert endings(sim) == [[], [*DECEMBER, "🥇 Ann · 3 points"], []]
