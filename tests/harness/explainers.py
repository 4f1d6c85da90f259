"""The wording of every kind of refusal, as the dispatcher collects it."""

from bot.app import FEATURES
from bot.ui.refusals import EXPLAINERS

ALL_EXPLAINERS = EXPLAINERS | {
    kind: explain for feature in FEATURES for cog in feature.cogs for kind, explain in cog.explainers.items()
}
