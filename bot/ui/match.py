"""The frame for a match at any stage, on its table or on a mirror."""

from dataclasses import replace

from discord import ButtonStyle

from bot.locales import words
from bot.core.place import Duel
from bot.core.saved import Address
from bot.match.state import Lobby
from bot.match.view import PlayView, RecapView, View
from bot.features.mirrors.model.state import Mirror
from bot.ui.controls import Action, Button, Control, table_url
from bot.features.duels.ui.frames import duel_frame
from bot.ui.frame import Colour, Frame, dotted, lines
from bot.ui.lobby import cancelled_frame, lobby_frame
from bot.ui.names import numbered, renamed
from bot.ui.recap import pick_buttons, recap_frame, review_buttons
from bot.ui.table import predict_button, table_frame
from bot.ui.tags import relative


def match_frame(match: View, reveal_seconds: float) -> Frame:
    _ = words(match.place.language)
    if isinstance(match.occasion, Duel):
        return duel_frame(match, _)
    if isinstance(match, PlayView):
        return table_frame(match, _)
    if isinstance(match, RecapView):
        return recap_frame(match, _)
    return lobby_frame(match, _, reveal_seconds) if isinstance(match, Lobby) else cancelled_frame(match, _)


def paused_frame(match: View) -> Frame:
    _ = words(match.place.language)
    why = _("Discord lets me update this message for only 15 minutes after a press.")
    until = _("After an hour, the rest is played at once.")
    if isinstance(match, Lobby):
        until = _("The lobby closes {when}.", when=relative(match.due_at))
    return replace(
        match_frame(match, 0),
        content="⏸️ " + _("Paused. Any player can go on."),
        description=lines(why, until),
        colour=Colour.GREY,
        rows=((Button(_("Go on"), Control(Action.GO_ON, match.id), ButtonStyle.primary),),),
    )


def mirror_frame(match: View, table: Address, mirror: Mirror, reveal_seconds: float) -> Frame:
    _ = words(match.place.language)
    buttons = [Button(_("Go to the table"), table_url(table))]
    if mirror.closed:
        return Frame(title=_("This mirror is closed"), colour=Colour.GREY, rows=(tuple(buttons),))
    if isinstance(match, PlayView):
        buttons.insert(0, predict_button(match, Control(Action.MIRROR_PREDICT, mirror.id), _))
    if isinstance(match, RecapView):
        buttons += review_buttons(match, _) + pick_buttons(match, _)
    if match.open:
        buttons.append(Button(_("Close mirror"), Control(Action.MIRROR_CLOSE, mirror.id)))
    source = f"<#{match.place.channel_id}>"
    label = _("Live from {channel}", channel=source) if match.open else _("Played in {channel}", channel=source)
    if isinstance(match, Lobby):
        label = dotted(label, _("To play, go to the table."))
    frame = match_frame(match, reveal_seconds)
    news = None if isinstance(match, Lobby) else frame.content
    return replace(frame, content=lines(f"📺 {label}", news), pings=(), rows=(tuple(buttons),))


def without_names(match: View) -> View:
    """The same view, with everyone called by their seat."""
    _ = words(match.place.language)
    match = match.with_header(seats=numbered(match.seats, _, match.occasion), declined=())
    if isinstance(match, PlayView | RecapView):
        picks = tuple(replace(pick, member=renamed(pick.member, _("A spectator"))) for pick in match.picks)
        return replace(match, picks=picks)
    return match
