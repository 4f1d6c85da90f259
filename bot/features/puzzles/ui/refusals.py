"""The words for refusals about puzzles."""

from typing import assert_never

from bot.features.puzzles.model.days import noon_of
from bot.features.puzzles.model.refusal import PuzzleReason, PuzzleRefusal
from bot.locales import Words
from bot.ui.controls import daily_puzzle_button, play_bot_button
from bot.ui.frame import Prompt, date


def explain(refusal: PuzzleRefusal, _: Words) -> str | Prompt:
    match refusal.reason:
        case PuzzleReason.NONE_YET:
            return Prompt(_("The first daily puzzle comes on {date}.", date=date(noon_of(1))), play_bot_button(_))
        case PuzzleReason.CLOSED:
            return Prompt(_("That puzzle has closed. `/war daily` opens today's."), daily_puzzle_button(_))
        case PuzzleReason.NO_SUCH_CARD:
            return Prompt(_("You cannot play that card now. `/war daily` shows where you are."), daily_puzzle_button(_))
        case PuzzleReason.TRIES_LEFT:
            return Prompt(_("Finish the puzzle first. `/war daily` shows where you are."), daily_puzzle_button(_))
        case PuzzleReason.ALREADY_SHARED:
            return _("Your result is already shared here.")
        case PuzzleReason.MAY_NOT_POST:
            return _("You cannot post in this channel. Share from `/war daily` elsewhere.")
        case PuzzleReason.PRIVATE_REPLIES:
            return _("Only you can see my replies here. Share from `/war daily` elsewhere.")
        case _:
            assert_never(refusal.reason)
