"""The frames that are no part of a game between members: boards, guides, settings and refusals."""

from dataclasses import replace
from datetime import date
from enum import Enum
from typing import get_args

from bot.app import build_services
from bot.boards.pages import PAGE_ROWS, Champions, Comeback, HallPage, HeadToHead, Holders, Page, Profile, Ranked, Score
from bot.boards.ranking import BOARDS, SHOWN_PERIODS, Standing
from bot.boards.removal import ExcludedPage, MemberResults, RecentMatch
from bot.boards.titles import Title, TitleKind
from bot.clock import Clock
from bot.match import ladder
from bot.match.setup import Setup, SetupProblem
from bot.match.state import Kind, Seat
from bot.servers.state import Server
from bot.service.schedules import Setting
from bot.ui import admin, home, removal, schedules
from bot.ui import refusals as refusing
from bot.ui.boards import board_frame
from bot.ui.controls import Action, Control
from bot.ui.guides import back_row, guide_frame, slow_guides, table_guides
from bot.ui.hall import hall_frame
from bot.ui.live_list import live_frame
from bot.ui.profile import profile_frame
from bot.ui.sheets import export_frame
from tests.harness.explainers import ALL_EXPLAINERS
from tests.harness.gallery.games import ADDRESS
from tests.harness.limits import BIG_ID
from tests.harness.sim import SETTINGS

TOTALS = {"matches": 120, "wins": 61, "draws": 2, "luck": 4000, "run": 1, "streak": 5, "wars": 22, "picks": 11}
TOTALS |= {"biggest_pot": 18, "points": 341, "titles": 1, "finals": 3, "puzzles": 4, "puzzle_points": 12}
TOTALS |= {"rating": 1105, "rated_matches": 3, "opponents": 1}

SCHEDULE_KINDS = build_services(None, Clock()).hooks.schedules


def boards(cast):
    _, members = cast.words, cast.members(PAGE_ROWS)
    rows = tuple(Ranked(n, Standing(m.id, m.name, m.username, **TOTALS)) for n, m in enumerate(members, 1))
    readers, champions = ((members[0], rows[0]), (members[1], None)), (Champions(1, tuple(members[:2])),)
    for number, board in enumerate(BOARDS):
        yield board_frame(Page(board, SHOWN_PERIODS[number % len(SHOWN_PERIODS)], 2, 1, 3, rows, readers, champions), _)
        yield board_frame(Page(board, "all", 1, 1, 1, (), (), ()), _)
    yield board_frame(Page("wins", "last_month", 1, 1, 1, (), (), ()), _)
    losing = Ranked(1, replace(rows[0].standing, points=-50))
    yield board_frame(Page("predictions", "last_month", 1, 1, 1, (losing,), readers[1:], ()), _)

    titles = [Title(TitleKind.CUP, BIG_ID, 1e9), Title(TitleKind.LEAGUE, BIG_ID, 1e9)]
    titles += [Title(TitleKind.MONTH, 202709, 1e9, board) for board in ("daily", "wins")]
    titles += [Title(TitleKind.SEASON, 1, None, board) for board in BOARDS]
    yield hall_frame(HallPage(2, 3, tuple(Holders(title, tuple(members[:4])) for title in titles[:PAGE_ROWS])), _)
    yield hall_frame(HallPage(1, 1, ()), _)
    yield export_frame(b"PK", date(2027, 1, 2), _)

    ann, bob = members[:2]
    newcomer = Standing(ann.id, ann.name, ann.username)
    yield profile(cast, [])
    yield profile_frame(Profile(ann, 1, newcomer, {}, None, (), Score(0, 0), None, None, {}), ann, [], _)
    yield profile_frame(Profile(ann, 1, newcomer, {}, None, (), Score(0, 0), HeadToHead(0, 0, 0), None, {}), bob, [], _)


def profile(cast, fields):
    """A full one, with the fields that features add."""
    (ann, bob), rungs = cast.members(2), {level: ladder.LevelScore(1, 3, (), 1) for level in ladder.RUNGS[:2]}
    standing = Standing(ann.id, ann.name, ann.username, **TOTALS)
    past = Comeback(3, 20), ("win", "draw", "loss"), Score(2, 5), HeadToHead(5, 3, 2), 12, rungs
    return profile_frame(Profile(ann, 2, standing, dict.fromkeys(BOARDS, 1), *past), bob, fields, cast.words)


def guides(cast):
    _ = cast.words
    for pages in table_guides(Setup("tactics"), _, of_table=False), slow_guides(_):
        yield from (guide_frame(page, pages, home.WHOLE_HOME, back_row(home.WHOLE_HOME, _)) for page in pages)
    yield home.commands_frame([("war help", "What Karas can do")] * 20, SETTINGS, BIG_ID, _, user_install=True)
    yield home.privacy_frame(SETTINGS, _)
    yield live_frame([], [], 1, _)
    yield from homes(cast, home.free_seat(ADDRESS, _))
    yield from homes(cast, home.own_table(ADDRESS, _))


def homes(cast, prompt, *offers):
    """Wherever a cog's sentence and button are shown."""
    _, offers = cast.words, [*offers, home.table_offer(cast.words, with_company=True)]
    yield home.home_frame([prompt], offers, SETTINGS, _)
    yield home.newcomer_frame([prompt], offers, _)
    yield home.with_next_move(home.newcomer_frame([], offers, _), prompt)


def settings(cast):
    _ = cast.words
    rules = {"ties": "any", "winner": "table", "shuffle": False, "short": "lose", "face_down": 0, "limit": 30}
    changed = Server(BIG_ID, 2, Setup("party", "auto", rules), cast.language, BIG_ID, False, "Europe/Vilnius")
    for listed in listed_schedules(cast):
        yield from (admin.settings_frame(server, listed, _) for server in (Server(BIG_ID), changed))
    yield admin.confirm_reset_frame(Server(BIG_ID), _)
    for backup_days in (7, None):
        yield admin.confirm_forget_frame([admin.kept_id_line(_)], backup_days, _)
        yield admin.forgotten_frame(backup_days, _, keeps_id=True)


def removals(cast):
    _, members = cast.words, cast.members(PAGE_ROWS)
    ann, seats = members[0], (Seat(Kind.BOT), Seat(Kind.PERSON), *(Seat(Kind.PERSON, each) for each in members[1:]))
    tables = (dict(enumerate(seats[first:last])) for first, last in ((0, 3), (2, 3), (2, 6), (6, 10), (0, 9)))
    matches = tuple(RecentMatch("win", 2e9, opponents) for opponents in tables)
    standing = Standing(ann.id, ann.name, ann.username, **TOTALS)
    for excluded in (False, True):
        yield removal.removal_frame(MemberResults(ann, standing, matches, True, excluded), [], [], _)
        yield removal.deleted_frame(_, excluded=excluded)
    yield removal.excluded_frame(BIG_ID, _)
    listed = {BIG_ID - number: member for number, member in enumerate(members)}
    for page in (listed, dict.fromkeys(listed), {}):
        yield removal.excluded_list_frame(ExcludedPage(1, 2, page), _, news=removal.readmitted(BIG_ID, _))


def listed_schedules(cast):
    """Lists of every kind: not set, running, and in a channel that cannot be used."""
    common = {"guild_id": BIG_ID, "channel_id": BIG_ID, "language": cast.language, "minute": 0, "zone": "UTC"}
    own = {kind: kind(**dict.fromkeys(kind.TIMING, 0) | common) for kind in SCHEDULE_KINDS}
    for stored, can_post in ({}, False), (own, True), (own, False):
        yield [schedules.Listed(texts, stored.get(kind), can_post) for kind, texts in SCHEDULE_KINDS.items()]


def schedule_frames(cast, kind, frame, describe_next, *, paused, **timing):
    """`paused` holds the fields that pause this kind of schedule."""
    common = {"guild_id": BIG_ID, "channel_id": BIG_ID, "language": cast.language, "role_id": BIG_ID}
    _, own = cast.words, kind(**common, minute=19 * 60, zone="Europe/Vilnius", **timing)
    yield frame(Setting(own, 0, own, new_zone=True, moved=(describe_next,)), _, can_post=True, ping=None)
    states = own, replace(own, **paused), replace(own, enabled=False)
    for schedule, ping in zip(states, (*schedules.PingProblem, None), strict=True):
        yield frame(Setting(schedule, 0), _, can_post=False, ping=ping)


def reasons(kind, cast):
    """Every reason that this kind of refusal lists. One with details gets them by their names."""
    opened, (member,) = cast.lobby(Setup()), cast.members(1)
    details = dict.fromkeys(("match_id", "rematch_of", "host_id", "channel_id", "games_channel_id"), BIG_ID)
    details |= {"table": ADDRESS, "by": ADDRESS, "lobby": opened, "match": opened, "member": member, "opponent": member}
    details |= {"wanted": Setup(), "setup": Setup("tactics"), "problem": SetupProblem.SEATS, "seats": 7, "seat": 0}
    details |= {"cards": 2, "entrants": 100, "until": 0, "seconds": 5, "zones": ("Europe/Vilnius", "Asia/Tokyo")}
    details |= {"permissions": ["view_channel", "embed_links"], "of_bot": True, "invite_url": "https://example.com"}
    details |= {"fields": ("weekday", "minute", "zone")}
    details |= {"size_bytes": 11_000_000, "limit_bytes": 10 * 2**20}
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
