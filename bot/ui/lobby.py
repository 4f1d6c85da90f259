"""The table before the deal."""

from discord import ButtonStyle

from bot.locales import Words
from bot.match.lobby import IDLE_SECONDS
from bot.match.setup import PARTY_FROM_SEATS, PARTY_LIMIT, Preset
from bot.match.state import Cancelled, Cause, Kind, Lobby
from bot.rules.options import MAX_SEATS, MIN_SEATS
from bot.ui import phrases
from bot.ui.controls import Action, Button, Control, Menu, Option
from bot.ui.frame import Colour, Field, Frame, Row, dotted, lines, paragraphs
from bot.ui.names import Names


def lobby_frame(match: Lobby, _: Words, reveal_seconds: float) -> Frame:
    names, setup = Names(match, _), match.setup
    seats = max(len(match.seats), MIN_SEATS)
    each = setup.cards(seats) // seats
    summary = dotted(
        f"**{phrases.preset_name(setup.preset, _)}**",
        _.plural("{n} card each", "{n} cards each", each),
        length(setup.likely_seconds(seats, reveal_seconds), _),
    )
    seating = lines(*(seat_line(match, number, names, _) for number in range(len(match.seats))))
    rules = phrases.bullets([*phrases.rules(setup.rules, _), phrases.pace(setup.pace, _)])
    challenged = match.kept_for[0] if match.challenge and match.kept_for else None
    invitation = ""
    if challenged and match.host:
        invitation = _(
            "{opponent}, {host} challenges you to War!", opponent=f"<@{challenged.id}>", host=names.of(match.host)
        )
    return Frame(
        content=invitation,
        ping=challenged.id if challenged else None,
        title=_("War: the rematch") if match.rematch_of else _("War: take a seat"),
        description=paragraphs(summary, seating, lines(*hints(match, names, _))),
        fields=(Field(_("Rules"), rules),),
        footer=dotted(
            _("Seats: {taken} of {most}", taken=len(match.seats), most=MAX_SEATS),
            _("Closes after {minutes} idle minutes", minutes=IDLE_SECONDS // 60),
        ),
        rows=controls(match, _),
    )


def cancelled_frame(match: Cancelled, _: Words) -> Frame:
    why = {
        Cause.IDLE: _("Nobody dealt for {minutes} minutes.", minutes=IDLE_SECONDS // 60),
        Cause.NO_PEOPLE: _("Everyone left."),
        Cause.MODERATOR: _("A moderator cancelled it."),
        Cause.RATE_LIMITED: _("Discord limits how often a message in this channel can change."),
    }.get(match.cause, _("It was cancelled before the deal."))
    return Frame(
        title=_("This lobby is closed"),
        description=f"{why} {_('`/war start` opens a new one.')}",
        colour=Colour.GREY,
    )


def seat_line(match: Lobby, number: int, names: Names, _: Words) -> str:
    seat = match.seats[number]
    if seat.kind is Kind.KEPT:
        return dotted(f"⏳ {names[number]}", _("seat kept"))
    return dotted(f"🪑 {names[number]}", _("host") if seat.member and seat.member == match.host else None)


def hints(match: Lobby, names: Names, _: Words) -> list[str | None]:
    if match.kept_for:
        kept = [number for number, seat in enumerate(match.seats) if seat.kind is Kind.KEPT]
        next_move = _("Waiting for {names} to Join. Then the cards are dealt.", names=names.several(kept))
        alone = len(match.seats) - len(kept) == 1
        next_move += " " + (_("Deal now plays a bot instead.") if alone else _("Deal now starts without them."))
    elif len(match.seats) == 1:
        next_move = _("Wait for others to Join, or Deal now and play a bot.")
    else:
        next_move = _("Press Join to play. The host deals when everyone is in.")
    crowded = match.setup.preset == "quick" and len(match.seats) >= PARTY_FROM_SEATS
    tip = _("With this many players, Quick knocks most out in seconds. Try Party.")
    return [next_move, f"💡 {tip}" if crowded else None, phrases.uncounted(match, names, _)]


def length(seconds: float, _: Words) -> str:
    minutes = round(seconds / 60)
    if minutes < 1:
        return _("under a minute")
    if minutes < 90:
        return _.plural("about {n} minute", "about {n} minutes", minutes)
    return _.plural("about {n} hour", "about {n} hours", round(minutes / 60))


def controls(match: Lobby, _: Words) -> tuple[Row, ...]:
    buttons = (
        Button(_("Join"), Control(Action.JOIN, match.id), ButtonStyle.primary),
        Button(_("Leave"), Control(Action.LEAVE, match.id)),
        Button(_("Add bot"), Control(Action.ADD_BOT, match.id)),
        Button(_("Deal"), Control(Action.DEAL, match.id), ButtonStyle.success),
        Button(_("Cancel"), Control(Action.CANCEL, match.id), ButtonStyle.danger),
    )
    about: dict[Preset, str] = {
        "quick": _("About 20 cards. A couple of minutes for two."),
        "classic": _("The whole pack. Settle in."),
        "party": _("10 cards each, {limit} rounds. Best for a crowd.", limit=PARTY_LIMIT),
    }
    options = tuple(
        Option(preset, phrases.preset_name(preset, _), text, chosen=preset == match.setup.preset)
        for preset, text in about.items()
    )
    return buttons, (Menu(_("Preset"), Control(Action.PRESET, match.id), options),)
