"""The table and the recap of one of a cup's matches."""

from dataclasses import replace

from bot.features.cups.model.owner import Heat
from bot.features.cups.ui.buttons import CupButton
from bot.locales import Words, words
from bot.match.state import BaseMatch
from bot.match.view import PlayView, RecapView, View
from bot.rules.state import Outcome
from bot.ui.controls import Button, Control
from bot.ui.frame import Frame, dotted
from bot.ui.names import Names
from bot.ui.recap import recap_frame
from bot.ui.table import table_frame


def heat_frame(match: View) -> Frame:
    _, heat = words(match.place.language), match.owner
    # A heat is dealt at once, so it is never a lobby.
    assert isinstance(heat, Heat) and isinstance(match, PlayView | RecapView)
    names = Names(match, _)
    if isinstance(match, PlayView):
        opening = None if match.reveal else call_up(match, heat, names, _)
        frame = table_frame(match, _, call_up=opening, skip_action=CupButton.ASK_SKIP)
    else:
        result = verdict(heat, match.summary.outcome, names, _)
        uncounted = _("Play-offs do not count.") if heat.play_off else None
        frame = recap_frame(match, _, result=result, uncounted=uncounted, onward=standing_button(heat.cup_id, _))
    return replace(frame, title=dotted(label(heat, _), frame.title))


def heat_name(number: int, _: Words, *, final: bool = False, play_off: bool = False) -> str:
    if play_off:
        return _("Play-off")
    return _("Final") if final else _("Heat {number}", number=number)


def label(heat: Heat, _: Words) -> str:
    return heat_name(heat.number, _, final=heat.final, play_off=heat.play_off)


def call_up(match: BaseMatch, heat: Heat, names: Names, _: Words) -> str:
    """The first frame's headline. A mention shows a member's name, and may ping them."""
    if heat.play_off:
        return "🤝 " + _("{names} meet in a play-off.", names=names.several(range(len(match.seats))))
    players = " ".join(f"<@{seat.member.id}>" if seat.member else names[n] for n, seat in enumerate(match.seats))
    return f"🏆 {label(heat, _)}: {players}"


def verdict(heat: Heat, outcome: Outcome, names: Names, _: Words) -> str:
    if len(outcome.winners) > 1:
        return "🤝 " + _("A draw: {names} go to a play-off.", names=names.several(outcome.winners))
    name = names[outcome.winners[0]]
    if heat.final:
        return "🏆 " + _("{name} wins the final!", name=name)
    return "🏆 " + _("{name} wins heat {number} and goes to the final!", name=name, number=heat.number)


def standing_button(cup_id: int, _: Words) -> Button:
    return Button(_("Where do I stand?"), Control(CupButton.STANDING, cup_id))
