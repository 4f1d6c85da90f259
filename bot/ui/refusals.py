"""Saying no, or sorry: why, and what to do."""

from math import ceil
from typing import assert_never

from discord import ButtonStyle

from bot.locales import Words
from bot.match.predictions import CLOSING_SHARE
from bot.match.refusal import Reason, Refusal
from bot.match.server import MAX_MIRRORS
from bot.rules.options import MAX_SEATS
from bot.ui.controls import Action, Button, Control, setup_detail, table_url
from bot.ui.frame import Frame
from bot.ui.names import Names, bold


def refusal_frame(refusal: Refusal, _: Words, *, may_open_thread: bool = False) -> Frame:
    text, match = explain(refusal, _), refusal.match
    if match and may_open_thread and refusal.reason in (Reason.CHANNEL_BUSY, Reason.TABLE_FULL):
        wanted = setup_detail(refusal.details.get("setup", match.setup))
        another = Button(_("Open another table"), Control(Action.ANOTHER_TABLE, match.id, wanted), ButtonStyle.primary)
        return Frame(content=text, rows=((another,),))
    return Frame(content=text)


def outage_frame(_: Words) -> Frame:
    return Frame(
        content=_("Sorry, I cannot use my database just now. Matches wait, and nothing is lost. Try again in a moment.")
    )


def bug_frame(reference: str, _: Words) -> Frame:
    return Frame(
        content=_(
            "Sorry, something went wrong on my side. If you report it, give this reference: `{reference}`",
            reference=reference,
        )
    )


def explain(refusal: Refusal, _: Words) -> str:
    table, details = refusal.match, refusal.details
    link = table_url(table) if table else ""
    host = bold(table.host.name) if table and table.host else ""
    channel = f"<#{details.get('channel_id')}>"
    match refusal.reason:
        case Reason.DIRECT_MESSAGE:
            return _("War is played in a server, not in direct messages. Use this command in a server's channel.")
        case Reason.BOT_LACKS_PERMISSION:
            lacking = ", ".join(f"**{permission_name(name, _)}**" for name in details["permissions"])
            return _(
                "I lack a permission here: {permissions}. Ask a moderator, or try another channel.",
                permissions=lacking,
            )
        case Reason.NOT_THE_GAMES_CHANNEL:
            return _("Matches in this server open in {channel} and its threads.", channel=channel)
        case Reason.COOLDOWN:
            return _("Slow down a little. Try again in {seconds} s.", seconds=ceil(details["seconds"]))
        case Reason.UNKNOWN_BUTTON:
            return _("I do not know that button or command. `/war help` lists what I can do.")
        case Reason.UNKNOWN_MATCH:
            return _("I have no record of that match. `/war start` opens a new one.")
        case Reason.UNKNOWN_CHANNEL:
            return _("I cannot see that channel. Choose one that I can.")
        case Reason.NO_TABLE:
            return _("No table is open in this channel. `/war start` opens one.")
        case Reason.OLD_COPY:
            return _("That was an old copy. The table is here: {link}", link=link)
        case Reason.CHANNEL_BUSY:
            return _("This channel already has a table: {link}\n`/war table` brings it down here.", link=link)
        case Reason.NO_THREAD:
            return _("Discord would not open a thread here. Use `/war start` in another channel or thread.")
        case Reason.CHALLENGED_SELF:
            return _("You cannot challenge yourself. Name someone else, or me to play a bot.")
        case Reason.CHALLENGED_BOT:
            return _("Other bots cannot play. Name a person, or me to play one of mine.")
        case Reason.ALREADY_SEATED:
            return _("You already have a seat at this table.")
        case Reason.TABLE_FULL:
            return _(
                "This table is full: all {seats} seats are taken. You can watch, and Predict once it is dealt.",
                seats=MAX_SEATS,
            )
        case Reason.TOO_FEW_CARDS:
            return _.plural(
                "This game has only {n} card, and everyone needs one. Start a game with more cards.",
                "This game has only {n} cards, and everyone needs one. Start a game with more cards.",
                details["cards"],
            )
        case Reason.ALREADY_DEALT:
            return _("The cards are already dealt. A new match can start when this one ends.")
        case Reason.NOT_SEATED:
            return _("You have no seat at this table. Press Join to take one.")
        case Reason.NOT_HOST:
            return _("Only the host, {name}, can do that.", name=host)
        case Reason.HOST_DEALS_FIRST:
            when = f"<t:{ceil(details['until'])}:R>"
            return _("The host, {name}, deals. If the lobby stays idle, you may deal {when}.", name=host, when=when)
        case Reason.MAY_NOT_CANCEL:
            return _("Only the host, {name}, or a member with Manage Messages can cancel this lobby.", name=host)
        case Reason.NOT_DEALT:
            return _("The cards are not dealt yet.")
        case Reason.MATCH_OVER:
            return _("That match is over. Press Rematch on its recap, or use `/war start`.")
        case Reason.LOBBY_CLOSED:
            return _("That lobby is closed. `/war start` opens a new one.")
        case Reason.STILL_PLAYING:
            return _("That match has not ended yet. Try again when it has.")
        case Reason.SPECTATOR:
            return _("You are watching this match, not playing in it. Press Predict to pick a winner.")
        case Reason.KNOCKED_OUT:
            return _("You are out of cards. Press Predict to pick a winner.")
        case Reason.NOT_IN_BATTLE:
            return _("You lay no card in this battle. Sit back until the next round.")
        case Reason.ALREADY_FLIPPED:
            return _("You have flipped. The cards turn when everyone has, or when time is up.")
        case Reason.ALREADY_ASKED_TO_SKIP:
            return _("Your vote to skip is in. It takes more than half of the players.")
        case Reason.ALREADY_AWAY:
            return _("You are already away. Press Flip to come back.")
        case Reason.HOLDS_CARDS:
            return _("You hold cards in this match. Predictions are for those who watch.")
        case Reason.ALREADY_PICKED:
            assert table
            return _("You get one pick a match, and yours is {name}.", name=Names(table, _)[details["seat"]])
        case Reason.PICKS_CLOSED_BY_LEAD:
            return _(
                "Picks are closed while a player holds {share} of the cards. They reopen if that changes.",
                share=f"{CLOSING_SHARE:.0%}",
            )
        case Reason.PICKS_CLOSED_BY_LIMIT:
            return _("Picks are closed: more than half of the rounds are played.")
        case Reason.PICKED_SEAT_IS_OUT:
            return _("That player is out. Pick someone who still holds cards.")
        case Reason.NOTHING_TO_WATCH:
            return _(
                "I see no match for you to watch in {channel}. `/war watch` lists the live ones.",
                channel=channel,
            )
        case Reason.TABLE_IS_HERE:
            return _("A match needs no mirror in its own channel. `/war table` brings it down here.")
        case Reason.HIDDEN_CHANNEL:
            return _(
                "Not everyone can see {channel}, so mirroring it takes Manage Channels there.",
                channel=channel,
            )
        case Reason.CHANNEL_HAS_MIRROR:
            return _("This channel already mirrors a match. Close that mirror first.")
        case Reason.TOO_MANY_MIRRORS:
            return _(
                "That match already has {count} mirrors, the most it can have. `/war watch` links to its table.",
                count=MAX_MIRRORS,
            )
        case Reason.MIRROR_CLOSED:
            return _("That mirror is closed. `/war watch` lists the live matches.")
        case Reason.MAY_NOT_CLOSE_MIRROR:
            return _("Only whoever opened this mirror, or a member with Manage Messages, can close it.")
        case Reason.NOT_A_MANAGER:
            return _("That takes the Manage Server permission.")
        case Reason.SEASON_ALREADY_RESET:
            return _("That season has already ended. Nothing more was reset.")
        case Reason.NOT_ON_THE_BOARDS:
            return _("{name} is not on this server's boards.", name=bold(details["member"].name))
        case Reason.BOTS_HAVE_NO_STATS:
            return _("Bots keep no record. Name a person.")
        case Reason.IN_AN_OPEN_MATCH:
            return _(
                "You have a seat in an open match, here or in another server."
                " Leave its lobby, or let it end, then ask again."
            )
        case _:
            assert_never(refusal.reason)


def permission_name(permission: str, _: Words) -> str:
    return {
        "view_channel": _("View Channel"),
        "send_messages": _("Send Messages"),
        "send_messages_in_threads": _("Send Messages in Threads"),
        "embed_links": _("Embed Links"),
        "attach_files": _("Attach Files"),
        "create_public_threads": _("Create Public Threads"),
    }[permission]
