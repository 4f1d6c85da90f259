"""What a member sees and presses."""

import re

import discord
import pytest

from bot.features.puzzles.model.days import noon_of, start_of
from bot.features.puzzles.model.puzzle import Puzzle
from bot.features.puzzles.model.solver import solved
from bot.rules.cards import JOKER, RANK_NAMES
from bot.rules.record import RANKS
from tests.features.puzzles.lines import MONDAY, SUNDAY, cards_for, puzzle_of, right, wrong
from tests.harness.reading import fields, rows
from tests.harness.sim import button_id, forged, labels, pinged, private, said, text_of
from tests.harness.world import DAY, contents

YESTERDAYS = "Yesterday's puzzle"


def label(rank):
    return "Joker" if rank == JOKER else RANK_NAMES[rank]


def turn_to(sim, number):
    sim.clock.skipped += noon_of(number) - sim.clock.now()


class Screen:
    """One private message."""

    def __init__(self, sim, member, message):
        self.sim, self.member, self.id = sim, member, message.id

    @property
    def message(self):
        return next(each for each in self.sim.channel.history(viewer=self.member) if each.id == self.id)

    @property
    def text(self):
        return text_of(self.message).replace("**", "").replace("`", "").replace("\N{NO-BREAK SPACE}", " ")

    async def press(self, name):
        return await self.sim.answered(await self.member.click(self.message, label=name))

    async def play(self, ranks):
        for rank in ranks:
            if "Try again" in labels(self.message):
                await self.press("Try again")
            await self.press(label(rank))
        return self


async def opened(sim, member):
    return Screen(sim, member, private(await member.slash(sim.channel, "war daily")))


def read_puzzle(text):
    """From the words of its first round alone."""

    def ranks(*starts):
        found = " ".join(re.search(f"{start}(.*)", text)[1] for start in starts)
        return tuple(RANKS[name] for name in found.replace(", then", "").replace("Joker", "JK").split())

    return Puzzle(ranks("Your cards: ", "Your pile: "), ranks("Rival plays ", "Rival's pile: "))


@pytest.fixture
def sim(sim):
    turn_to(sim, MONDAY)
    return sim


async def test_the_first_reply_has_the_goal_the_rules_the_picture_and_the_three_cards(sim):
    screen, puzzle = await opened(sim, sim.ann), puzzle_of(MONDAY)
    assert f"Best possible: +{solved(puzzle).par.gain} in 4 rounds\nScore: 0" in screen.text
    assert "Puzzle 7 · Try 1 of 4" in screen.text
    assert "A tie is war" in screen.text
    assert labels(screen.message) == [*map(label, sorted(puzzle.own[:3])), "How to play", "Practice", YESTERDAYS]
    assert screen.message.embeds[0].image
    assert "A tie is war" in said(await screen.press("How to play"))
    assert sim.tasks() == []
    assert not (await contents(sim.database))["holders"]


@pytest.mark.parametrize("pictures", [True, False])
async def test_the_text_alone_is_enough_to_solve_it(sim, pictures):
    turn_to(sim, SUNDAY)
    await sim.slash(sim.mod, "war-admin settings", pictures=pictures)
    screen = await opened(sim, sim.ann)
    assert bool(screen.message.attachments) == pictures
    await screen.play(solved(read_puzzle(screen.message.content.replace("`", ""))).solution().ranks)
    assert "Solved on try 1 of 4!" in screen.text
    assert not screen.message.attachments


async def test_a_press_shows_its_round_and_its_war_in_the_same_message(sim):
    screen, puzzle = await opened(sim, sim.ann), puzzle_of(MONDAY)
    line = solved(puzzle).solution()
    assert any(each.battles for each in line.rounds)
    for number, played in enumerate(line.rounds, 1):
        battles = [f"you {label(puzzle.own[at])}, rival {label(puzzle.rivals[at])}" for at in played.battles]
        assert not battles or f"In a war: {' → '.join(battles)}" in screen.text
        await screen.press(label(played.own))
        opening = f"Round {number}: you {label(played.own)}, rival {label(played.rivals)}"
        account = "\n⚔️ War: ".join([opening, *battles])
        assert f"{account} → {played.gain:+}" in screen.text.replace("−", "-")
    assert len(sim.channel.history(viewer=sim.ann)) == 1


async def test_a_failed_try_is_told_the_round_and_the_last_one_opens_the_solution(sim):
    solver = solved(puzzle_of(MONDAY))
    slipped = f"Round {solver.slip(puzzle_of(MONDAY).follow(wrong(MONDAY)))} put +{solver.par.gain} out of reach."
    screen = await (await opened(sim, sim.ann)).play(wrong(MONDAY))
    assert slipped in screen.text
    assert labels(screen.message) == ["Try again", "How to play", "Practice"]

    second = await opened(sim, sim.ann)
    assert "Try 2 of 4" in second.text and slipped in second.text
    await second.play(wrong(MONDAY) * 3)
    assert "No tries left." in second.text
    await screen.press("Try again")
    assert labels(screen.message) == ["Share", "Solution", "Practice", YESTERDAYS]

    await screen.press("Solution")
    for rank in right(MONDAY):
        assert f"Now play {label(rank)}." in screen.text
        await screen.press("Next")
    assert f"Score: +{solver.par.gain}" in screen.text
    await screen.press("Previous")
    assert f"Now play {label(right(MONDAY)[-1])}." in screen.text
    await screen.press("My result")
    assert "X/4 ×1" in screen.text


async def test_a_doubled_press_and_a_second_message_play_no_second_card(sim):
    first, second, third = [await opened(sim, sim.ann) for _ in range(3)]
    chosen, other = labels(first.message)[:2]
    await first.press(chosen)
    await second.press(chosen)
    await third.press(other)
    assert second.text == first.text
    assert "is old, so no card was played" in third.text
    assert labels(third.message) == labels(first.message)
    assert [len(row["choices"]) for row in (await contents(sim.database))["puzzle_plays"]] == [1]


async def test_a_puzzle_opened_before_midnight_is_played_after_it_and_closes_a_day_later(sim):
    sim.clock.skipped += start_of(MONDAY + 1, None) - 120 - sim.clock.now()
    screen, untouched = await opened(sim, sim.ann), await opened(sim, sim.bob)
    sim.clock.skipped += 180
    await screen.play(right(MONDAY))
    await screen.press("Today's puzzle")
    await screen.play(right(MONDAY + 1))
    assert "Streak: 2 · Longest: 2" in screen.text
    assert labels(screen.message) == ["Share", "Solution", "Practice"]

    sim.clock.skipped += DAY
    assert "That puzzle has closed" in said(await untouched.press(label(right(MONDAY)[0])))


async def test_todays_offers_yesterdays_and_says_when_the_streak_depends_on_it(sim):
    await (await opened(sim, sim.ann)).play(right(MONDAY))
    turn_to(sim, MONDAY + 2)
    screen = await (await opened(sim, sim.ann)).play(right(MONDAY + 2))
    closes = f"<t:{start_of(MONDAY + 3, None):.0f}:R>"
    assert "Streak: 2 " in screen.text
    assert f"To keep your streak, solve yesterday's puzzle too. It closes {closes}." in screen.text

    await screen.press(YESTERDAYS)
    await screen.play(right(MONDAY + 1))
    await screen.press("Today's puzzle")
    assert "Streak: 3 " in screen.text and "To keep" not in screen.text
    assert YESTERDAYS not in labels(screen.message)


async def test_a_puzzle_on_screen_is_still_played_and_offered_after_the_zone_moves_west(sim):
    sim.clock.skipped -= 11 * 60 * 60
    screen = await opened(sim, sim.ann)
    moved = said(await sim.slash(sim.mod, "war-admin daily", time="9:00", zone="Honolulu"))
    assert "No puzzle that is open now will close any sooner." in moved
    await screen.play(right(MONDAY))
    assert "Solved" in screen.text

    bobs = await opened(sim, sim.bob)
    assert "Puzzle 6 · Try 1" in bobs.text
    await bobs.press("Puzzle 7")
    assert "Puzzle 7 · Try 1" in bobs.text


async def test_every_screen_has_the_same_streak_after_forty_days_down_and_the_clean_up(sim):
    await sim.restart()
    await sim.slash(sim.mod, "war-admin daily", time="13:00", zone="UTC")
    for number in (MONDAY - 1, MONDAY):
        screen = await opened(sim, sim.ann)
        if number < MONDAY:
            await screen.press(YESTERDAYS)
        await screen.play(right(number))
    await sim.env.bot.services.uptime.save()
    await sim.restart(after=40 * DAY + 2 * 60 * 60)
    await sim.wait(61)
    stored = await contents(sim.database)
    assert all(row["until"] > noon_of(MONDAY + 1) for row in stored["uptimes"])
    assert set(range(MONDAY + 1, MONDAY + 39)) <= {row["number"] for row in stored["judged_puzzles"] if row["excused"]}
    assert "Server streak: 2 days" in sim.channel.last_message.content

    screen = await (await opened(sim, sim.ann)).play(right(MONDAY + 40))
    await screen.press("Share")
    share = public(sim)[-1].content
    profile = fields(await sim.details(sim.bob, member=sim.ann))["Daily puzzle"]
    assert all("🔥 Streak: 3" in text for text in (screen.text, share, profile))


def public(sim):
    return [each for each in sim.channel.history() if not each.flags.ephemeral]


def channel_posts(sim):
    path = f"/channels/{sim.channel.id}/messages"
    return [each for each in sim.env.http_requests if (each.method, each.path) == ("POST", path)]


@pytest.mark.parametrize(("tries", "result"), [(2, "2/4\n⬜🟩 · 🔥 Streak: 1"), (None, "X/4\n⬜⬜⬜⬜ · Streak: 0")])
async def test_a_share_tells_the_tries_once_and_invites_others(sim, tries, result):
    screen = await (await opened(sim, sim.ann)).play(cards_for(MONDAY, tries))
    await screen.press("Share")
    assert "already" in said(await (await opened(sim, sim.ann)).press("Share"))

    (post,) = public(sim)
    assert text_of(post) == f"🧩 **Ann** · Puzzle 7 · {result}"
    assert not post.attachments
    assert "Puzzle 7 · Try 1 of 4" in said(await sim.bob.click(post, label="Play"))
    assert labels(screen.message)[:2] == ["Shared", "Solution"]


async def test_a_share_is_a_message_of_its_own_that_pings_nobody(sim):
    await (await (await opened(sim, sim.member("@everyone"))).play(right(MONDAY))).press("Share")
    (post,), (request,) = public(sim), channel_posts(sim)
    assert not post.interaction_metadata and "**@\u200beveryone**" in post.content
    assert not request.json["allowed_mentions"]["parse"] and not pinged(sim)


@pytest.mark.parametrize("right_lacked", ["send_messages", "view_channel"])
async def test_a_share_is_a_reply_where_the_bot_may_not_post(sim, right_lacked):
    screen = await (await opened(sim, sim.ann)).play(right(MONDAY))
    channel = sim.env.bot.get_channel(sim.channel.id)
    await channel.set_permissions(channel.guild.me, overwrite=discord.PermissionOverwrite(**{right_lacked: False}))
    await screen.press("Share")
    assert ["1/4" in post.content for post in public(sim)] == [True]
    assert not channel_posts(sim)


@pytest.mark.parametrize(("status", "code", "name", "requests"), [(403, 50013, "Ann", 1), (400, 200000, "…", 2)])
async def test_a_share_that_discord_refuses_goes_as_a_reply_or_without_its_name(sim, status, code, name, requests):
    screen = await (await opened(sim, sim.ann)).play(right(MONDAY))
    sim.env.inject_error("POST", "/channels/*/messages", status=status, code=code, times=1)
    await screen.press("Share")
    (post,) = public(sim)
    assert (f"**{name}**" in post.content, len(channel_posts(sim))) == (True, requests)


async def test_a_share_cannot_get_into_a_channel_where_its_member_may_not_post(sim):
    screen = await (await opened(sim, sim.ann)).play(right(MONDAY))
    channel = sim.env.bot.get_channel(sim.channel.id)
    await channel.set_permissions(
        channel.guild.get_role(sim.guild.id), overwrite=discord.PermissionOverwrite(send_messages=False)
    )
    assert "You cannot post in this channel" in said(await screen.press("Share"))


async def test_practice_is_fresh_of_the_chosen_size_and_counts_for_nothing(sim):
    daily = await opened(sim, sim.ann)
    before = await contents(sim.database)
    screen = Screen(sim, sim.ann, private(await daily.press("Practice")))
    assert labels(screen.message) == ["4 rounds", "5 rounds", "6 rounds", "7 rounds"]
    await screen.press("5 rounds")
    first = read_puzzle(screen.text)
    await screen.press("New puzzle")
    puzzle = read_puzzle(screen.text)
    assert (puzzle.rounds, first.rounds) == (5, 5) and puzzle != first

    for _ in range(5):
        await screen.press(labels(screen.message)[2])
    assert "out of reach" in screen.text
    await screen.play(solved(puzzle).solution().ranks[:2])
    assert (await contents(sim.database))["puzzle_plays"] == before["puzzle_plays"] == []
    await sim.restart()
    await screen.play(solved(puzzle).solution().ranks[2:])
    assert "Solved!" in screen.text
    assert (await contents(sim.database))["standings"] == []


async def test_practice_shows_its_solution_after_any_failed_try(sim):
    screen = Screen(sim, sim.ann, private(await (await opened(sim, sim.ann)).press("Practice")))
    await screen.press("4 rounds")
    puzzle = read_puzzle(screen.text)
    for _ in range(4):
        await screen.press(labels(screen.message)[2])
    await screen.press("Solution")
    await screen.press("Next")
    assert f"Now play {label(solved(puzzle).solution().ranks[1])}." in screen.text


async def test_the_board_and_the_profile(sim):
    assert "`/war daily`" in rows(await sim.slash(sim.cat, "leaderboard", board="daily"))[0]
    for number, member, tries in ((MONDAY, sim.ann, 2), (MONDAY, sim.bob, 1), (MONDAY + 1, sim.ann, 1)):
        turn_to(sim, number)
        await (await opened(sim, member)).play(cards_for(number, tries))
    board = await sim.slash(sim.cat, "leaderboard", board="daily", period="week")
    assert rows(board) == ["🥇 Ann · 7 points · 2 puzzles", "🥈 Bob · 4 points · 1 puzzle"]
    profile = fields(await sim.details(sim.cat, member=sim.ann))
    assert (
        profile["Daily puzzle"].replace("\N{NO-BREAK SPACE}", " ")
        == "🔥 Streak: 2 · Longest: 2\nTries taken: `1/4` ×1 · `2/4` ×1"
    )
    assert profile["Places"] == "🥇 Daily puzzle"


async def test_a_button_that_was_never_offered_is_refused(sim):
    card = button_id((await opened(sim, sim.ann)).message, label(right(MONDAY)[0]))
    await sim.slash(sim.ann, "leaderboard")
    for custom_id, answer in {
        card[:-1] + "2": "You cannot play that card",
        card + "f": "That button or command is out of date",
        f"karas:puzzle_solution:{MONDAY}:0": "Finish the puzzle first",
        f"karas:puzzle:{MONDAY + 1}": "has closed",
        f"karas:puzzle:{2**62}": "has closed",
        "karas:practice_new:40": "That button or command is out of date",
        "karas:practice_card:1:4:2222222": "That button or command is out of date",
    }.items():
        assert answer in said(await forged(sim, sim.ann, custom_id))
