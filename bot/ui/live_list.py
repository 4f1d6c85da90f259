"""`/war watch`: what is live in a server, a page at a time."""

from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

from bot.core import Address
from bot.locales import Words
from bot.match.state import Lobby
from bot.match.view import PlayView, View
from bot.ui import phrases
from bot.ui.controls import Action, Control, open_table_button, table_url
from bot.ui.frame import Frame, dotted, lines, paragraphs
from bot.ui.names import Names
from bot.ui.paging import page_number, paging
from bot.ui.scenery import heading

PAGE_ENTRIES = 8


class LiveGroup(NamedTuple):
    """What a feature has live, such as its competitions. They come before the matches."""

    headline: str
    """A sentence that says how many."""
    entries: Sequence[str]


def live_frame(groups: Sequence[LiveGroup], matches: Sequence[tuple[View, Address]], number: int, _: Words) -> Frame:
    if not (groups or matches):
        return Frame(
            content=_("No match is live in your channels. `/war start` opens a table."), rows=((open_table_button(_),),)
        )
    in_play_first = sorted(matches, key=lambda entry: not isinstance(entry[0], PlayView))
    entries = [
        *(entry for group in groups for entry in group.entries),
        *(match_entry(*entry, _) for entry in in_play_first),
    ]
    pages = ceil(len(entries) / PAGE_ENTRIES)
    number = min(max(number, 1), pages)
    playing = sum(isinstance(match, PlayView) for match, _table in matches)
    lobbies = len(matches) - playing
    counts = (
        *(group.headline for group in groups),
        _.plural("{n} match is live.", "{n} matches are live.", playing) if playing else None,
        _.plural("{n} lobby is open.", "{n} lobbies are open.", lobbies) if lobbies else None,
    )
    return Frame(
        content=" ".join(filter(None, counts)),
        title=_("Tables and cups"),
        description=paragraphs(
            *entries[(number - 1) * PAGE_ENTRIES : number * PAGE_ENTRIES],
            _("Give `/war watch` a channel to mirror it here."),
        ),
        footer=page_number(number, pages, _),
        rows=paging(Control(Action.WATCH_PAGE, number), pages, _),
    )


def match_entry(match: View, table: Address, _: Words) -> str:
    state, free = heading(match, _) if isinstance(match, PlayView) else _("Lobby"), None
    if isinstance(match, Lobby):
        seats = max(0, match.most_seats - len(match.seats))
        free = _.plural("{n} free seat", "{n} free seats", seats) if seats else _("no free seat")
    link, preset = f"[{state}]({table_url(table)})", phrases.preset_name(match.setup.preset, _)
    names = Names(match, _).several(range(len(match.seats)))
    return lines(dotted(f"<#{match.place.channel_id}>", link, preset, free), names)
