"""The frame for a match in any state, on its table or on a mirror."""

from dataclasses import replace

from bot.locales import words
from bot.match.server import Mirror
from bot.match.state import Match, Status
from bot.ui.controls import Action, Button, Control, table_url
from bot.ui.frame import Colour, Frame, dotted
from bot.ui.lobby import cancelled_frame, lobby_frame
from bot.ui.recap import recap_frame
from bot.ui.table import predict_button, table_frame


def match_frame(match: Match, reveal_seconds: float) -> Frame:
    _ = words(match.place.language)
    if match.outcome:
        return recap_frame(match, match.outcome, _)
    if match.status is Status.PLAYING:
        return table_frame(match, _)
    return lobby_frame(match, _, reveal_seconds) if match.open else cancelled_frame(match, _)


def mirror_frame(match: Match, mirror: Mirror, reveal_seconds: float) -> Frame:
    _ = words(match.place.language)
    buttons = [Button(_("Go to the table"), table_url(match))]
    if mirror.closed:
        return Frame(title=_("This mirror is closed"), colour=Colour.GREY, rows=(tuple(buttons),))
    if match.status is Status.PLAYING:
        buttons.insert(0, predict_button(match, Control(Action.MIRROR_PREDICT, mirror.id), _))
    if match.open:
        buttons.append(Button(_("Close mirror"), Control(Action.MIRROR_CLOSE, mirror.id)))
    source = f"<#{match.place.channel_id}>"
    label = _("Live from {channel}", channel=source) if match.open else _("Played in {channel}", channel=source)
    if match.status is Status.LOBBY:
        label = dotted(label, _("To play, go to the table."))
    return replace(match_frame(match, reveal_seconds), content=f"📺 {label}", ping=None, rows=(tuple(buttons),))
