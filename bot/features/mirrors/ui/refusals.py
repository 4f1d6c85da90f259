"""The words for refusals about mirrors."""

from typing import assert_never

from bot.features.mirrors.model.refusal import HiddenChannel, MirrorReason, MirrorRefusal, NothingToWatch
from bot.features.mirrors.model.state import MAX_MIRRORS
from bot.locales import Words
from bot.ui import phrases


def explain(refusal: MirrorRefusal, _: Words) -> str:
    match refusal.reason:
        case NothingToWatch(channel_id):
            return _("I see no match in {channel}. `/war watch` lists the live ones.", channel=f"<#{channel_id}>")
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
            return _(
                "That match is at its limit of mirrors: {count}. `/war watch` links to its table.", count=MAX_MIRRORS
            )
        case MirrorReason.CLOSED:
            return _("That mirror is closed. `/war watch` lists the live matches.")
        case MirrorReason.MAY_NOT_CLOSE:
            return phrases.with_moderators(_("Only its opener or a moderator can close a mirror."), _)
        case _:
            assert_never(refusal.reason)
