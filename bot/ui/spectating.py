"""What spectators see privately: the live matches, and their prediction."""

from collections.abc import Sequence

from bot.boards.ranking import DAILY_CAP
from bot.locales import Words
from bot.match.predictions import FULL_POINTS, for_fun
from bot.match.shown import Address
from bot.match.state import BaseMatch, Pick
from bot.match.view import PlayView, View
from bot.ui import phrases
from bot.ui.controls import Action, Control, Menu, Option, table_url
from bot.ui.frame import Frame, dotted, lines, paragraphs
from bot.ui.names import Names
from bot.ui.scenery import heading

LISTED_MATCHES = 8


def live_frame(matches: Sequence[tuple[View, Address]], _: Words) -> Frame:
    if not matches:
        return Frame(content=_("No match is live in a channel that you can see. `/war start` opens one."))
    # Those in play first.
    shown = sorted(matches, key=lambda entry: not isinstance(entry[0], PlayView))[:LISTED_MATCHES]
    rest = len(matches) - len(shown)
    return Frame(
        content=_.plural("{n} match is live.", "{n} matches are live.", len(matches)),
        title=_("Live matches"),
        description=paragraphs(
            *(live_entry(match, table, _) for match, table in shown),
            _.plural("And {n} more match.", "And {n} more matches.", rest) if rest else None,
            _("Give `/war watch` a channel to mirror its match here."),
        ),
    )


def live_entry(match: View, table: Address, _: Words) -> str:
    state = heading(match, _) if isinstance(match, PlayView) else _("Lobby")
    players = Names(match, _).several(range(len(match.seats)))
    return lines(dotted(f"<#{match.place.channel_id}>", f"[{state}]({table_url(table)})"), players)


def offer_frame(match: PlayView, stakes: dict[int, int], _: Words) -> Frame:
    names = Names(match, _)
    options = tuple(
        Option(
            str(seat),
            names.plain(seat),
            dotted(phrases.cards(match.hands[seat].owned, _), odds(stake, _)),
        )
        for seat, stake in stakes.items()
    )
    return Frame(
        content=lines(
            _("Who will win? You get one pick. Prices move with every round, and yours is fixed when you pick."),
            fun_note(match, _),
        ),
        rows=((Menu(_("Pick a winner"), Control(Action.PICK, match.id), options),),),
    )


def picked_frame(match: BaseMatch, pick: Pick, _: Words) -> Frame:
    picked = _("Your pick is locked: {name}", name=Names(match, _)[pick.seat])
    capped = _("It will not count on the leaderboard: only your first {cap} picks of a day (UTC) do.", cap=DAILY_CAP)
    note = fun_note(match, _) or (capped if pick.capped else None)
    return Frame(content=lines(dotted(f"🔮 {picked}", odds(pick.stake, _)), note))


def fun_note(match: BaseMatch, _: Words) -> str | None:
    if not for_fun(match):
        return None
    if match.ranked:
        return _("Just for fun: with no shuffling, picks stay off the leaderboard.")
    return _("Just for fun: picks on a practice match stay off the leaderboard.")


def odds(stake: int, _: Words) -> str:
    return _(
        "{gain} if right, {loss} if wrong",
        gain=phrases.signed(FULL_POINTS - stake),
        loss=phrases.signed(-stake),
    )
