"""What a member sees and presses."""

import discord
import pytest

from bot.features.puzzles.model.days import Edition, daily_seed, make, noon_of, start_of
from bot.features.puzzles.model.puzzle import Rival, write_ranks
from bot.features.puzzles.model.solver import solved
from bot.store.schema import puzzle_plays
from tests.features.puzzles.lines import MONDAY, NEW_SUNDAY, NEW_WEEK, SUNDAY, cards_for, failing, puzzle_of, right
from tests.features.puzzles.screens import Screen, label, opened, read_puzzle, skip_to
from tests.harness.reading import fields, rows
from tests.harness.sim import button_id, forged, labels, pinged, private, said, text_of
from tests.harness.world import DAY, contents

YESTERDAYS = "Yesterday's puzzle"
FACES = [("🐻", Rival.IN_ORDER), ("🦊", Rival.ANSWERING)]


def listed(ranks):
    return ", ".join(map(label, ranks))


@pytest.fixture
def sim(sim):
    skip_to(sim, MONDAY)
    return sim


async def test_the_first_reply_has_the_goal_the_rules_the_picture_and_the_three_cards(sim):
    screen, puzzle = await opened(sim, sim.ann), puzzle_of(MONDAY)
    assert f"End round 4 with a score of +{solved(puzzle).par.gain}. Only that solves the puzzle." in screen.text
    assert f"The puzzle closes <t:{start_of(MONDAY + 2, None):.0f}:R>." in screen.text
    assert "🐻 Bruno plays his cards in order" in screen.text
    assert "Puzzle 7 · Try 1 of 4" in screen.text
    assert "A tie is a war" in screen.text
    assert labels(screen.message) == [*map(label, sorted(puzzle.own[:3])), "How to play", "Practice", YESTERDAYS]
    assert screen.message.embeds[0].image
    assert sim.tasks() == []
    assert not (await contents(sim.database))["holders"]


@pytest.mark.parametrize("pictures", [True, False])
@pytest.mark.parametrize("number", [SUNDAY, NEW_SUNDAY])
async def test_the_text_alone_is_enough_to_solve_it(sim, pictures, number):
    skip_to(sim, number)
    await sim.slash(sim.mod, "war-admin settings", pictures=pictures)
    screen = await opened(sim, sim.ann)
    assert bool(screen.message.attachments) == pictures
    await screen.play(solved(read_puzzle(screen.message.content.replace("`", ""))).solution().ranks)
    assert "Solved on try 1 of 4!" in screen.text
    assert not screen.message.attachments


@pytest.mark.parametrize(
    ("number", "cards", "accounts"),
    [
        (
            NEW_WEEK[0],
            "10 8 Joker",
            [
                "Your 10 beat Bruno's 9, for +1. You drew Joker, and Bruno drew 8.",
                "Your 8 lost to Bruno's 10, for −1. You drew J, and Bruno drew K.",
                "Your Joker tied with Bruno's. You won the war with your Q against Bruno's 6, for +3. You drew 7,",
            ],
        ),
        (
            NEW_SUNDAY,
            "5 A",
            [
                "Your 5 lost to Roxy's Q, for −1. You drew 9, and Roxy drew 10.",
                "Your A tied with Roxy's. You lost the war with your 6 against Roxy's 7, for −3. You drew J,",
            ],
        ),
    ],
)
async def test_a_press_tells_its_round_its_war_and_the_cards_drawn_in_the_same_message(sim, number, cards, accounts):
    skip_to(sim, number)
    screen = await opened(sim, sim.ann)
    for card, account in zip(cards.split(), accounts, strict=True):
        await screen.press(card)
        assert account in screen.text
    assert len(sim.channel.history(viewer=sim.ann)) == 1


async def test_the_answering_rivals_reply_to_each_card_is_told_and_so_is_a_war(sim):
    skip_to(sim, NEW_SUNDAY)
    screen = await opened(sim, sim.ann)
    assert "🦊 Roxy plays her lowest card that beats yours" in screen.text
    assert "A war now turns up your 10 against Roxy's 8." in screen.text
    assert "your 5 with Q, your Q with K and your A with A.\n-# Your A would start a war, for +3." in screen.text
    await screen.press("A")
    assert "your 5 with 7, your 6 with 7 and your Q with K." in screen.text
    assert "would start a war" not in screen.text


async def test_bruno_announces_no_card_for_a_round_that_will_not_be_played(sim):
    skip_to(sim, NEW_WEEK[0])
    screen = await opened(sim, sim.ann)
    assert "Bruno plays 9 now, 10 next and Joker after that." in screen.text
    await screen.play((10, 8))
    assert "Bruno plays Joker now and 8 next." in screen.text
    await screen.press("9")
    assert "Bruno plays 8 now." in screen.text


async def test_a_failed_try_is_told_the_card_and_the_last_one_opens_the_solution_beside_the_tries(sim):
    number, cards = NEW_WEEK[3], (14, 12, 11, 7)
    skip_to(sim, number)
    screen = await (await opened(sim, sim.ann)).play(cards)
    assert "This try failed. You scored 0, and the goal is +2. Playing your A in round 1 put the goal" in screen.text
    assert "You have 3 tries left" in screen.text and "closes <t:" in screen.text
    assert labels(screen.message) == ["Try again", "How to play", "Practice"]

    tries = [f"Try {count} was A, Q, J, 7. The A in round 1 lost the goal." for count in (1, 2, 3, 4)]
    second = await opened(sim, sim.ann)
    assert "Try 2 of 4" in second.text and tries[0] in second.text
    await second.play(cards * 3)
    assert "This try failed." in second.text and "You have no tries left." in second.text
    await screen.press("Try again")
    assert labels(screen.message) == ["Share", "Solution", "Practice", "Play a bot", "Boards", "Home", YESTERDAYS]

    await screen.press("Solution")
    for rank in right(number):
        assert all(each in screen.text for each in (*tries, f"Press Next to play the {label(rank)}."))
        await screen.press("Next")
    assert all(each in screen.text for each in (*tries, listed(right(number)), "That reaches the goal of +2."))
    await screen.press("Previous")
    assert f"to play the {label(right(number)[-1])}." in screen.text
    await screen.press("My result")
    assert "Puzzles failed: 1" in screen.text and "Puzzles solved" not in screen.text


async def test_a_card_that_was_offered_before_the_puzzle_changed_is_not_played_in_the_new_one(sim):
    skip_to(sim, NEW_SUNDAY)
    await sim.slash(sim.ann, "leaderboard")
    await forged(sim, sim.ann, f"karas:puzzle_card:{NEW_SUNDAY}:0:5")
    answer = text_of(sim.table())
    assert "This puzzle has changed" in answer and "Your cards: `5, Q, A`" in answer
    assert (await contents(sim.database))["puzzle_plays"] == []


async def test_a_play_of_the_first_edition_goes_on_by_its_old_buttons_to_its_own_solution(sim):
    skip_to(sim, NEW_SUNDAY)
    cards = solved(make(daily_seed(NEW_SUNDAY, Edition.FIRST))).solution().ranks
    row = {
        "member_id": sim.ann.id,
        "number": NEW_SUNDAY,
        "choices": write_ranks(cards[:1]),
        "tries": 0,
        "solved": False,
    }
    async with sim.database.write() as connection:
        await connection.execute(puzzle_plays.insert(), row)
    screen = await opened(sim, sim.ann)
    assert "Round 2 of 7" in screen.text and "Roxy" not in screen.text
    assert button_id(screen.message, label(cards[1])) == f"karas:puzzle_card:{NEW_SUNDAY}:1:{cards[1]:x}"

    await screen.play(cards[1:])
    assert "Solved on try 1" in screen.text and "others may have had different cards" in screen.text
    await screen.press("Solution")
    assert f"Try 1 was {listed(cards)}, which solved it." in screen.text
    assert f"One solution is {listed(cards)}." in screen.text
    bobs = await (await opened(sim, sim.bob)).play(right(NEW_SUNDAY))
    assert "Solved on try 1" in bobs.text and "different cards" not in bobs.text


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
    assert labels(screen.message) == ["Share", "Solution", "Practice", "Play a bot", "Boards", "Home"]

    sim.clock.skipped += DAY
    assert "That puzzle has closed" in said(await untouched.press(label(right(MONDAY)[0])))


async def test_todays_offers_yesterdays_and_says_when_the_streak_depends_on_it(sim):
    await (await opened(sim, sim.ann)).play(right(MONDAY))
    skip_to(sim, MONDAY + 2)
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


@pytest.mark.parametrize(
    ("tries", "result"),
    [
        (2, "solved War puzzle 7 on try 2 of 4.\n⬜🟩 · 🔥 Streak: 1"),
        (None, "ran out of tries at War puzzle 7.\n⬜⬜⬜⬜ · Streak: 0"),
    ],
)
async def test_a_share_tells_the_tries_once_and_invites_others(sim, tries, result):
    screen = await (await opened(sim, sim.ann)).play(cards_for(MONDAY, tries))
    await screen.press("Share")
    assert "already" in said(await (await opened(sim, sim.ann)).press("Share"))

    (post,) = public(sim)
    assert text_of(post) == f"🧩 **Ann** {result}"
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
    assert ["try 1 of 4" in post.content for post in public(sim)] == [True]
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


@pytest.mark.parametrize(("face", "rival"), FACES)
async def test_practice_is_fresh_of_the_chosen_kind_and_counts_for_nothing(sim, face, rival):
    daily = await opened(sim, sim.ann)
    before = await contents(sim.database)
    screen = Screen(sim, sim.ann, private(await daily.press("Practice")))
    assert labels(screen.message) == [f"{each} {rounds} rounds" for each in "🐻🦊" for rounds in (4, 5, 6, 7)]
    await screen.press(f"{face} 5 rounds")
    first = read_puzzle(screen.text)
    await screen.press("New puzzle")
    puzzle = read_puzzle(screen.text)
    assert {(each.rounds, each.rival) for each in (first, puzzle)} == {(5, rival)} and puzzle != first

    await screen.play(failing(puzzle))
    assert "This try failed." in screen.text
    await screen.play(solved(puzzle).solution().ranks[:2])
    assert (await contents(sim.database))["puzzle_plays"] == before["puzzle_plays"] == []
    await sim.restart()
    await screen.play(solved(puzzle).solution().ranks[2:])
    assert "Solved!" in screen.text
    assert (await contents(sim.database))["standings"] == []


@pytest.mark.parametrize("face", "🐻🦊")
async def test_practice_shows_its_solution_beside_any_failed_try(sim, face):
    screen = Screen(sim, sim.ann, private(await (await opened(sim, sim.ann)).press("Practice")))
    await screen.press(f"{face} 4 rounds")
    puzzle = read_puzzle(screen.text)
    await screen.play(failing(puzzle))
    await screen.press("Solution")
    await screen.press("Next")
    assert f"to play the {label(solved(puzzle).solution().ranks[1])}." in screen.text
    assert f"Your try was {listed(failing(puzzle))}." in screen.text


async def test_a_practice_button_that_names_no_rival_keeps_its_puzzle(sim):
    await sim.slash(sim.ann, "leaderboard")
    for custom_id in ("karas:practice_card:1:4:", "karas:practice_solution:1:4:0"):
        await forged(sim, sim.ann, custom_id)
        puzzle = read_puzzle(text_of(sim.table()))
        assert (write_ranks(sorted(puzzle.own[:3])), write_ranks(puzzle.rivals)) == ("67a", "d8967fcabe")


async def test_the_board_and_the_profile(sim):
    assert "puzzle" in rows(await sim.slash(sim.cat, "leaderboard", board="daily"))[0]
    for number, member, tries in ((MONDAY, sim.ann, 2), (MONDAY, sim.bob, 1), (MONDAY + 1, sim.ann, 1)):
        skip_to(sim, number)
        await (await opened(sim, member)).play(cards_for(number, tries))
    board = await sim.slash(sim.cat, "leaderboard", board="daily", period="week")
    assert rows(board) == ["🥇 Ann · 7 points", "🥈 Bob · 4 points"]
    profile = fields(await sim.details(sim.cat, member=sim.ann))
    assert (
        profile["Daily puzzle"] == "🔥 Streak: 2 · Longest: 2\nPuzzles solved: 1 on the first try, 1 on the second try"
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
        card + ":3": "That button or command is out of date",
        "karas:practice_new:4:nobody": "That button or command is out of date",
        "karas:practice_solution:1:4:0:2222:answering": "That button or command is out of date",
        "karas:practice_new:40": "That button or command is out of date",
        "karas:practice_card:1:4:2222222": "That button or command is out of date",
    }.items():
        assert answer in said(await forged(sim, sim.ann, custom_id))
