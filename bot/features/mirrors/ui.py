"""A mirror's message and buttons, and the words for its refusals."""

from dataclasses import replace
from enum import StrEnum
from typing import assert_never

from bot.core import Address
from bot.features.mirrors.model import MAX_MIRRORS, HiddenChannel, Mirror, MirrorReason, MirrorRefusal, NothingToWatch
from bot.locales import Words, words
from bot.match.state import Lobby
from bot.match.view import PlayView, RecapView, View
from bot.ui import phrases
from bot.ui.controls import Button, Control, go_to_table_button, watch_button
from bot.ui.frame import Colour, Frame, Prompt, dotted, lines
from bot.ui.recap import pick_buttons, review_buttons
from bot.ui.table import predict_button


class MirrorButton(StrEnum):
    # The subject is a mirror.
    PREDICT = "mirror_predict"
    CLOSE = "mirror_close"


def mirror_frame(match: View, frame: Frame, table: Address, mirror: Mirror) -> Frame:
    """`frame` is the one on the match's own table."""
    _ = words(match.place.language)
    buttons = [go_to_table_button(table, _)]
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


def explain(refusal: MirrorRefusal, _: Words) -> str | Prompt:
    match refusal.reason:
        case NothingToWatch(channel_id):
            return Prompt(
                _("I see no match in {channel}. `/war watch` lists the live ones.", channel=f"<#{channel_id}>"),
                watch_button(_),
            )
        case HiddenChannel(channel_id):
            return _(
                "Not everyone can see {channel}, so mirroring it takes Manage Channels there.",
                channel=f"<#{channel_id}>",
            )
        case MirrorReason.TABLE_IS_HERE:
            return _("That match is in this channel. `/war table` brings it down here.")
        case MirrorReason.CHANNEL_HAS_MIRROR:
            return _("This channel already mirrors a match. Close that mirror first.")
        case MirrorReason.TOO_MANY:
            return Prompt(
                _(
                    "That match is at its limit of mirrors: {count}. `/war watch` links to its table.",
                    count=MAX_MIRRORS,
                ),
                watch_button(_),
            )
        case MirrorReason.CLOSED:
            return Prompt(_("That mirror is closed. `/war watch` lists the live matches."), watch_button(_))
        case MirrorReason.MAY_NOT_CLOSE:
            return phrases.with_moderators(_("Only its opener or a moderator can close a mirror."), _)
        case _:
            assert_never(refusal.reason)
