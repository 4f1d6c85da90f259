"""The words for refusals about puzzles."""

from typing import assert_never

from bot.features.puzzles.model.days import noon_of
from bot.features.puzzles.model.refusal import PuzzleReason, PuzzleRefusal
from bot.locales import Words
from bot.ui.frame import date


def explain(refusal: PuzzleRefusal, _: Words) -> str:
    match refusal.reason:
        case PuzzleReason.NONE_YET:
            return _("The first daily puzzle comes on {date}.", date=date(noon_of(1)))
        case PuzzleReason.CLOSED:
            return _("That puzzle has closed. `/war daily` opens today's.")
        case PuzzleReason.NO_SUCH_CARD:
            return _("You cannot play that card now. `/war daily` shows where you are.")
        case PuzzleReason.TRIES_LEFT:
            return _("Finish the puzzle first. `/war daily` shows where you are.")
        case PuzzleReason.ALREADY_SHARED:
            return _("Your result is already shared here.")
        case PuzzleReason.MAY_NOT_POST:
            return _("You cannot post in this channel. Share from `/war daily` elsewhere.")
        case PuzzleReason.PRIVATE_REPLIES:
            return _("Only you can see my replies here. Share from `/war daily` elsewhere.")
        case _:
            assert_never(refusal.reason)
