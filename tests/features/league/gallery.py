"""The league's frames, for the gallery."""

from dataclasses import replace

from bot.features.league.model.refusal import LeagueReason, LeagueRefusal
from bot.features.league.model.state import DAYS, MOST_PLAYERS, Stage
from bot.features.league.service.leagues import Overview
from bot.features.league.ui import admin, moves, overview, posts
from bot.features.league.ui.home import move_prompt, sign_up_prompt
from bot.features.league.ui.refusals import explain
from bot.match.summary import summarise
from bot.match.view import play_view, recap_view
from bot.service.schedules import Setting
from bot.ui.frame import Frame
from tests.features.league.paper import SIGN_UP, Paper
from tests.harness.gallery.replies import homes
from tests.harness.limits import BIG_ID


def own_frames(paper, player, _):
    own = paper.moves(player)
    yield moves.summary_frame(own, paper.schedule, _, muted=False)
    for match in own.duels[:1] + [each for each in own.duels if hasattr(each, "outcome")][:1]:
        if match.open:
            view = play_view(match)
        else:
            view = recap_view(
                match, summarise(match.deal, match.choices, match.outcome if match.outcome.early else None)
            )
        yield moves.duel_frame(own, match, view, paper.schedule, _)


def posted(paper, _, *, pictures=True):
    league = paper.league
    if league.playing:
        frame = posts.pinging_players(posts.day_frame(league, paper.schedule, _), paper.members, _)
    else:
        frame = posts.pinging_role(posts.end_frame(league, SIGN_UP, [], _), BIG_ID)
    return posts.with_top_of_table(frame, league, _, pictures=pictures)


def league_of_five(cast):
    _, paper = cast.words, Paper(cast.members(5), language=cast.language)
    keen, forgetful, absent = paper.members[0], paper.members[1], paper.members[4]
    yield posts.pinging_role(posts.sign_up_frame(SIGN_UP, _), BIG_ID)
    yield overview.entry_frame(Overview(SIGN_UP, None, paper.members), keen, _)
    yield overview.outsider_frame(overview.entry_frame(Overview(paper.schedule, paper.league, []), keen, _), _)
    for entered in (True, False):
        yield from homes(cast, sign_up_prompt(SIGN_UP, _, entered=entered))
    while paper.league.playing:
        yield posted(paper, _)
        if paper.league.rounds in (0, 3, 5):
            yield from own_frames(paper, forgetful, _)
            yield from homes(cast, move_prompt(paper.moves(forgetful), paper.schedule, _))
            paper.choose(keen)
            yield moves.summary_frame(paper.moves(keen), paper.schedule, _, muted=True)
        paper.play_day(away=[absent] + [forgetful] * (paper.league.rounds in (3, 4)))
    yield posted(paper, _)
    yield posted(paper, _, pictures=False)
    for member in (keen, absent):
        yield from own_frames(paper, member, _)


def full_league(cast):
    _, paper = cast.words, Paper(cast.members(MOST_PLAYERS), language=cast.language)
    moved = tuple(replace(player, came_from=9 - player.division) for player in paper.league.players)
    paper.league = replace(paper.league, players=moved)
    yield posted(paper, _)
    yield posted(paper, _, pictures=False)
    paper.play_day()
    yield posted(paper, _)
    yield overview.overview_frame(Overview(paper.schedule, paper.league, []), paper.members[0], 9, _, pictures=True)
    yield posts.day_frame(replace(paper.league, delayed=True), paper.schedule, _)
    yield posts.end_frame(replace(paper.league, stage=Stage.CANCELLED), replace(SIGN_UP, enabled=False), [], _)
    paper.league = replace(paper.league, stage=Stage.FINISHED)
    yield posted(paper, _)
    yield posted(paper, _, pictures=False)


def odd_endings(cast):
    """A title that three share, and a league that too few finish."""
    _, paper = cast.words, Paper(cast.members(3), language=cast.language)
    level = replace(paper.league, stage=Stage.FINISHED, rounds=DAYS)
    yield posts.end_frame(level, SIGN_UP, [], _)
    yield overview.overview_frame(Overview(SIGN_UP, level, paper.members), paper.members[0], 0, _, pictures=True)
    yield moves.summary_frame(paper.moves(paper.members[0])._replace(league=level), SIGN_UP, _, muted=False)
    yield posts.end_frame(
        replace(level, players=tuple(replace(each, out_in=3) for each in level.players)), SIGN_UP, [], _
    )


def managing(cast):
    _, paper = cast.words, Paper(cast.members(3))
    for league, schedule in (
        (None, SIGN_UP),
        (None, replace(SIGN_UP, idle_days=99)),
        (paper.league, paper.schedule),
        (paper.league, replace(paper.schedule, enabled=False)),
    ):
        yield admin.settings_frame(league, Setting(schedule, 0), _, can_post=True, ping=None)
    yield admin.confirm_cancel_frame(BIG_ID, _)
    for reason in LeagueReason:
        yield Frame(content=explain(LeagueRefusal(reason), _))


SECTIONS = [league_of_five, full_league, odd_endings, managing]
