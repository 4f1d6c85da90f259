"""The parts of the table that belong to the traditional game, where players only flip."""

from discord import ButtonStyle

from bot.locales import Words
from bot.match.view import PlayView
from bot.ui import phrases
from bot.ui.controls import Action, Button, Control
from bot.ui.frame import Row, dotted
from bot.ui.names import Names

ROOMY_SEATS = 3
"""Up to this many seats, a phone has room for the score and a second aside."""
# Newcomers are told what Flip does for this many rounds.
HINTED_ROUNDS = 2


def opening(table: PlayView, _: Words) -> str:
    return _("The deal is sealed: no card can change now.")


def prompt(table: PlayView, names: Names, _: Words) -> str | None:
    """Who is waited for, and who has pressed."""
    pressed = names.several(table.flipped) if table.flipped else None
    if not table.awaited:
        return pressed and "✅ " + _("Waiting for the next cards: {names}", names=pressed)
    to_flip = _("To flip: {names}", names=names.several(table.awaited))
    return dotted(phrases.timed(f"⏳ {to_flip}", table.ends_at), pressed and f"✅ {pressed}")


def away(table: PlayView, names: Names, _: Words) -> str | None:
    absent = [seat for seat in sorted(table.away) if table.hands[seat].owned and not table.over]
    return "💤 " + _("Away: {names}. Flip to come back.", names=names.several(absent)) if absent else None


def hint(table: PlayView, _: Words) -> str | None:
    wanted = table.has_players and table.rounds <= HINTED_ROUNDS and not (table.over or table.awaited)
    return _("When all press Flip, the cards turn at once.") if wanted and table.owner.run_by_players else None


def rows(table: PlayView, others: Row, _: Words) -> tuple[Row, ...]:
    urgent = ButtonStyle.danger if table.fighters else ButtonStyle.primary
    flip = Button(_("Flip"), Control(Action.FLIP, table.id), urgent, disabled=table.over or not table.has_players)
    return ((flip, *others),)
