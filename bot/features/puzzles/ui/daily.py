"""The day's puzzle: a try, its end, and the result that a member shares."""

from discord import ButtonStyle

from bot.core import Member
from bot.features.puzzles.model.puzzle import Line, write_ranks
from bot.features.puzzles.model.state import TRIES, Result
from bot.features.puzzles.model.streaks import PuzzleStats
from bot.features.puzzles.service.puzzles import Visit
from bot.features.puzzles.ui import position
from bot.features.puzzles.ui.buttons import PuzzleButton
from bot.locales import Words
from bot.ui.awards import award_line
from bot.ui.controls import Button, Control
from bot.ui.frame import Frame, Row, dotted, lines, paragraphs
from bot.ui.names import bold
from bot.ui.tags import relative

MISSED, SOLVED = "⬜", "🟩"


def puzzle_name(number: int, _: Words) -> str:
    return _("Puzzle {number}", number=number)


def title(visit: Visit, count: int, _: Words) -> str:
    return dotted(puzzle_name(visit.progress.number, _), _("Try {count} of {tries}", count=count, tries=TRIES))


def opened_frame(visit: Visit, _: Words, *, pictures: bool, note: str | None = None) -> Frame:
    """Where the member stands. Between two tries that is the start of the next."""
    progress = visit.progress
    if visit.record:
        return over_frame(visit, _)
    line, step = progress.current, str(len(progress.choices))
    news = paragraphs(note, lines(*earlier_tries(progress.ended, _)), position.last_round(line, _))
    buttons = position.card_buttons(
        line, lambda rank: Control(PuzzleButton.CARD, progress.number, (step, write_ranks([rank])))
    )
    # A third row would push the goal off a phone's screen.
    rows = (*buttons, position.rules_button(_)), (position.practice_button(_), *other_puzzles(visit, _))
    heading = title(visit, len(progress.ended) + 1, _)
    return position.position_frame(heading, line, _, news=news or position.gist(_), rows=rows, pictures=pictures)


def pressed_frame(visit: Visit, step: int, rank: int, _: Words, *, pictures: bool) -> Frame:
    """The answer to a card's button. A doubled press gets the same as the first."""
    progress = visit.progress
    if progress.choices[step:] != (rank,):
        note = "↪️ " + _("That message is old, so no card was played.")
        return opened_frame(visit, _, pictures=pictures, note=note)
    if visit.record or progress.current.rounds:
        return opened_frame(visit, _, pictures=pictures)
    line = progress.tries[-1]
    again = Button(_("Try again"), Control(PuzzleButton.OPEN, progress.number), ButtonStyle.primary)
    return position.position_frame(
        title(visit, len(progress.tries), _),
        line,
        _,
        news=paragraphs(position.last_round(line, _), f"**{position.slipped(line, _)}**"),
        rows=((again, position.rules_button(_), position.practice_button(_)),),
        pictures=pictures,
    )


def earlier_tries(tries: tuple[Line, ...], _: Words) -> list[str]:
    """As a quote, so that they are not read as part of this one."""
    found = []
    for count, line in enumerate(tries, 1):
        found += [_("Try {count}: {cards}", count=count, cards=position.named(line.ranks)), position.slipped(line, _)]
    return [f"> {text}" for text in found]


def over_frame(visit: Visit, _: Words, *, shared: bool = False) -> Frame:
    progress, record = visit.progress, visit.record
    assert record, "only a puzzle that is over has a result"
    result, line = progress.result, progress.tries[-1]
    verdict = f"{position.slipped(line, _)} {_('No tries left.')}"
    if result.solved:
        verdict = "🎉 " + _("Solved on try {count} of {tries}!", count=result.tries, tries=TRIES)
    upcoming = _("The next puzzle comes {when}.", when=relative(visit.next_at))
    share = Control(PuzzleButton.SHARE, progress.number)
    buttons = (
        Button(_("Shared") if shared else _("Share"), share, ButtonStyle.primary, disabled=shared),
        Button(_("Solution"), Control(PuzzleButton.SOLUTION, progress.number, ("0",))),
        position.practice_button(_),
    )
    news = paragraphs(
        position.last_round(line, _),
        lines(f"**{verdict}**", record_lines(record, _)),
        lines(*(award_line(award, None, _) for award in visit.awards)),
        streak_warning(visit, record.at_stake, _) if record.at_stake else None,
        upcoming if progress.number == visit.today else None,
    )
    rows = tuple(filter(None, (buttons, other_puzzles(visit, _))))
    return position.position_frame(puzzle_name(progress.number, _), line, _, news=news, rows=rows, pictures=False)


def streak_warning(visit: Visit, number: int, _: Words) -> str:
    when = relative(visit.calendar.closing_times[number])
    if number == visit.today - 1:
        return "⏳ " + _("To keep your streak, solve yesterday's puzzle too. It closes {when}.", when=when)
    return "⏳ " + _("To keep your streak, solve puzzle {number} too. It closes {when}.", number=number, when=when)


def other_puzzles(visit: Visit, _: Words) -> Row:
    """Only a change of zone leaves more than two open."""
    names = {visit.today - 1: _("Yesterday's puzzle"), visit.today: _("Today's puzzle")}
    numbers = sorted({*visit.unfinished, visit.today} - {visit.progress.number})
    return tuple(Button(names.get(each) or puzzle_name(each, _), Control(PuzzleButton.OPEN, each)) for each in numbers)


def record_lines(record: PuzzleStats, _: Words) -> str:
    """For a profile too."""
    results = [*(Result(count, solved=True) for count in range(1, TRIES + 1)), Result(TRIES, solved=False)]
    spread = zip(results, (*record.spread, record.failed), strict=True)
    counts = (f"`{tries_taken(result)}`\N{NO-BREAK SPACE}×{count}" for result, count in spread if count)
    return lines(
        dotted(streak(record, _), _("Longest: {count}", count=record.best_streak)),
        _("Tries taken: {spread}", spread=dotted(*counts)),
    )


def streak(record: PuzzleStats, _: Words) -> str:
    return ("🔥 " if record.streak else "") + _("Streak: {count}", count=record.streak)


def tries_taken(result: Result) -> str:
    return f"{result.tries if result.solved else 'X'}/{TRIES}"


def solution_frame(visit: Visit, step: int, _: Words, *, pictures: bool) -> Frame:
    number = visit.progress.number
    return position.solution_frame(
        puzzle_name(number, _),
        visit.progress.puzzle,
        step,
        lambda to: Control(PuzzleButton.SOLUTION, number, (str(to),)),
        Button(_("My result"), Control(PuzzleButton.OPEN, number)),
        _,
        pictures=pictures,
    )


def share_frame(visit: Visit, member: Member, _: Words) -> Frame:
    """Public, so it names no card and no round."""
    assert visit.record, "only a puzzle that is over is shared"
    result = visit.progress.result
    squares = MISSED * (result.tries - result.solved) + SOLVED * result.solved
    return Frame(
        content=lines(
            dotted(f"🧩 {bold(member.name)}", puzzle_name(visit.progress.number, _), tries_taken(result)),
            dotted(squares, streak(visit.record, _)),
        ),
        rows=((play_button(_),),),
    )


def play_button(_: Words) -> Button:
    """Opens today's puzzle for whoever presses it, on a message of any age."""
    return Button(_("Play"), Control(PuzzleButton.TODAY), ButtonStyle.primary)
