"""The frames of a member's progress, for the gallery."""

from dataclasses import replace

from bot.boards.pages import Profile, Score
from bot.boards.ranking import Standing
from bot.features.progress.model.feats import Feat
from bot.features.progress.model.form import Form
from bot.features.progress.model.progress import Progress
from bot.features.progress.ui.feats import feats_frame
from bot.features.progress.ui.profile import overview_frame
from bot.match import ladder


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
        ((two,) * 4, Form(100, 1, None, (100,)), len(Feat) - 1, 365),
        ((two,) * 4, rising, len(Feat), 1000),
    ):
        rungs = dict(zip(ladder.RUNGS, scores, strict=True))
        record = replace(standing, matches=120, wins=61, draws=2) if form else standing
        profile = Profile(ann, 1, record, {}, None, (), Score(0, 0), None, None, rungs, in_server=bool(form))
        progress = Progress(rungs, form, frozenset(list(Feat)[:feats]), streak)
        yield overview_frame(profile, bob, progress, _, pictures=True)
    yield overview_frame(replace(profile, excluded=True), bob, progress, _, pictures=True)
    yield feats_frame(ann, frozenset(list(Feat)[:4]), _)


SECTIONS = [profiles]
