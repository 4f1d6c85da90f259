"""The words for what a server's settings forbid."""

from typing import assert_never

from bot.locales import Words
from bot.servers.refusal import NotTheGamesChannel, ServerReason, ServerRefusal


def explain(refusal: ServerRefusal, _: Words) -> str:
    match refusal.reason:
        case ServerReason.NOT_A_MANAGER:
            return _("That takes the Manage Server permission.")
        case NotTheGamesChannel(channel_id):
            return _("Matches in this server open in {channel} and its threads.", channel=f"<#{channel_id}>")
        case _:
            assert_never(refusal.reason)
