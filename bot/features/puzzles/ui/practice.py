"""Practice. Nothing of it is stored: each button carries its puzzle's seed and the cards played."""

from discord import ButtonStyle

from bot.features.puzzles.model.puzzle import SIZES, Line, Puzzle, Ranks, Rival, write_ranks
from bot.features.puzzles.model.solver import solved
from bot.features.puzzles.ui import position
from bot.features.puzzles.ui.buttons import PuzzleButton
from bot.features.puzzles.ui.rivals import EMOJI, habit
from bot.locales import Words
from bot.ui.controls import Button, Control, play_bot_button
from bot.ui.frame import Frame, lines, paragraphs


def menu_frame(_: Words) -> Frame:
    rows = tuple(
        tuple(
            Button(f"{EMOJI[rival]} " + _.plural("{n} round", "{n} rounds", rounds), new(rival, rounds))
            for rounds in SIZES
        )
        for rival in Rival
    )
    choose = _("Choose a rival and a length. Practice does not count, and you can try as often as you like.")
    return Frame(content=paragraphs(lines(*(habit(rival, _) for rival in Rival)), choose), rows=rows)


def rival_detail(rival: Rival) -> tuple[str, ...]:
    """An id that names no rival means the in-order one."""
    return () if rival is Rival.IN_ORDER else (rival.value,)


def new(rival: Rival, rounds: int) -> Control:
    return Control(PuzzleButton.PRACTICE_NEW, rounds, rival_detail(rival))


def after(seed: int, puzzle: Puzzle, ranks: Ranks) -> Control:
    detail = str(puzzle.rounds), write_ranks(ranks), *rival_detail(puzzle.rival)
    return Control(PuzzleButton.PRACTICE_CARD, seed, detail)


def solution_at(seed: int, tried: Line, step: int) -> Control:
    detail = str(tried.puzzle.rounds), str(step), write_ranks(tried.ranks), *rival_detail(tried.puzzle.rival)
    return Control(PuzzleButton.PRACTICE_SOLUTION, seed, detail)


def another(puzzle: Puzzle, _: Words) -> Button:
    return Button(_("New puzzle"), new(puzzle.rival, puzzle.rounds))


def practice_frame(seed: int, line: Line, _: Words, *, pictures: bool) -> Frame:
    puzzle, news = line.puzzle, position.last_round(line, _)
    others = another(puzzle, _), position.rules_button(after(seed, puzzle, line.ranks), _)
    if not line.over:
        news = f"{position.underway(line, _) if line.rounds else position.gist(_)} {position.prompt(_)}"
        rows = [position.card_buttons(line, lambda rank: after(seed, puzzle, (*line.ranks, rank))), others]
    elif line.gain == solved(puzzle).par.gain:
        reached = _("You reached the goal of {gain}.", gain=position.par(puzzle))
        onwards = _("Press **New puzzle** for another like it, or **Practice** to choose again.")
        news = paragraphs(news, f"🎉 **{_('Solved!')}** {reached}", onwards)
        rows = [(another(puzzle, _), position.practice_button(_)), (play_bot_button(_),)]
    else:
        again = Button(_("Try again"), after(seed, puzzle, ()), ButtonStyle.primary)
        news = paragraphs(
            news, position.failure(line, _), _("Press **Try again**, or **Solution** to see how it is done.")
        )
        rows = [(again, Button(_("Solution"), solution_at(seed, line, 0))), others]
    return position.position_frame(_("Practice"), line, _, news=news, rows=tuple(rows), pictures=pictures)


def solution_frame(seed: int, tried: Line, step: int, _: Words, *, pictures: bool) -> Frame:
    return position.solution_frame(
        _("Practice"),
        "> " + _("Your try was {cards}.", cards=position.named(tried.ranks)) if tried.rounds else None,
        tried.puzzle,
        step,
        lambda to: solution_at(seed, tried, to),
        another(tried.puzzle, _),
        _,
        pictures=pictures,
    )
