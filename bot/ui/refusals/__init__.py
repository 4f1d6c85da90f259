"""Saying no, or sorry: why, and what to do."""

from collections.abc import Callable, Mapping
from typing import Any, assert_never

from discord import ButtonStyle

from bot.boards.refusal import BoardReason, BoardRefusal
from bot.core import Address, Refusal
from bot.locales import Words
from bot.match.refusal import ChannelBusy, MatchRefusal, TableFull, TablePaused
from bot.servers.refusal import NotTheGamesChannel, ServerReason, ServerRefusal, SeveralZones, TimingMissing
from bot.ui import phrases, table_requests
from bot.ui.controls import Action, Button, Control, go_to_table_button
from bot.ui.frame import Frame, Prompt, dotted
from bot.ui.refusals import calls, matches

ZONE_EXAMPLES = 4

Explainers = Mapping[type[Refusal[Any]], Callable[[Any, Words], str | Prompt]]
"""A refusal that one press would mend is worded as a `Prompt`, with that button."""


def explain_board(refusal: BoardRefusal, _: Words) -> str:
    match refusal.reason:
        case BoardReason.SEASON_ALREADY_RESET:
            return _("That season has already ended.")
        case BoardReason.BOTS_HAVE_NO_STATS:
            return _("Bots have no stats. Name a person.")
        case BoardReason.EXCLUDED:
            return _("A manager has excluded you from this server's boards, cups and leagues. You can still play.")
        case BoardReason.NOT_EXCLUDED:
            return _("That member is no longer excluded.")
        case _:
            assert_never(refusal.reason)


def explain_server(refusal: ServerRefusal, _: Words) -> str:
    match refusal.reason:
        case ServerReason.NOT_A_MANAGER:
            return _("That takes the Manage Server permission.")
        case NotTheGamesChannel(channel_id):
            return phrases.games_channel(channel_id, _)
        case ServerReason.BAD_TIME:
            return _("Write the time as 19:30 or 7:30 pm.")
        case ServerReason.BAD_ZONE:
            return _("I do not know that time zone. Type your country, and choose from the list.")
        case SeveralZones(several):
            zones = dotted(*(f"`{zone}`" for zone in several[:ZONE_EXAMPLES]))
            return _("That could be several time zones. Choose yours from the list, such as: {zones}", zones=zones)
        case TimingMissing(fields):
            names = ("time" if name == "minute" else name for name in fields)
            options = _.listed([f"`{_.command(name) or name}`" for name in names])
            return _("That is not set up yet. Send the command again, and add {options}.", options=options)
        case ServerReason.UNSEEN_CHANNEL:
            return _("That channel is gone, or hidden from you. Choose another.")
        case ServerReason.MAY_NOT_PING:
            return _("Choose a role that you may mention yourself.")
        case _:
            assert_never(refusal.reason)


EXPLAINERS: Explainers = {
    calls.CallRefusal: calls.explain,
    MatchRefusal: matches.explain,
    BoardRefusal: explain_board,
    ServerRefusal: explain_server,
}
"""A feature's cog adds those of its own refusals."""


def refusal_frame(refusal: Refusal[Any], explainers: Explainers, _: Words, *, may_open_thread: bool = False) -> Frame:
    text, reason = explainers[type(refusal)](refusal, _), refusal.reason
    if isinstance(text, Prompt):
        return Frame(content=text.text, rows=((text.button,),) if text.button else ())
    if may_open_thread and isinstance(reason, ChannelBusy | TableFull):
        request = table_requests.TableRequest(reason.wanted)
        if isinstance(reason, ChannelBusy):
            request = request._replace(
                opponent_id=reason.opponent.id if reason.opponent else None, rematch_of=reason.rematch_of
            )
        control = table_requests.control(Action.TABLE, reason.match_id or 0, request)
        return Frame(content=text, rows=((Button(_("Open another table"), control, ButtonStyle.primary),),))
    if isinstance(reason, TablePaused):
        go_on = Button(_("Go on"), Control(Action.REPOST, reason.match_id), ButtonStyle.primary)
        return Frame(content=text, rows=((go_on, Button(_("Finish it"), Control(Action.FINISH, reason.match_id))),))
    return Frame(content=text)


def free_seat_frame(table: Address, new_thread: Control, _: Words) -> Frame:
    buttons = go_to_table_button(table, _), Button(_("Open a new one anyway"), new_thread)
    return Frame(content=_("Another table has a free seat: {link}", link=f"<#{table.channel_id}>"), rows=(buttons,))


def outage_frame(_: Words) -> Frame:
    return Frame(content=_("Sorry, I cannot use my database. Nothing is lost: try again in a moment."))


def too_slow_frame(_: Words) -> Frame:
    return Frame(
        content=_("Discord limits how often I can update this channel, so the match is over. Try another channel.")
    )


def stuck_frame(_: Words) -> Frame:
    return Frame(content=_("I cannot update the table, so it is paused. `/war table` brings it back."))


def not_taken_frame(_: Words) -> Frame:
    return Frame(content=_("Sorry, Discord did not take my answer. Try again in a moment."))


def bug_frame(reference: str, _: Words) -> Frame:
    return Frame(
        content=_(
            "Sorry, something went wrong. If you report it, give this reference: `{reference}`", reference=reference
        )
    )
