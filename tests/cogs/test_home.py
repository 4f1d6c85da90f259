"""`/war help`, the pages behind it, and the buttons that lead from one game to the next."""

from dataclasses import replace

import discord
import pytest

from tests.features.duels.visits import accepted, cards, choose
from tests.features.puzzles.lines import MONDAY, cards_for, right
from tests.features.puzzles.screens import Screen, opened, skip_to
from tests.harness.sim import SETTINGS, controls, hidden_channel, labels, private, said, text_of


@pytest.fixture(autouse=True)
def on_a_monday(sim):
    skip_to(sim, MONDAY)


async def home(sim, member, at=None):
    """The whole home, whether or not the member has played."""
    screen = private(await sim.slash(member, "help", at))
    if "More" in labels(screen):
        await sim.press(member, "More", screen)
    return screen


def text(screen):
    return text_of(screen.message)


def link(screen, label):
    return next(control.url for control in controls(screen) if control.label == label)


async def test_a_newcomer_sees_three_things_until_they_have_played(sim):
    first = private(await sim.slash(sim.ann, "help"))
    assert labels(first) == ["Daily puzzle", "Play a bot", "Open a table", "More"]
    assert "/war" not in text(first)

    await sim.press(sim.ann, "Play a bot", first)
    await (await opened(sim, sim.bob)).play(right(MONDAY)[:1])
    for member in sim.ann, sim.bob:
        assert {"Slow duel", "Boards", "My profile"} < set(labels(private(await sim.slash(member, "help"))))


async def test_what_awaits_a_newcomer_is_among_their_three_things(sim):
    await sim.slash(sim.bob, "duel", opponent=sim.ann)
    await sim.slash(sim.cat, "start")
    first = private(await sim.slash(sim.ann, "help"))
    assert labels(first) == ["Next duel", "Go to the table", "Daily puzzle", "More"]
    assert "Accept" in labels(private(await sim.press(sim.ann, "Next duel", first)))


async def test_the_home_follows_the_puzzle_and_the_streak(sim):
    assert "Today's puzzle is waiting for you." in text(await home(sim, sim.ann))
    await (await opened(sim, sim.ann)).play(right(MONDAY))
    await (await opened(sim, sim.bob)).play(cards_for(MONDAY, tries=None))
    assert "You have solved today's puzzle. The next puzzle comes <t:" in text(await home(sim, sim.ann))
    assert "You have no tries left today." in text(await home(sim, sim.bob))

    skip_to(sim, MONDAY + 1)
    assert "Today's puzzle is waiting for you.\n🔥 Streak: 1" in text(await home(sim, sim.ann))
    skip_to(sim, MONDAY + 2)
    assert "To keep your streak, solve yesterday's puzzle too." in text(await home(sim, sim.ann))


async def test_a_free_seat_is_told_only_to_those_who_could_take_it(sim):
    secret = hidden_channel(sim, sim.ann, sim.bob)
    await sim.slash(sim.ann, "start", secret)
    screen = await home(sim, sim.bob)
    assert f"A table in <#{secret.id}> has a free seat." in text(screen)
    assert link(screen, "Go to the table").endswith(f"/{secret.id}/{sim.table(secret).id}")
    for member in sim.ann, sim.cat:
        assert "free seat" not in text(await home(sim, member))

    await sim.press(sim.ann, "Deal", sim.table(secret))
    assert "free seat" not in text(await home(sim, sim.bob))


async def test_the_home_tells_of_the_next_cup_and_then_of_an_open_one(sim):
    await sim.slash(sim.mod, "war-admin cup-night", weekday="friday", time="19:00", zone="Europe/Vilnius")
    screen = await home(sim, sim.ann)
    assert "Next cup night: <t:" in text(screen)

    await sim.press(sim.ann, "Open a cup", screen)
    screen = await home(sim, sim.bob)
    assert "is open to all. The cup starts <t:" in text(screen)
    assert link(screen, "Go to the cup").endswith(f"/{sim.table().id}")
    assert "Open a cup" not in labels(screen)


async def test_outside_the_games_channel_the_home_points_to_it_and_opens_nothing(sim):
    games = sim.guild.create_text_channel("games")
    await sim.slash(sim.mod, "war-admin settings", channel=games)
    screen = await home(sim, sim.ann)
    assert f"Matches open only in <#{games.id}>" in text(screen)
    assert not {"Open a table", "Slow duel", "Open a cup"} & set(labels(screen))
    assert {"Open a table", "Slow duel", "Open a cup"} < set(labels(await home(sim, sim.ann, games)))


async def test_a_table_opened_from_the_home_is_no_reply_to_a_private_message(sim):
    answer = await sim.press(sim.ann, "Open a table", await home(sim, sim.ann))
    assert "Your table is open" in said(answer)
    assert "Join" in labels(sim.table())
    assert sim.table().type is discord.MessageType.default


async def test_a_result_says_what_it_earned_and_where_that_puts_the_member(sim):
    await (await opened(sim, sim.bob)).play(right(MONDAY))
    screen = await (await opened(sim, sim.ann)).play(cards_for(MONDAY, tries=2))
    assert "That earns 3 points, and you are number 2 on the puzzle's board." in screen.text
    assert "**Ann** · 3 points" in said(await screen.press("Boards"))
    assert "That earns" not in (await (await opened(sim, sim.cat)).play(cards_for(MONDAY, tries=None))).text


async def test_the_puzzle_and_two_duels_are_one_visit(sim):
    await accepted(sim, sim.bob, sim.ann, days=1)
    await accepted(sim, sim.cat, sim.ann, days=3)
    puzzle = await (await opened(sim, sim.ann)).play(right(MONDAY))
    assert "2 duels are waiting for you." in puzzle.text

    first = private(await puzzle.press("Next duel"))
    assert "Bob" in text(first) and "is waiting for you" not in text(first)
    await choose(sim, sim.ann, first)
    assert "1 duel is waiting for you." in text(first)

    second = private(await sim.press(sim.ann, "Next duel", first))
    await choose(sim, sim.ann, second)
    assert "Waiting for **Cat**" in text(second) and "waiting for you" not in text(second)
    assert "Waiting for your move: 0" in said(await puzzle.press("Next duel"))


async def test_a_move_in_a_duel_leads_on_to_an_unsolved_puzzle(sim):
    position = await choose(sim, sim.bob, await accepted(sim))
    assert "Today's puzzle is waiting for you." in text(position)
    assert "Try 1 of 4" in said(await sim.press(sim.bob, "Daily puzzle", position))


async def test_how_to_play_opens_on_the_puzzle_and_leads_back_to_the_same_try(sim):
    daily = await (await opened(sim, sim.ann)).play(right(MONDAY)[:1])
    practice = Screen(sim, sim.ann, private(await daily.press("Practice")))
    for _ in "a length", "a card":
        await practice.press(labels(practice.message)[0])
    for screen in daily, practice:
        before = screen.text
        await screen.press("How to play")
        assert "A tie is war" in screen.text
        for tab, title in ("Tactics", "How to play Tactics"), ("Plain War", "How to play War"):
            await screen.press(tab)
            assert title in screen.text
        await screen.press("Back")
        assert screen.text == before


async def test_how_to_play_opens_on_tactics_from_a_duel_or_a_bot_and_leads_back(sim):
    solo = private(await sim.press(sim.bob, "Play a bot", await home(sim, sim.bob)))
    for screen in solo, (duel := await accepted(sim)):
        before = labels(screen)
        await sim.press(sim.bob, "How to play", screen)
        assert "How to play Tactics" in text(screen) and "Low, Middle and High" not in text(screen)
        await sim.press(sim.bob, "Back", screen)
        assert labels(screen) == before
    assert cards(duel)


async def test_a_lobbys_rules_are_still_its_own_after_a_look_at_another_game(sim):
    await sim.slash(sim.ann, "start", limit=7)
    screen = private(await sim.press(sim.ann, "Rules"))
    before = text(screen), labels(screen)
    for tab in "Daily puzzle", "Plain War":
        await sim.press(sim.ann, tab, screen)
    assert (text(screen), labels(screen)) == before
    assert "7 rounds" in text(screen)
    assert link(screen, "Go to the table").endswith(f"/{sim.table().id}")


async def test_the_commands_are_behind_a_button_and_a_manager_sees_theirs(sim):
    for member in sim.ann, sim.mod:
        screen = await home(sim, member)
        assert ("Set up" in labels(screen)) == (member is sim.mod)
        await sim.press(member, "Commands", screen)
        for command in sim.env.bot.tree.get_command("war").commands:
            assert f"`/war {command.name}`: {command.description}" in text(screen)
        assert text(screen).count("/war-admin") == (member is sim.mod)
        await sim.press(member, "Back", screen)
        assert "Play a bot" in labels(screen)


async def test_privacy_is_the_hosts_link_or_else_a_page_that_leads_to_erasure(sim):
    assert link(await home(sim, sim.ann), "Privacy") == SETTINGS.privacy_url

    sim.env.bot.runtime.settings = replace(SETTINGS, privacy_url=None)
    await (await opened(sim, sim.ann)).play(right(MONDAY))
    screen = await home(sim, sim.ann)
    await sim.press(sim.ann, "Privacy", screen)
    assert "Karas stores your Discord id" in text(screen)
    question = private(await sim.press(sim.ann, "Erase my data", screen))
    assert "More" not in labels(private(await sim.slash(sim.ann, "help")))
    await sim.press(sim.ann, "Erase my data", question)
    assert "More" in labels(private(await sim.slash(sim.ann, "help")))


async def test_a_refusal_that_one_press_would_mend_has_that_button(sim):
    await sim.press(sim.ann, "Open a table", private(await sim.slash(sim.ann, "join")))
    assert "Join" in labels(sim.table())


@pytest.mark.parametrize(
    ("board", "button", "answer"),
    [("cups", "Open a cup", "Enter"), ("predictions", "Watch", "Open a table"), ("wins", "Open a table", "Join")],
)
async def test_an_empty_board_has_the_button_for_what_it_advises(sim, board, button, answer):
    empty = (await sim.slash(sim.ann, "leaderboard", board=board)).response
    assert answer in labels((await sim.press(sim.ann, button, empty)).response)
