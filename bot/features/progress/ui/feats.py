"""The feats' names and what each takes, the line for a new one, and the list of them all."""

from typing import NamedTuple

from bot.core import Member
from bot.features.progress.model.feats import Feat, NewFeat
from bot.locales import Words
from bot.ui.awards import award_line
from bot.ui.controls import daily_puzzle_button, play_bot_button
from bot.ui.frame import Colour, Frame, dotted, lines
from bot.ui.names import bold

MEDAL = "🏅"


class FeatText(NamedTuple):
    name: str
    task: str


def feat_text(feat: Feat, _: Words) -> FeatText:
    texts = {
        Feat.FIRST_TRY: (_("First try"), _("Solve a daily puzzle on the first try.")),
        Feat.DOUBLE_WAR: (_("Double war"), _("Win a war of two battles.")),
        Feat.FRONT_RUNNER: (_("Front runner"), _("Win Tactics without ever falling behind.")),
        Feat.PHOTO_FINISH: (_("Photo finish"), _("Win Tactics by taking the lead in the last round.")),
        Feat.FLAWLESS: (_("Flawless"), _("Win a close match of Tactics without a costly choice.")),
        Feat.MIND_READER: (_("Mind reader"), _("Win Tactics with 40 points from out-guessing.")),
        Feat.SUNDAY_BEST: (_("Sunday best"), _("Solve a Sunday's puzzle on the first try.")),
        Feat.COMEBACK: (_("Comeback"), _("Win a match after falling from ten cards to three.")),
        Feat.CLEAN_SWEEP: (_("Clean sweep"), _("Take every card in Tactics.")),
        Feat.AGAINST_THE_ODDS: (_("Against the odds"), _("Win Tactics although luck cost you 25 points.")),
        Feat.TRIPLE_WAR: (_("Triple war"), _("Win a war of three battles.")),
        Feat.PERFECT_WEEK: (_("Perfect week"), _("Solve seven daily puzzles in a row on the first try.")),
        Feat.LEAGUE_CHAMPION: (_("League champion"), _("Win a server's league.")),
    }
    return FeatText(*texts[feat])


@award_line.register
def new_feat_line(award: NewFeat, name: str | None, _: Words) -> str:
    feat = f"**{feat_text(award.feat, _).name}**"
    said = _("{name} earns a new feat: {feat}.", name=name, feat=feat) if name else _("New feat: {feat}.", feat=feat)
    return f"{MEDAL} {said}"


def feats_count(earned: frozenset[Feat], _: Words) -> str:
    return _("Feats: {count} of {total}", count=len(earned), total=len(Feat))


def feats_frame(member: Member, earned: frozenset[Feat], _: Words) -> Frame:
    def line(feat: Feat) -> str:
        name, task = feat_text(feat, _)
        return dotted(f"{MEDAL if feat in earned else '▫️'} **{name}**", task)

    return Frame(
        content=bold(member.name),
        title=feats_count(earned, _),
        description=lines(*map(line, Feat)),
        footer=_(
            "Play the match to its end, with the usual cards and rounds. "
            "In Tactics, only {feat} can be earned against a person.",
            feat=feat_text(Feat.FLAWLESS, _).name,
        ),
        colour=Colour.GOLD,
        rows=((daily_puzzle_button(_), play_bot_button(_)),),
    )
