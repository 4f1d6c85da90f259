"""The words for refusals in a cup."""

from typing import assert_never

from bot.features.cups.model.champion_role import RoleProblem
from bot.features.cups.model.format import MODERATORS_MINUTES, MOST_MINUTES
from bot.features.cups.model.refusal import ChannelTaken, CupFull, CupReason, CupRefusal, NotOrganiser
from bot.features.cups.ui.champion_role import role_problem
from bot.features.cups.ui.signup import needs_people
from bot.locales import Words
from bot.ui import phrases
from bot.ui.controls import open_cup_button, table_url
from bot.ui.frame import Prompt


def explain(refusal: CupRefusal, _: Words) -> str | Prompt:
    match refusal.reason:
        case CupReason.UNKNOWN_CUP:
            return Prompt(_("I cannot find that cup. `/war cup` opens a new one."), open_cup_button(_))
        case CupReason.TOO_MANY_MINUTES:
            return phrases.with_moderators(
                _(
                    "A sign-up lasts up to {minutes} min, or {more} min for a moderator.",
                    minutes=MOST_MINUTES,
                    more=MODERATORS_MINUTES,
                ),
                _,
            )
        case ChannelTaken(by):
            return _("A cup needs a free channel, and this one is taken: {link}", link=table_url(by))
        case CupReason.ALREADY_ENTERED:
            return _("You are already in this cup.")
        case CupFull(entrants):
            return _("This cup is full, at {count}. You can still Predict each match.", count=entrants)
        case CupReason.NOT_ENTERED:
            return _("You are not in this cup.")
        case CupReason.REMOVED:
            return _("A manager has closed this cup to you.")
        case CupReason.NOBODY_ENTERED:
            return _("Nobody has entered yet, so the sign-up stays open.")
        case CupReason.TOO_FEW:
            return needs_people(_)
        case CupReason.ALREADY_DRAWN:
            return _("The cup has started, so nobody can enter or leave. You can still Predict.")
        case CupReason.CUP_OVER:
            return Prompt(_("That cup is over. `/war cup` opens a new one."), open_cup_button(_))
        case NotOrganiser(None):
            return phrases.with_moderators(_("Only a moderator can do that."), _)
        case NotOrganiser(host_id):
            return phrases.with_moderators(
                _("Only the host ({name}) or a moderator can do that.", name=f"<@{host_id}>"), _
            )
        case CupReason.PLAYS_IN_TACTICS:
            return _(
                "You play in this Tactics cup, so you can only vote to skip your own match. Ask a moderator who does "
                "not play."
            )
        case RoleProblem() as problem:
            return role_problem(problem, _)
        case _:
            assert_never(refusal.reason)
