"""Cups on the list of `/war watch`."""

from collections.abc import Sequence

from bot.core.saved import Address
from bot.features.cups.model.state import Cup, Underway
from bot.features.cups.ui.bracket import cup_name, players, progress
from bot.locales import Words
from bot.ui import phrases
from bot.ui.controls import table_url
from bot.ui.frame import dotted, lines
from bot.ui.live_list import LiveGroup


def live_cups(cups: Sequence[tuple[Cup, Address]], _: Words) -> LiveGroup:
    return LiveGroup(_.plural("{n} cup is on.", "{n} cups are on.", len(cups)), [cup_entry(*each, _) for each in cups])


def cup_entry(cup: Cup, message: Address, _: Words) -> str:
    state = dotted(cup_name(cup, _), progress(cup, _)) if isinstance(cup, Underway) else _("War cup: sign-up")
    return lines(
        dotted(f"🏆 <#{cup.place.channel_id}>", f"[{state}]({table_url(message)})"),
        dotted(phrases.preset_name(cup.setup.preset, _), players(len(cup.entrants), _)),
    )
