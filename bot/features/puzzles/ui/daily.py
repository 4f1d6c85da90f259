"""The day's puzzle: a try, its end, and the result that a member shares."""

from discord import ButtonStyle

from bot.core import NO_SERVER, Member
from bot.features.puzzles.model.calendar import Calendar
from bot.features.puzzles.model.days import Edition, edition_of
from bot.features.puzzles.model.puzzle import write_ranks
from bot.features.puzzles.model.state import TRIES, Progress
from bot.features.puzzles.model.streaks import PuzzleStats
from bot.features.puzzles.service.puzzles import BOARD, Today, Visit
from bot.features.puzzles.ui import position
from bot.features.puzzles.ui.buttons import PuzzleButton
from bot.locales import Words
from bot.ui.awards import award_line
from bot.ui.controls import Action, Button, Control, boards_button, daily_puzzle_button, home_button, play_bot_button
from bot.ui.frame import Frame, Prompt, Row, dotted, lines, paragraphs, relative
from bot.ui.home import Group, Offer
from bot.ui.names import bold

MISSED, SOLVED = "⬜", "🟩"


def puzzle_name(number: int, _: Words) -> str:
    return _("Puzzle {number}", number=number)


def title(visit: Visit, count: int, _: Words) -> str:
    return dotted(puzzle_name(visit.progress.number, _), _("Try {count} of {tries}", count=count, tries=TRIES))


def card_control(progress: Progress, rank: int) -> Control:
    """It names the edition, so that a card seen in one puzzle is never played in another of the same number."""
    edition = () if progress.edition is Edition.FIRST else (str(progress.edition.value),)
    return Control(PuzzleButton.CARD, progress.number, (str(len(progress.choices)), write_ranks([rank]), *edition))


def rules_button(progress: Progress, _: Words) -> Button:
    return position.rules_button(Control(PuzzleButton.OPEN, progress.number), _)


def closing(visit: Visit, _: Words) -> str:
    return _("The puzzle closes {when}.", when=relative(visit.closes_at))


def opened_frame(visit: Visit, _: Words, *, pictures: bool, note: str | None = None) -> Frame:
    """Where the member stands. Between two tries that is the start of the next."""
    progress = visit.progress
    if visit.record:
        return over_frame(visit, _)
    line = progress.current
    opening = None if progress.tries else position.gist(_)
    story = position.underway(line, _) if line.rounds else opening
    now = " ".join(filter(None, (story, position.prompt(_), closing(visit, _))))
    news = paragraphs(note, position.past_tries(progress.ended, _), now)
    buttons = position.card_buttons(line, lambda rank: card_control(progress, rank))
    # A third row would push the goal off a phone's screen.
    rows = (*buttons, rules_button(progress, _)), (position.practice_button(_), *other_puzzles(visit, _))
    heading = title(visit, len(progress.ended) + 1, _)
    return position.position_frame(heading, line, _, news=news, rows=rows, pictures=pictures)


def pressed_frame(visit: Visit, edition: Edition, step: int, rank: int, _: Words, *, pictures: bool) -> Frame:
    """The answer to a card's button. A doubled press gets the same as the first."""
    progress = visit.progress
    if progress.edition is not edition:
        note = "↪️ " + _("This puzzle has changed since that message, so no card was played.")
        return opened_frame(visit, _, pictures=pictures, note=note)
    if progress.choices[step:] != (rank,):
        note = "↪️ " + _("That message is old, so no card was played.")
        return opened_frame(visit, _, pictures=pictures, note=note)
    if visit.record or progress.current.rounds:
        return opened_frame(visit, _, pictures=pictures)
    line = progress.tries[-1]
    again = Button(_("Try again"), Control(PuzzleButton.OPEN, progress.number), ButtonStyle.primary)
    left = _.plural(
        "You have {n} try left, so press **Try again**.",
        "You have {n} tries left, so press **Try again**.",
        TRIES - len(progress.tries),
    )
    return position.position_frame(
        title(visit, len(progress.tries), _),
        line,
        _,
        news=paragraphs(position.last_round(line, _), position.failure(line, _), f"{left} {closing(visit, _)}"),
        rows=((again, rules_button(progress, _), position.practice_button(_)),),
        pictures=pictures,
    )


def over_frame(visit: Visit, _: Words, *, shared: bool = False) -> Frame:
    progress, record = visit.progress, visit.record
    assert record, "only a puzzle that is over has a result"
    result, line = progress.result, progress.tries[-1]
    if result.solved:
        solve = _("Solved on try {count} of {tries}!", count=result.tries, tries=TRIES)
        verdict = f"🎉 **{solve}** " + _("You reached the goal of {gain}.", gain=position.par(progress.puzzle))
    else:
        verdict = lines(
            position.failure(line, _), _("You have no tries left. Press **Solution** to see how it is done.")
        )
    changed = _("You began this puzzle before the bot was updated, so others may have had different cards.")
    upcoming = f"{next_puzzle(visit.next_at, _)} " + _("**Play a bot** for a whole match.")
    share = Control(PuzzleButton.SHARE, progress.number)
    buttons = (
        Button(_("Shared") if shared else _("Share"), share, ButtonStyle.primary, disabled=shared),
        Button(_("Solution"), Control(PuzzleButton.SOLUTION, progress.number, ("0",))),
        position.practice_button(_),
    )
    boards = () if visit.server.guild_id == NO_SERVER else (boards_button(_, BOARD),)
    news = paragraphs(
        position.last_round(line, _),
        lines(verdict, earnings(result.points, visit.rank, _) if visit.rank else None),
        changed if progress.edition is not edition_of(progress.number) else None,
        record_lines(record, _),
        lines(*(award_line(award, None, _) for award in visit.awards)),
        streak_warning(visit.calendar, record.at_stake, _) if record.at_stake else None,
        upcoming if progress.number == visit.today else None,
    )
    rows = tuple(filter(None, (buttons, (play_bot_button(_), *boards, home_button(_)), other_puzzles(visit, _))))
    return position.position_frame(puzzle_name(progress.number, _), line, _, news=news, rows=rows, pictures=False)


def earnings(points: int, rank: int, _: Words) -> str:
    return _.plural(
        "That earns {n} point, and you are number {rank} on the puzzle's board.",
        "That earns {n} points, and you are number {rank} on the puzzle's board.",
        points,
        rank=rank,
    )


def next_puzzle(at: float, _: Words) -> str:
    return _("The next puzzle comes {when}.", when=relative(at))


def daily_offer(_: Words) -> Offer:
    pitch = "🧩 " + _("The **Daily puzzle** takes a few minutes, and has no luck in it.")
    return Offer(daily_puzzle_button(_), pitch, Group.ALONE)


def today_prompt(today: Today, _: Words) -> Prompt:
    """For the home, and for a member who has just moved in another game."""
    record = today.record
    news = _("Today's puzzle is waiting for you.")
    if today.result.over:
        done = _("You have solved today's puzzle.") if today.result.solved else _("You have no tries left today.")
        news = f"{done} {next_puzzle(today.next_at, _)}"
    text = lines(
        f"🧩 {news}",
        streak(record, _) if record.streak else None,
        streak_warning(today.calendar, record.at_stake, _) if record.at_stake else None,
    )
    return Prompt(text, daily_puzzle_button(_), today.calendar.closing_times[today.calendar.today])


def streak_warning(calendar: Calendar, number: int, _: Words) -> str:
    when = relative(calendar.closing_times[number])
    if number == calendar.today - 1:
        return "⏳ " + _("To keep your streak, solve yesterday's puzzle too. It closes {when}.", when=when)
    return "⏳ " + _("To keep your streak, solve puzzle {number} too. It closes {when}.", number=number, when=when)


def other_puzzles(visit: Visit, _: Words) -> Row:
    """Only a change of zone leaves more than two open."""
    names = {visit.today - 1: _("Yesterday's puzzle"), visit.today: _("Today's puzzle")}
    numbers = sorted({*visit.unfinished, visit.today} - {visit.progress.number})
    return tuple(Button(names.get(each) or puzzle_name(each, _), Control(PuzzleButton.OPEN, each)) for each in numbers)


def record_lines(record: PuzzleStats, _: Words) -> str:
    """For a profile too."""
    first, second, third, fourth = record.spread
    by_try = (
        _("{count} on the first try", count=first),
        _("{count} on the second try", count=second),
        _("{count} on the third try", count=third),
        _("{count} on the fourth try", count=fourth),
    )
    spread = ", ".join(text for text, count in zip(by_try, record.spread, strict=True) if count)
    return lines(
        dotted(streak(record, _), _("Longest: {count}", count=record.best_streak)),
        _("Puzzles solved: {spread}", spread=spread) if spread else None,
        _("Puzzles failed: {count}", count=record.failed) if record.failed else None,
    )


def streak(record: PuzzleStats, _: Words) -> str:
    return ("🔥 " if record.streak else "") + _("Streak: {count}", count=record.streak)


def solution_frame(visit: Visit, step: int, _: Words, *, pictures: bool) -> Frame:
    number = visit.progress.number
    return position.solution_frame(
        puzzle_name(number, _),
        position.past_tries(visit.progress.ended, _),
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
    values = {"name": bold(member.name), "number": visit.progress.number, "tries": TRIES}
    if result.solved:
        news = _("{name} solved War puzzle {number} on try {count} of {tries}.", count=result.tries, **values)
    else:
        news = _("{name} ran out of tries at War puzzle {number}.", **values)
    return Frame(content=lines(f"🧩 {news}", dotted(squares, streak(visit.record, _))), rows=((play_button(_),),))


def play_button(_: Words) -> Button:
    """Opens today's puzzle for whoever presses it, on a message of any age."""
    return Button(_("Play"), Control(Action.DAILY), ButtonStyle.primary)
