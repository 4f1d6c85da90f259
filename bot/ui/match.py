"""The frame for an ordinary match, at any stage."""

from dataclasses import replace

from discord import ButtonStyle

from bot.locales import words
from bot.match.state import Lobby
from bot.match.view import PlayView, RecapView, View
from bot.ui.controls import Action, Button, Control
from bot.ui.frame import Colour, Frame, lines, relative
from bot.ui.lobby import cancelled_frame, lobby_frame
from bot.ui.names import numbered, renamed
from bot.ui.recap import recap_frame
from bot.ui.table import table_frame


def match_frame(match: View, reveal_seconds: float) -> Frame:
    _ = words(match.place.language)
    if isinstance(match, PlayView):
        return table_frame(match, _)
    if isinstance(match, RecapView):
        return recap_frame(match, _)
    return lobby_frame(match, _, reveal_seconds) if isinstance(match, Lobby) else cancelled_frame(match, _)


def paused_frame(match: View, frame: Frame) -> Frame:
    _ = words(match.place.language)
    why = _("Discord lets me update this message for only 15 minutes after a press.")
    until = _("After an hour, the rest is played at once.")
    if isinstance(match, Lobby):
        until = _("The lobby closes {when}.", when=relative(match.closes_at))
    return replace(
        frame,
        content="⏸️ " + _("Paused. Any player can go on."),
        description=lines(why, until),
        colour=Colour.GREY,
        rows=((Button(_("Go on"), Control(Action.GO_ON, match.id), ButtonStyle.primary),),),
    )


def without_names(match: View) -> View:
    """The same view, with everyone called by their seat."""
    _ = words(match.place.language)
    match = match.with_header(seats=numbered(match.seats, _, match.owner), declined=())
    if isinstance(match, PlayView | RecapView):
        picks = tuple(replace(pick, member=renamed(pick.member, _("A spectator"))) for pick in match.picks)
        return replace(match, picks=picks)
    return match
