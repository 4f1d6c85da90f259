"""The words for refusals at a table."""

from typing import assert_never

from discord import ButtonStyle

from bot.locales import Words
from bot.match.refusal import (
    AlreadyPicked,
    ChannelBusy,
    DoesNotFit,
    HostDealsFirst,
    MatchReason,
    MatchRefusal,
    MayNotCancel,
    NotHost,
    OldCopy,
    TableFull,
    TablePaused,
    TableUnposted,
    TooFewCards,
)
from bot.match.setup import CLOSING_SHARE
from bot.ui import house_rules, phrases
from bot.ui.controls import Action, Button, Control, open_table_button, play_bot_button, table_url
from bot.ui.frame import Prompt, relative
from bot.ui.names import Names


def explain(refusal: MatchRefusal, _: Words) -> str | Prompt:
    match refusal.reason:
        case MatchReason.UNKNOWN_MATCH:
            return Prompt(_("I cannot find that match. `/war start` opens a new one."), open_table_button(_))
        case MatchReason.NO_TABLE:
            return Prompt(_("No table is open in this channel. `/war start` opens one."), open_table_button(_))
        case OldCopy(table):
            return _("That was an old copy. The table is here: {link}", link=table_url(table))
        case ChannelBusy(match_id=None, table=table):
            return _("A cup is on in this channel: {link}", link=table_url(table))
        case ChannelBusy(table=table):
            return _(
                "This channel already has a table: {link}\n`/war table` brings it down here.", link=table_url(table)
            )
        case TablePaused():
            return _("A table is paused here. Go on with it, or finish it first.")
        case TableUnposted(match_id):
            show = Button(_("Show the table"), Control(Action.REPOST, match_id), ButtonStyle.primary)
            return Prompt(_("Sorry, I was slow. Your table is ready."), show)
        case MatchReason.NOT_PAUSED:
            return _("That table is no longer paused.")
        case MatchReason.PRIVATE_TABLE:
            return Prompt(_("That table is for its host alone. `/war start` opens your own."), open_table_button(_))
        case MatchReason.PRIVATE_REPLIES:
            return _("Only you can see my replies here, so I cannot move the table.")
        case MatchReason.CHALLENGED_SELF:
            return _("You cannot challenge yourself.")
        case MatchReason.CHALLENGED_BOT:
            return Prompt(_("Other bots cannot play. Name Karas to play one of mine."), play_bot_button(_))
        case MatchReason.ALREADY_SEATED:
            return _("You already have a seat at this table.")
        case TableFull(wanted=setup):
            return _("This table is full, at {seats}. You can Predict after the deal.", seats=setup.most_seats)
        case TooFewCards(cards):
            return _.plural(
                "This game has only {n} card, and everyone needs one.",
                "This game has only {n} cards, and everyone needs one.",
                cards,
            )
        case DoesNotFit(problem, setup, seats):
            return house_rules.explain_problem(problem, setup, seats, _)
        case MatchReason.ALREADY_DEALT:
            return _("The cards are already dealt. Wait for the next match.")
        case MatchReason.NOT_SEATED:
            return _("You have no seat at this table.")
        case NotHost(lobby):
            return _("Only the host ({name}) can do that.", name=Names(lobby, _).of(lobby.host))
        case HostDealsFirst(lobby, until):
            return _(
                "{name} deals. If the lobby stays idle, you may deal {when}.",
                name=Names(lobby, _).of(lobby.host),
                when=relative(until),
            )
        case MayNotCancel(lobby):
            return phrases.with_moderators(
                _("Only the host ({name}) or a moderator can do that.", name=Names(lobby, _).of(lobby.host)), _
            )
        case MatchReason.NO_BOT:
            return _("No bot sits at this table.")
        case MatchReason.NOT_DEALT:
            return _("The cards are not dealt yet.")
        case MatchReason.MATCH_OVER:
            return Prompt(_("That match is over. Press Rematch, or use `/war start`."), open_table_button(_))
        case MatchReason.OVER_WITHOUT_REMATCH:
            return _("That match is over.")
        case MatchReason.NOT_RUN_BY_PLAYERS:
            return _("A cup match has no rematch, and its players cannot skip it.")
        case MatchReason.LOBBY_CLOSED:
            return Prompt(_("That lobby is closed. `/war start` opens a new one."), open_table_button(_))
        case MatchReason.STILL_PLAYING:
            return _("That match has not ended yet.")
        case MatchReason.SPECTATOR:
            return _("You are watching this match, not playing.")
        case MatchReason.KNOCKED_OUT:
            return _("You are out of cards.")
        case MatchReason.NOT_IN_BATTLE:
            return _("You lay no card in this battle.")
        case MatchReason.ALREADY_FLIPPED:
            return _("Your flip is in. The cards turn when all press, or time is up.")
        case MatchReason.ROUND_OVER:
            return _("Too late: that round is over. Choose for the next one.")
        case MatchReason.ALREADY_ASKED_TO_SKIP:
            return _("Your vote to skip is in. It takes more than half of the players.")
        case MatchReason.ALREADY_AWAY:
            return _("You are already away. `/war join` brings you back.")
        case MatchReason.HOLDS_CARDS:
            return _("You hold cards in this match. Only spectators can predict.")
        case AlreadyPicked(match, seat):
            return _("You get one pick a match. Yours: {name}", name=Names(match, _)[seat])
        case MatchReason.PICKS_CLOSED_BY_LEAD:
            return _(
                "Picks are closed while a player holds {share} of the cards.",
                share=_.percent(round(100 * CLOSING_SHARE)),
            )
        case MatchReason.PICKS_CLOSED_BY_LIMIT:
            return _("Picks are closed: the match is past halfway.")
        case MatchReason.PICKED_SEAT_IS_OUT:
            return picked_seat_is_out(_)
        case MatchReason.PRICE_MOVED:
            return price_moved(_)
        case MatchReason.IN_AN_OPEN_MATCH:
            return _("You have a seat in an open match, here or elsewhere. Leave its lobby or let it end first.")
        case _:
            assert_never(refusal.reason)


def picked_seat_is_out(_: Words) -> str:
    return _("Pick someone who still holds cards.")


def price_moved(_: Words) -> str:
    return _("The price has become worse, so nothing is locked yet.")
