"""What a cup adds to the table and the recap of one of its matches. For any other match, each part is None."""

from bot.locales import Words
from bot.core.place import Heat
from bot.core.place import Occasion
from bot.match.state import BaseMatch
from bot.rules.state import Outcome
from bot.ui.controls import Action, Button, Control
from bot.ui.names import Names


def heat_name(number: int, _: Words, *, final: bool, play_off: bool = False) -> str:
    if play_off:
        return _("Play-off")
    return _("Final") if final else _("Heat {number}", number=number)


def label(heat: Occasion, _: Words) -> str | None:
    return heat_name(heat.number, _, final=heat.final, play_off=heat.play_off) if isinstance(heat, Heat) else None


def call_up(match: BaseMatch, names: Names, _: Words) -> str | None:
    """The first frame's headline. A mention shows a member's name, and may ping them."""
    if not isinstance(heat := match.occasion, Heat):
        return None
    if heat.play_off:
        return "🤝 " + _("{names} meet in a play-off.", names=names.several(range(len(match.seats))))
    players = " ".join(f"<@{seat.member.id}>" if seat.member else names[n] for n, seat in enumerate(match.seats))
    return f"🏆 {label(heat, _)}: {players}"


def verdict(heat: Occasion, outcome: Outcome, names: Names, _: Words) -> str | None:
    if not isinstance(heat, Heat):
        return None
    if len(outcome.winners) > 1:
        return "🤝 " + _("A draw: {names} go to a play-off.", names=names.several(outcome.winners))
    name = names[outcome.winners[0]]
    if heat.final:
        return "🏆 " + _("{name} wins the final!", name=name)
    return "🏆 " + _("{name} wins heat {number} and goes to the final!", name=name, number=heat.number)


def standing_button(cup_id: int, _: Words) -> Button:
    return Button(_("Where do I stand?"), Control(Action.CUP_STANDING, cup_id))
