"""Practice. Nothing of it is stored: each button carries its puzzle's seed and the cards played."""

from discord import ButtonStyle

from bot.features.puzzles.model.puzzle import SIZES, Line, Puzzle, Ranks, write_ranks
from bot.features.puzzles.model.solver import solved
from bot.features.puzzles.ui import position
from bot.features.puzzles.ui.buttons import PuzzleButton
from bot.locales import Words
from bot.ui.controls import Button, Control
from bot.ui.frame import Frame, paragraphs


def sizes_frame(_: Words) -> Frame:
    sizes = tuple(
        Button(_.plural("{n} round", "{n} rounds", rounds), Control(PuzzleButton.PRACTICE_NEW, rounds))
        for rounds in SIZES
    )
    return Frame(content=_("Choose a size. Practice does not count."), rows=(sizes,))


def after(seed: int, puzzle: Puzzle, ranks: Ranks) -> Control:
    return Control(PuzzleButton.PRACTICE_CARD, seed, (str(puzzle.rounds), write_ranks(ranks)))


def solution_at(seed: int, puzzle: Puzzle, step: int) -> Control:
    return Control(PuzzleButton.PRACTICE_SOLUTION, seed, (str(puzzle.rounds), str(step)))


def another(puzzle: Puzzle, _: Words) -> Button:
    return Button(_("New puzzle"), Control(PuzzleButton.PRACTICE_NEW, puzzle.rounds))


def practice_frame(seed: int, line: Line, _: Words, *, pictures: bool) -> Frame:
    puzzle, news = line.puzzle, position.last_round(line, _) or position.gist(_)
    others = another(puzzle, _), position.rules_button(_)
    if not line.over:
        rows = [position.card_buttons(line, lambda rank: after(seed, puzzle, (*line.ranks, rank))), others]
    elif line.gain == solved(puzzle).par.gain:
        news, rows = paragraphs(news, f"🎉 **{_('Solved!')}**"), [(another(puzzle, _), position.practice_button(_))]
    else:
        again = Button(_("Try again"), after(seed, puzzle, ()), ButtonStyle.primary)
        news = paragraphs(news, f"**{position.slipped(line, _)}**")
        rows = [(again, Button(_("Solution"), solution_at(seed, puzzle, 0))), others]
    return position.position_frame(_("Practice"), line, _, news=news, rows=tuple(rows), pictures=pictures)


def solution_frame(seed: int, puzzle: Puzzle, step: int, _: Words, *, pictures: bool) -> Frame:
    return position.solution_frame(
        _("Practice"), puzzle, step, lambda to: solution_at(seed, puzzle, to), another(puzzle, _), _, pictures=pictures
    )
