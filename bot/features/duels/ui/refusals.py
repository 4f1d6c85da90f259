"""The words for refusals about slow duels."""

from typing import assert_never

from bot.features.duels.model.duel import MAX_OPEN, ROUNDS_TO_FORFEIT
from bot.features.duels.model.refusal import AlreadyDuelling, DeclinedLately, DuelReason, DuelRefusal
from bot.features.duels.ui.buttons import my_duels_button, new_duel_button
from bot.locales import Words
from bot.ui.controls import play_bot_button
from bot.ui.frame import Prompt, relative


def explain(refusal: DuelRefusal, _: Words) -> str | Prompt:
    match refusal.reason:
        case DuelReason.NEEDS_A_PERSON:
            return Prompt(_("A slow duel needs two people. To play a bot, use `/war start`."), play_bot_button(_))
        case DuelReason.NOBODY_HERE:
            return Prompt(_("A slow duel needs two people. Open it in a server or a shared chat."), play_bot_button(_))
        case DuelReason.TOO_MANY:
            return Prompt(
                _(
                    "You are at the limit of open duels and challenges, here and elsewhere: {count}. Finish or "
                    "withdraw one: `/war duels`.",
                    count=MAX_OPEN,
                ),
                my_duels_button(_),
            )
        case AlreadyDuelling():
            return Prompt(
                _("You two already have a duel or a challenge here. `/war duels` opens it."), my_duels_button(_)
            )
        case DeclinedLately(until):
            return _("Your last challenge was declined. You can ask again {when}.", when=relative(until))
        case DuelReason.OWN_CHALLENGE:
            return _("That challenge is your own. I will ping you when it is accepted.")
        case DuelReason.NOT_CHALLENGED:
            return Prompt(_("That challenge is for someone else. `/war duel` opens your own."), new_duel_button(_))
        case DuelReason.NOT_THE_SENDER:
            return _("Only its sender or a moderator can withdraw a challenge.")
        case DuelReason.TAKEN:
            return Prompt(_("That challenge is already taken. `/war duel` opens your own."), new_duel_button(_))
        case DuelReason.ALREADY_LOOKING:
            return Prompt(
                _("You already have an open challenge here. `/war duels` shows it, and lets you withdraw it."),
                my_duels_button(_),
            )
        case DuelReason.TOO_EARLY_TO_RESIGN:
            return _.plural(
                "You can resign once {n} round has been played.",
                "You can resign once {n} rounds have been played.",
                ROUNDS_TO_FORFEIT,
            )
        case _:
            assert_never(refusal.reason)
