"""Telling the sender of a challenge or a rematch whom it did not ping."""

from collections.abc import Callable
from functools import partial

from bot.locales import Words
from bot.match.state import Lobby, Match, Unpinged
from bot.ui.frame import Frame, lines
from bot.ui.names import Names


def unpinged_notice(match: Match) -> Callable[[Words], Frame] | None:
    return partial(unpinged_frame, match) if isinstance(match, Lobby) and match.unpinged else None


def with_unpinged(answer: str, match: Match, _: Words) -> str:
    notice = unpinged_notice(match)
    return lines(answer, notice(_).content if notice else None)


def unpinged_frame(lobby: Lobby, _: Words) -> Frame:
    names, unpinged = Names(lobby, _), lobby.unpinged
    told = (why(unpinged[each.id], names.of(each), _) for each in lobby.kept_for if each.id in unpinged)
    return Frame(content=lines(*(f"🔕 {line}" for line in told), _("Your invitation is posted all the same.")))


def why(reason: Unpinged, name: str, _: Words) -> str:
    return {
        Unpinged.MUTED: _("I did not ping {name}, who has switched pings off.", name=name),
        Unpinged.DECLINED: _("I did not ping {name}, who declined an invitation in the last 24 hours.", name=name),
        Unpinged.PINGED_LATELY: _("I did not ping {name}, who has had an invitation in the last hour.", name=name),
        Unpinged.LATE_REMATCH: _(
            "I did not ping {name}. Only the first rematch pings, and only soon after the match.", name=name
        ),
    }[reason]
