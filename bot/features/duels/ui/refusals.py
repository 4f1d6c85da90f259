"""The words for refusals about slow duels."""

from typing import assert_never

from bot.features.duels.model.duel import MAX_OPEN, ROUNDS_TO_FORFEIT
from bot.features.duels.model.refusal import AlreadyDuelling, DeclinedLately, DuelReason, DuelRefusal
from bot.locales import Words
from bot.ui.frame import relative


def explain(refusal: DuelRefusal, _: Words) -> str:
    match refusal.reason:
        case DuelReason.NEEDS_A_PERSON:
            return _("A slow duel needs two people. To play a bot, use `/war start`.")
        case DuelReason.NOBODY_HERE:
            return _("A slow duel needs two people. Open it in a server or a shared chat.")
        case DuelReason.TOO_MANY:
            return _(
                "You are at the limit of open duels and challenges, here and elsewhere: {count}. Finish or withdraw "
                "one: `/war duels`.",
                count=MAX_OPEN,
            )
        case AlreadyDuelling():
            return _("You two already have a duel or a challenge here. `/war duels` opens it.")
        case DeclinedLately(until):
            return _("Your last challenge was declined. You can ask again {when}.", when=relative(until))
        case DuelReason.OWN_CHALLENGE:
            return _("That challenge is your own. I will ping you when it is accepted.")
        case DuelReason.NOT_CHALLENGED:
            return _("That challenge is for someone else. `/war duel` opens your own.")
        case DuelReason.NOT_THE_SENDER:
            return _("Only its sender or a moderator can withdraw a challenge.")
        case DuelReason.TAKEN:
            return _("That challenge is already taken. `/war duel` opens your own.")
        case DuelReason.ALREADY_LOOKING:
            return _("You already have an open challenge here. `/war duels` shows it, and lets you withdraw it.")
        case DuelReason.TOO_EARLY_TO_RESIGN:
            return _.plural(
                "You can resign once {n} round has been played.",
                "You can resign once {n} rounds have been played.",
                ROUNDS_TO_FORFEIT,
            )
        case _:
            assert_never(refusal.reason)
