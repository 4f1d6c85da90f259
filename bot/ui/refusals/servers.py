"""The words for what a server's settings forbid."""

from typing import assert_never

from bot.locales import Words
from bot.servers.refusal import NotTheGamesChannel, ServerReason, ServerRefusal, SeveralZones
from bot.ui.frame import dotted


def explain(refusal: ServerRefusal, _: Words) -> str:
    match refusal.reason:
        case ServerReason.NOT_A_MANAGER:
            return _("That takes the Manage Server permission.")
        case NotTheGamesChannel(channel_id):
            return _("Matches open only in {channel} and its threads.", channel=f"<#{channel_id}>")
        case ServerReason.BAD_TIME:
            return _("Write the time as 19:30 or 7:30 pm.")
        case ServerReason.BAD_ZONE:
            return _("I do not know that time zone. Type your country, and choose from the list.")
        case SeveralZones(examples):
            zones = dotted(*(f"`{zone}`" for zone in examples))
            return _("That could be several time zones. Choose yours from the list, such as: {zones}", zones=zones)
        case ServerReason.MAY_NOT_PING:
            return _("Choose a role that you may mention yourself.")
        case _:
            assert_never(refusal.reason)
