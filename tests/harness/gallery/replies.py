"""The frames that are no part of a game between members: puzzles, boards, guides, settings and refusals."""

from dataclasses import replace
from enum import Enum
from functools import partial
from typing import get_args

from bot.boards.pages import PAGE_ROWS, Champions, Comeback, HeadToHead, Page, Profile, Ranked, Score
from bot.boards.ranking import BOARDS, PERIODS, Standing
from bot.features.cups.model.champion_role import ChampionRole, RoleProblem
from bot.features.cups.model.night import CupNight
from bot.features.cups.ui import champion_role
from bot.features.cups.ui.night import cup_night_frame, next_cup_night
from bot.features.cups.ui.stopping import removal_warning
from bot.features.duels.ui.listing import erasure_warning
from bot.features.progress.model.feats import Feat
from bot.features.progress.model.form import Form
from bot.features.progress.model.progress import Progress
from bot.features.progress.ui.feats import feats_frame
from bot.features.progress.ui.profile import overview_frame
from bot.features.puzzles.model.calendar import calendar_at
from bot.features.puzzles.model.daily_post import DailyPost
from bot.features.puzzles.model.days import noon_of
from bot.features.puzzles.model.state import ServerDay, Solve, resume
from bot.features.puzzles.model.streaks import PuzzleStats
from bot.features.puzzles.service.puzzles import Visit
from bot.features.puzzles.ui import daily, position, practice
from bot.features.puzzles.ui.daily_post import daily_post_frame, next_daily_post, post_frame
from bot.match import ladder
from bot.match.setup import Setup, SetupProblem
from bot.servers.state import Server
from bot.service.schedules import Setting
from bot.ui import admin, schedules
from bot.ui import refusals as refusing
from bot.ui.boards import board_frame
from bot.ui.controls import Action, Control
from bot.ui.frame import Field
from bot.ui.guides import help_frame, rules_frame
from bot.ui.profile import profile_frame
from tests.features.puzzles.lines import MONDAY, SUNDAY, cards_for, puzzle_of, right, wrong
from tests.harness.explainers import ALL_EXPLAINERS
from tests.harness.gallery.games import ADDRESS
from tests.harness.limits import BIG_ID
from tests.harness.sim import SETTINGS

RECORD = PuzzleStats(streak=3, best_streak=21, spread=(1, 2, 5, 1), failed=1)
NEXT_CUP, NEXT_POST = partial(next_cup_night, 1), partial(next_daily_post, 1)


def visit(number, cards):
    progress = resume(number, puzzle_of(number), cards)
    calendar = calendar_at(noon_of(number), None, kept={number - 2: noon_of(number) + 1})
    return Visit(Server(BIG_ID), calendar, progress, RECORD if progress.result.over else None, (number - 2, number - 1))


def puzzles(cast):
    _, members, cards = cast.words, cast.members(3), cards_for(MONDAY, tries=2)
    yield post_frame(MONDAY, ServerDay(tuple(Solve(member, 2) for member in members), 9, 5, 1), [NEXT_CUP], BIG_ID, _)
    yield post_frame(MONDAY, ServerDay((), 0, 5, 1, at_stake=MONDAY - 1), [], None, _)
    yield position.rules_frame(_)
    yield daily.opened_frame(visit(MONDAY, ()), _, pictures=True)
    for step, rank in enumerate(cards):
        yield daily.pressed_frame(visit(MONDAY, cards[: step + 1]), step, rank, _, pictures=True)
    for number in (MONDAY - 2, MONDAY - 1):
        yield daily.over_frame(visit(MONDAY, cards)._replace(record=RECORD._replace(at_stake=number)), _, shared=True)
    yield daily.share_frame(visit(MONDAY, cards), members[0], _)
    yield from (daily.solution_frame(visit(MONDAY, cards), step, _, pictures=True) for step in (0, 1))

    # Sunday's is the largest.
    puzzle, failed = puzzle_of(SUNDAY), cards_for(SUNDAY, tries=None)
    yield from (daily.opened_frame(visit(SUNDAY, failed[:count]), _, pictures=False) for count in (-1, None))
    yield practice.sizes_frame(_)
    for ranks in *(right(SUNDAY)[:count] for count in range(puzzle.rounds + 1)), wrong(SUNDAY):
        yield practice.practice_frame(BIG_ID, puzzle.follow(ranks), _, pictures=True)
    yield practice.solution_frame(BIG_ID, puzzle, puzzle.rounds, _, pictures=True)


def boards(cast):
    _, members = cast.words, cast.members(PAGE_ROWS)
    totals = {"matches": 120, "wins": 61, "draws": 2, "luck": 4000, "run": 1, "streak": 5, "wars": 22, "picks": 11}
    totals |= {"biggest_pot": 18, "points": 341, "titles": 1, "finals": 3, "puzzles": 4, "puzzle_points": 12}
    totals |= {"rating": 1105, "rated_matches": 3, "opponents": 1}
    rows = tuple(Ranked(n, Standing(m.id, m.name, m.username, **totals)) for n, m in enumerate(members, 1))
    readers, champions = ((members[0], rows[0]), (members[1], None)), (Champions(1, tuple(members[:2])),)
    for number, board in enumerate(BOARDS):
        yield board_frame(Page(board, PERIODS[number % len(PERIODS)], 2, 1, 3, rows, readers, champions), _)
        yield board_frame(Page(board, "all", 1, 1, 1, (), (), ()), _)

    ann, bob, rungs = *members[:2], {level: ladder.LevelScore(1, 3, (), 1) for level in ladder.RUNGS[:2]}
    puzzle_record = Field(_("Daily puzzle"), daily.record_lines(RECORD, _))
    past = Comeback(3, 20), ("win", "draw", "loss"), Score(2, 5), HeadToHead(5, 3, 2), 12, rungs
    yield profile_frame(Profile(ann, 2, rows[0].standing, dict.fromkeys(BOARDS, 1), *past), bob, [puzzle_record], _)
    newcomer = Standing(ann.id, ann.name, ann.username)
    yield profile_frame(Profile(ann, 1, newcomer, {}, None, (), Score(0, 0), HeadToHead(0, 0, 0), None, {}), bob, [], _)


def profiles(cast):
    """A newcomer in a direct message, two who are on their way, and two who have nearly all or all."""
    _, (ann, bob) = cast.words, cast.members(2)
    standing, won = Standing(ann.id, ann.name, ann.username), ladder.Attempt(0, won=True)
    none, one, two = ladder.LevelScore(), ladder.LevelScore(1, 1, (won,), 1), ladder.LevelScore(9, 12, (), 1, 2)
    rising, falling = Form(62, 10, 48, (48, 51, 47, 52, 55, 54, 58, 63, 60, 62)), Form(41, 10, 57, (57, 52, 44, 41))
    for scores, form, feats, streak in (
        ((none,) * 4, None, 0, 0),
        ((two, one._replace(recent=(won, won)), none, none), rising, 4, 12),
        ((one, none, none, none), falling, 1, 1),
        ((two,) * 4, Form(100, 1, None, (100,)), 11, 365),
        ((two,) * 4, rising, 12, 1000),
    ):
        rungs = dict(zip(ladder.RUNGS, scores, strict=True))
        record = replace(standing, matches=120, wins=61, draws=2) if form else standing
        profile = Profile(ann, 1, record, {}, None, (), Score(0, 0), None, None, rungs, in_server=bool(form))
        progress = Progress(rungs, form, frozenset(list(Feat)[:feats]), streak)
        yield overview_frame(profile, bob, progress, _, pictures=True)
    yield feats_frame(ann, frozenset(list(Feat)[:4]), _)


def guides(cast):
    yield help_frame(SETTINGS, BIG_ID, cast.words, user_install=True)
    yield from (rules_frame(Setup(preset), cast.words, of_table=False) for preset in ("quick", "tactics"))


def settings(cast):
    _, (member,) = cast.words, cast.members(1)
    rules = {"ties": "any", "winner": "table", "shuffle": False, "short": "lose", "face_down": 0, "limit": 30}
    yield admin.settings_frame(Server(BIG_ID), _)
    yield admin.settings_frame(Server(BIG_ID, 2, Setup("party", "auto", rules), cast.language, BIG_ID, False), _)
    yield admin.confirm_reset_frame(Server(BIG_ID), _)
    yield admin.confirm_remove_frame(member, [removal_warning(_)], _)
    for backup_days in (7, None):
        yield admin.confirm_forget_frame([erasure_warning(2, _)], backup_days, _)
        yield admin.forgotten_frame(backup_days, _)

    common = {"guild_id": BIG_ID, "channel_id": BIG_ID, "language": cast.language, "role_id": BIG_ID}
    common |= {"minute": 19 * 60, "zone": "Europe/Vilnius"}
    night, post = CupNight(**common, weekday=4), DailyPost(**common)
    for frame, own, paused, other in (
        (cup_night_frame, night, replace(night, empty_weeks=99), NEXT_POST),
        (daily_post_frame, post, replace(post, unanswered=99), NEXT_CUP),
    ):
        yield frame(Setting(own, own, new_zone=True, moved=(other,)), _, can_post=True, ping=None)
        for schedule, ping in zip(
            (own, paused, replace(own, enabled=False)), (*schedules.PingProblem, None), strict=True
        ):
            yield frame(Setting(schedule), _, can_post=False, ping=ping)

    role = ChampionRole(BIG_ID, BIG_ID, BIG_ID, 0)
    yield champion_role.role_frame(None, None, (), _)
    yield champion_role.role_frame(role, None, [BIG_ID] * 500, _)
    yield champion_role.unchecked_frame(role, _)
    yield champion_role.not_given_frame(role, RoleProblem.BEYOND_BOT, _)


def reasons(kind, cast):
    """Every reason that this kind of refusal lists. One with details gets them by their names."""
    opened, (member,) = cast.lobby(Setup()), cast.members(1)
    details = dict.fromkeys(("match_id", "rematch_of", "host_id", "channel_id", "games_channel_id"), BIG_ID)
    details |= {"table": ADDRESS, "by": ADDRESS, "lobby": opened, "match": opened, "member": member, "opponent": member}
    details |= {"wanted": Setup(), "setup": Setup("tactics"), "problem": SetupProblem.SEATS, "seats": 7, "seat": 0}
    details |= {"cards": 2, "entrants": 100, "until": 0, "seconds": 5, "examples": ("Europe/Vilnius", "Asia/Tokyo")}
    details |= {"permissions": ["view_channel", "embed_links"], "of_bot": True, "invite_url": "https://example.com"}
    (listed,) = get_args(kind.__orig_bases__[0])
    for reason in get_args(listed) or [listed]:
        yield from reason if issubclass(reason, Enum) else [reason(*(details[name] for name in reason._fields))]


def refusals(cast):
    _ = cast.words
    for kind in ALL_EXPLAINERS:
        yield from (
            refusing.refusal_frame(kind(reason), ALL_EXPLAINERS, _, may_open_thread=True)
            for reason in reasons(kind, cast)
        )
    yield refusing.free_seat_frame(ADDRESS, Control(Action.THREAD), _)
    yield refusing.outage_frame(_)
    yield refusing.too_slow_frame(_)
    yield refusing.stuck_frame(_)
    yield refusing.not_taken_frame(_)
    yield refusing.bug_frame("1a2b3c4d", _)
