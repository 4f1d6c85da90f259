"""The frames of puzzles, for the gallery."""

from functools import partial

from bot.boards.pages import Holders
from bot.boards.titles import Title, TitleKind
from bot.features.puzzles.model.calendar import calendar_at
from bot.features.puzzles.model.daily_post import DailyPost
from bot.features.puzzles.model.days import Edition, edition_of, noon_of
from bot.features.puzzles.model.state import Result, ServerDay, Solve, resume
from bot.features.puzzles.model.streaks import PuzzleStats
from bot.features.puzzles.service.puzzles import Today, Visit
from bot.features.puzzles.store.puzzles import BEST_SOLVERS
from bot.features.puzzles.ui import daily, position, practice
from bot.features.puzzles.ui.daily_post import DAILY_POST, daily_post_frame, post_frame
from bot.servers.state import Server
from bot.ui.frame import Field
from bot.ui.guides import back_row, guide_frame, slow_guides
from tests.features.puzzles.lines import MONDAY, NEW_SUNDAY, SUNDAY, cards_for, puzzle_of, right, wrong
from tests.harness.gallery.replies import homes, profile, schedule_frames
from tests.harness.limits import BIG_ID

RECORD = PuzzleStats(streak=3, best_streak=21, spread=(1, 2, 5, 1), failed=1)
NEXT_POST = partial(DAILY_POST.next_time, 1)


def visit(number, cards):
    progress = resume(number, edition_of(number), puzzle_of(number), cards)
    calendar = calendar_at(noon_of(number), None, kept={number - 2: noon_of(number) + 1})
    return Visit(Server(BIG_ID), calendar, progress, RECORD if progress.result.over else None, (number - 2, number - 1))


def puzzles(cast):
    _, members, cards = cast.words, cast.members(3), cards_for(MONDAY, tries=2)
    crowd = tuple(cast.members(BEST_SOLVERS))
    busy = ServerDay(tuple(Solve(member, 2) for member in crowd), 90, 5, 1, at_stake=MONDAY - 1)
    daily_title, wins_title = (Title(TitleKind.MONTH, 202709, 0, board) for board in ("daily", "wins"))
    # A podium is longest when its last place is shared.
    podium = [Holders(daily_title, each, n, 100 - n) for n, each in enumerate((crowd[:1], crowd[1:2], crowd[2:6]), 1)]
    yield post_frame(MONDAY, ServerDay(tuple(Solve(each, 2) for each in members), 9, 5, 1), [], [NEXT_POST], BIG_ID, _)
    yield post_frame(MONDAY, busy, [*podium, Holders(wins_title, crowd[6:], 1, 23)], [NEXT_POST] * 2, BIG_ID, _)
    yield post_frame(MONDAY, ServerDay((), 0, 5, 1, at_stake=MONDAY - 1), [], [], None, _)
    rules, longest = position.guide(_), practice.after(BIG_ID, puzzle_of(NEW_SUNDAY), right(NEW_SUNDAY))
    yield guide_frame(rules, [*slow_guides(_), rules], longest, back_row(longest, _))
    for result in Result(0, solved=False), Result(2, solved=True), Result(4, solved=False):
        today = Today(visit(MONDAY, ()).calendar, result, RECORD._replace(at_stake=MONDAY - 1), 1)
        yield from homes(cast, daily.today_prompt(today, _), daily.daily_offer(_))
    yield daily.over_frame(visit(MONDAY, cards)._replace(rank=12), _)
    yield daily.opened_frame(visit(MONDAY, ()), _, pictures=True)
    for step, rank in enumerate(cards):
        yield daily.pressed_frame(visit(MONDAY, cards[: step + 1]), Edition.FIRST, step, rank, _, pictures=True)
    for number in (MONDAY - 2, MONDAY - 1):
        yield daily.over_frame(visit(MONDAY, cards)._replace(record=RECORD._replace(at_stake=number)), _, shared=True)
    yield daily.share_frame(visit(MONDAY, cards), members[0], _)
    yield from (daily.solution_frame(visit(MONDAY, cards), step, _, pictures=True) for step in (0, 1))

    yield daily.pressed_frame(visit(NEW_SUNDAY, ()), Edition.FIRST, 0, cards[0], _, pictures=True)
    yield practice.menu_frame(_)

    # Those are the largest of each rival.
    for number in (SUNDAY, NEW_SUNDAY):
        puzzle, failed = puzzle_of(number), cards_for(number, tries=None)
        yield from (daily.opened_frame(visit(number, failed[:count]), _, pictures=False) for count in (-1, None))
        yield daily.solution_frame(visit(number, failed), 1, _, pictures=False)
        yield daily.share_frame(visit(number, failed), members[0], _)
        for ranks in *(right(number)[:count] for count in range(puzzle.rounds + 1)), wrong(number):
            yield practice.practice_frame(BIG_ID, puzzle.follow(ranks), _, pictures=True)
        yield practice.solution_frame(BIG_ID, puzzle.follow(wrong(number)), puzzle.rounds, _, pictures=True)


def record_and_setting(cast):
    _ = cast.words
    yield profile(cast, [Field(_("Daily puzzle"), daily.record_lines(RECORD, _))])
    yield from schedule_frames(cast, DailyPost, daily_post_frame, NEXT_POST, paused={"unanswered": 99})


SECTIONS = [puzzles, record_and_setting]
