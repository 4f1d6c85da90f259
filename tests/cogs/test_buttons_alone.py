"""Nobody needs to know a second command."""

from bot.boards.ranking import BOARDS
from bot.locales import words
from bot.ui.boards import BOARD_TEXTS
from tests.features.duels import visits as duels
from tests.features.league import screens as league
from tests.features.puzzles.lines import MONDAY, right
from tests.features.puzzles.screens import label, skip_to
from tests.features.solo import screens as solo
from tests.harness.sim import controls, labels, private, text_of


def text(screen):
    return text_of(screen.message)


async def test_from_help_buttons_alone_reach_everything(sim):
    async def press(screen, name, member=sim.ann):
        """The screen that the member reads next: a new private message, or the same one changed."""
        answer = await sim.press(member, name, screen)
        return private(answer) if answer.response and answer.response.id != screen.id else screen

    skip_to(sim, MONDAY)
    await league.signed_up(sim, sim.bob, sim.cat)
    first = private(await sim.slash(sim.ann, "help"))

    puzzle = await press(first, "Daily puzzle")
    for rank in right(MONDAY):
        await press(puzzle, label(rank))
    assert "Solved on try 1 of 4!" in text(puzzle)

    board, titles = await press(puzzle, "Boards"), set()
    assert "At the top: **Ann**" in text(board)
    for value in [option.value for option in boards_menu(board).options]:
        await sim.answered(await sim.ann.select(board, [value], custom_id=boards_menu(board).custom_id))
        titles.add(board.message.embeds[0].title.split(" · ")[0])
    assert titles == {"Hall of fame", *(BOARD_TEXTS[name].name(words("en")) for name in BOARDS)}

    match = await press(puzzle, "Play a bot")
    while solo.cards(match):
        await press(match, solo.cards(match)[-1])
    assert "Match over" in text(match)
    review = await press(match, "Review")
    assert "Chance of winning" in text(review) and "Play a bot" in labels(review)

    home = await press(match, "Home")
    assert "Puzzle streak: 1" in text(await press(home, "My profile"))

    await press(home, "Open a table")
    await sim.press(sim.bob, "Join")
    await sim.press(sim.ann, "Deal")
    assert "Flip" in labels(sim.table())
    table = sim.table()
    for member in sim.ann, sim.bob:
        await sim.press(member, "Skip to end", table)

    await press(await press(home, "Slow duel"), "Post a challenge")
    await sim.press(sim.bob, "Accept")
    home = await press(puzzle, "Home")
    duel = await press(home, "Next duel")
    await press(duel, duels.cards(duel)[0].label)
    assert "Waiting for **Bob**" in text(duel)

    entry = await press(await press(home, "League"), "Enter")
    assert "You are in the next league." in text(entry)
    await league.to_league_time(sim)
    home = await press(entry, "Home")
    assert "The league awaits your cards for today." in text(home)
    moves = await press(home, "Your moves")
    while league.cards(moves):
        await press(moves, league.cards(moves)[0])
    assert "Your cards are chosen." in text(moves)
    assert "Today's puzzle is waiting for you." in text(moves)
    assert "Try 1 of 4" in text(await press(moves, "Daily puzzle"))


def boards_menu(screen):
    return next(each for each in controls(screen) if getattr(each, "placeholder", None) == "Boards")
