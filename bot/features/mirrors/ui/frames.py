"""A mirror's message."""

from dataclasses import replace

from bot.core.saved import Address
from bot.features.mirrors.model.state import Mirror
from bot.features.mirrors.ui.buttons import MirrorButton
from bot.locales import words
from bot.match.state import Lobby
from bot.match.view import PlayView, RecapView, View
from bot.ui.controls import Button, Control, table_url
from bot.ui.frame import Colour, Frame, dotted, lines
from bot.ui.recap import pick_buttons, review_buttons
from bot.ui.table import predict_button


def mirror_frame(match: View, frame: Frame, table: Address, mirror: Mirror) -> Frame:
    """`frame` is the one on the match's own table."""
    _ = words(match.place.language)
    buttons = [Button(_("Go to the table"), table_url(table))]
    if mirror.closed:
        return Frame(title=_("This mirror is closed"), colour=Colour.GREY, rows=(tuple(buttons),))
    if isinstance(match, PlayView):
        buttons.insert(0, predict_button(match, Control(MirrorButton.PREDICT, mirror.id), _))
    if isinstance(match, RecapView):
        buttons += review_buttons(match, _) + pick_buttons(match, _)
    if match.open:
        buttons.append(Button(_("Close mirror"), Control(MirrorButton.CLOSE, mirror.id)))
    source = f"<#{match.place.channel_id}>"
    label = _("Live from {channel}", channel=source) if match.open else _("Played in {channel}", channel=source)
    if isinstance(match, Lobby):
        label = dotted(label, _("To play, go to the table."))
    news = None if isinstance(match, Lobby) else frame.content
    return replace(frame, content=lines(f"📺 {label}", news), pings=(), rows=(tuple(buttons),))
