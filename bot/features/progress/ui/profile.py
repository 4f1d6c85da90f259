"""The profile that `/war stats` opens with: a picture, and a few lines that say the same."""

from bot.boards.pages import Profile
from bot.core import Member
from bot.features.progress.model.feats import Feat
from bot.features.progress.model.form import Form
from bot.features.progress.model.progress import NextStar, Progress
from bot.features.progress.ui.buttons import ProfileButton
from bot.features.progress.ui.feats import feat_text, feats_count
from bot.features.progress.ui.picture import ProfileScene
from bot.locales import Words
from bot.match.ladder import RUNGS, STARS_A_LEVEL
from bot.ui.controls import Button, Control, play_bot_button
from bot.ui.frame import Colour, Field, Frame, Picture, dotted, lines
from bot.ui.ladder import bot_name, second_star_task
from bot.ui.names import level_name
from bot.ui.profile import headline
from bot.ui.review import accuracy_scale


def overview_frame(profile: Profile, reader: Member, progress: Progress, _: Words, *, pictures: bool) -> Frame:
    stars = _("Stars: {count} of {total}", count=progress.stars, total=STARS_A_LEVEL * len(RUNGS))
    summary = lines(
        form_lines(progress.form, _),
        "🔥 " + _("Puzzle streak: {count}", count=progress.streak),
        dotted(f"⭐ {stars}", feats_count(progress.feats, _)),
    )
    buttons = (
        Button(_("Details"), Control(ProfileButton.DETAILS, profile.member.id)),
        Button(_("Feats"), Control(ProfileButton.FEATS, profile.member.id)),
    )
    alt_text = _("A picture of the accuracy, streak, stars and feats that the text gives.")
    return Frame(
        content=headline(profile, reader, _),
        title=_("War stats"),
        description=lines(summary, nearest_line(progress.nearest, _)),
        colour=Colour.GOLD,
        picture=Picture(scene_of(progress, _), alt_text) if pictures else None,
        # Only an empty profile needs a way on, and a full one has no room for it on a phone.
        rows=(buttons,) if progress.form or profile.standing.matches else ((*buttons, play_bot_button(_)),),
    )


def form_lines(form: Form | None, _: Words) -> str:
    if not form:
        return "🎯 " + _("Accuracy shows after a match of Tactics for two.")
    now, before = _.percent(form.accuracy), form.before
    said = accuracy_over_matches(form, _)
    if before is not None and before < form.accuracy:
        said = _("Accuracy is up from {before} to {percent}.", before=_.percent(before), percent=now)
    elif before is not None and before > form.accuracy:
        said = _("Accuracy is down from {before} to {percent}.", before=_.percent(before), percent=now)
    like = form.plays_like and _("{bot} plays about that well.", bot=bot_name(form.plays_like, _))
    return " ".join(filter(None, ("🎯", said, like)))


def accuracy_over_matches(form: Form, _: Words) -> str:
    return _.plural(
        "Accuracy is {percent} over {n} match.",
        "Accuracy is {percent} over {n} matches.",
        form.matches,
        percent=_.percent(form.accuracy),
    )


def accuracy_field(form: Form, _: Words) -> Field:
    """For the details, which have room to say what the figure means."""
    return Field(_("Accuracy"), lines(accuracy_over_matches(form, _), accuracy_scale(_)))


def nearest_line(nearest: NextStar | Feat | None, _: Words) -> str:
    if nearest is None:
        return _("Every star and every feat is earned.")
    if isinstance(nearest, Feat):
        task = feat_text(nearest, _).task
    elif nearest.second:
        task = second_star_task(nearest.level, nearest.wins, _)
    else:
        task = _("Beat the bot {bot} at Tactics for a star.", bot=bot_name(nearest.level, _))
    return _("**Next goal:** {task}", task=task)


def scene_of(progress: Progress, _: Words) -> ProfileScene:
    form = progress.form
    return ProfileScene(
        accuracy=_.percent(form.accuracy) if form else "–",
        history=form.history if form else (),
        streak=progress.streak,
        levels=tuple((level_name(level, _), score.stars) for level, score in progress.ladder.items()),
        feats=len(progress.feats),
        all_feats=len(Feat),
        accuracy_label=_("Accuracy"),
        streak_label=_("Puzzle streak"),
        feats_label=_("Feats"),
    )
