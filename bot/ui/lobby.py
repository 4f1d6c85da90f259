"""The table before the deal."""

from collections.abc import Sequence
from dataclasses import replace

from discord import ButtonStyle

from bot.boards.rating import Unrated, why_unrated
from bot.core import Address, Member
from bot.locales import Words
from bot.match.setup import PARTY_FROM_SEATS, PARTY_LIMIT, Level, Preset
from bot.match.state import FIRST_MESSAGE, IDLE_SECONDS, BaseMatch, Cancelled, Cause, Kind, Lobby
from bot.rules.options import MIN_SEATS
from bot.ui import house_rules, phrases, rivalry
from bot.ui.controls import Action, Button, Control, Menu, Option, go_to_table_button, open_table_button
from bot.ui.frame import Colour, Frame, Row, dotted, lines, mentions, paragraphs
from bot.ui.names import Names, bold, level_name, listing, told_apart

LONGEST_IN_MINUTES = 120


def lobby_frame(match: Lobby, _: Words, reveal_seconds: float) -> Frame:
    if match.header.private:
        return private_frame(match, _)
    names, setup = Names(match, _), match.setup
    seats = max(len(match.seats), MIN_SEATS)
    summary = f"**{phrases.preset_name(setup.preset, _)}**"
    if not match.problem:
        pack = setup.pack(seats)
        summary = dotted(
            summary,
            # In Tactics the ranks say that already.
            None if setup.tactics else _.plural("{n} card each", "{n} cards each", len(pack) // seats),
            "–".join(phrases.rank(rank) for rank in sorted({pack[-1].rank, pack[0].rank})),
            length(*setup.likely_seconds(seats, reveal_seconds), _),
        )
    seating = dotted(*(seat_entry(match, number, names, _) for number in range(len(match.seats))))
    return Frame(
        content=lines(invitation(match, names, _), declined(match, _)),
        pings=match.header.pinged_by(FIRST_MESSAGE),
        title=title(match, _),
        description=paragraphs(
            lines(summary, rules_in_brief(match, _)), lines(f"🪑 {seating}", *hints(match, seats, names, _))
        ),
        footer=_("Seats: {taken} of {most}", taken=len(match.seats), most=match.most_seats),
        rows=controls(match, _),
    )


def private_frame(match: Lobby, _: Words) -> Frame:
    buttons = (
        Button(_("Deal"), Control(Action.DEAL, match.id), ButtonStyle.success),
        Button(_("Rules"), Control(Action.HOW_TO_PLAY, match.id)),
        Button(_("Cancel"), Control(Action.CANCEL, match.id)),
    )
    return Frame(
        content=_("Only you can see my replies here, so you can only play a bot."),
        title=phrases.preset_name(match.setup.preset, _),
        description=lines(rules_in_brief(match, _), warning(match, _)),
        rows=(buttons, *menus(match, _)),
    )


def rules_in_brief(match: Lobby, _: Words) -> str:
    rules = match.setup.rules
    if match.problem:
        basics = []
    elif match.header.rematch_of:
        # Those who ask for a rematch know how a round is played.
        basics = [house_rules.sentences(rules, _)["limit"]] if rules.limit else []
    else:
        basics = [house_rules.gist(rules, _)]
    return " ".join([*basics, *house_rules.unusual(match.setup, _)])


def cancelled_frame(match: Cancelled, _: Words) -> Frame:
    why = {
        Cause.IDLE: _("Nobody dealt for {minutes} min.", minutes=IDLE_SECONDS // 60),
        Cause.NO_PEOPLE: _("Everyone left."),
        Cause.MODERATOR: _("Cancelled by a moderator."),
        Cause.RATE_LIMITED: _("Discord limits how often I can update this channel."),
    }.get(match.cause, _("Cancelled before the start."))
    kept = [number for number, seat in enumerate(match.seats) if seat.kind is Kind.KEPT]
    unanswered = _("No answer: {names}.", names=Names(match, _).several(kept)) if kept else None
    frame = Frame(
        content=lines(why, declined(match, _), unanswered),
        title=_("This lobby is closed"),
        description=_("`/war start` opens a new table."),
        colour=Colour.GREY,
        rows=((open_table_button(_),),),
    )
    if match.cause is not Cause.IDLE or len(match.people) > 1 or len(kept) > 1 or match.header.private:
        return frame
    offer = _("Never online together? A slow duel waits days for each move.")
    slow_duel = Button(_("Slow duel"), Control(Action.SLOW_REMATCH, match.id), ButtonStyle.primary)
    return replace(frame, description=lines(frame.description, offer), rows=((slow_duel, open_table_button(_)),))


def dealt_frame(players: Sequence[Member], table: Address, _: Words) -> Frame:
    text = _("{players}: Tactics is dealt. Choose your card!", players=mentions(players))
    return Frame(
        content=text,
        pings=tuple(player.id for player in players),
        rows=((go_to_table_button(table, _),),),
    )


def declined(match: BaseMatch, _: Words) -> str | None:
    if not (members := match.header.declined):
        return None
    names = told_apart([*match.people.values(), *members])
    return _("Invitation declined: {names}.", names=listing([bold(names[member.id]) for member in members], _))


def invitation(match: Lobby, names: Names, _: Words) -> str:
    host, awaited, tactics = names.of(match.host), mentions(match.kept_for), match.setup.tactics
    if awaited and match.challenge and tactics:
        return _("{opponent}, {host} challenges you to Tactics!", opponent=awaited, host=host)
    if awaited and match.challenge:
        return _("{opponent}, {host} challenges you to War!", opponent=awaited, host=host)
    if awaited:
        return _("{opponents}: {host} wants a rematch!", opponents=awaited, host=host)
    return _("{host} invites you to play.", host=host)


def title(match: Lobby, _: Words) -> str:
    if match.setup.tactics:
        return _("Tactics: the rematch") if match.header.rematch_of else _("Tactics: take a seat")
    return _("War: the rematch") if match.header.rematch_of else _("War: take a seat")


def seat_entry(match: Lobby, number: int, names: Names, _: Words) -> str:
    return f"⏳\N{NO-BREAK SPACE}{names[number]}" if match.seats[number].kind is Kind.KEPT else names.with_level(number)


def warning(match: Lobby, _: Words) -> str | None:
    seats = max(len(match.seats), MIN_SEATS)
    return f"⚠️ {house_rules.explain_problem(match.problem, match.setup, seats, _)}" if match.problem else None


def hints(match: Lobby, seats: int, names: Names, _: Words) -> list[str | None]:
    if match.problem:
        return [warning(match, _)]
    if match.kept_for:
        alone = len(match.seats) - len(match.kept_for) == 1
        next_move = _("I deal when everyone joins.") + " "
        next_move += _("Deal now to play a bot.") if alone else _("Deal now to skip the wait.")
    elif match.setup.tactics and offers_bots(match):
        # The menu of levels leaves a phone room for one short line at most.
        next_move = _("Deal now to play a bot.") if len(match.seats) == 1 else ""
    elif len(match.seats) == 1 and match.has_room:
        next_move = _("Wait, or Deal to practise against a bot.")
    elif not match.ranked and match.has_room:
        next_move = _("Wait, or Deal to practise.")
    else:
        next_move = _("{host} deals.", host=names.of(match.host))
    tip = None
    if match.setup.tactics:
        tip = house_rules.tip(_) if match.has_room and not (match.header.rematch_of or offers_bots(match)) else None
    elif match.setup.often_draws(seats):
        tip = _("With so few cards, expect a draw.")
    elif match.setup.preset == "quick" and seats >= PARTY_FROM_SEATS:
        tip = _("For a crowd, try Party.")
    unrated = why_unrated(match) if match.setup.tactics and match.on_boards else None
    return [
        next_move,
        rivalry.unrated(unrated, _)
        if unrated is Unrated.OPTIONS or unrated is Unrated.EXCLUDED
        else rivalry.weekly_cap(match, names, _) or (tip and f"💡 {tip}"),
        rivalry.how_to_be_rated(match, _),
        phrases.capped(match, names, _),
        phrases.excluded(match, names, _),
    ]


def length(short_seconds: float, long_seconds: float, _: Words) -> str:
    short, long = max(1, round(short_seconds / 60)), round(long_seconds / 60)
    if long < 1:
        return _("under a minute")
    if long > LONGEST_IN_MINUTES:
        return _("up to {hours} h", hours=round(long / 60))
    return _("{short}–{long} min", short=short, long=long) if short < long else _("about {minutes} min", minutes=long)


def controls(match: Lobby, _: Words) -> tuple[Row, ...]:
    def button(label: str, action: Action, style: ButtonStyle = ButtonStyle.secondary) -> Button:
        return Button(label, Control(action, match.id), style)

    main = (
        button(_("Join"), Action.JOIN, ButtonStyle.primary),
        button(_("Leave"), Action.LEAVE),
        button(_("Deal"), Action.DEAL, ButtonStyle.success),
        button(_("Cancel"), Action.CANCEL, ButtonStyle.danger),
    )
    hosts = [button(_("Rules"), Action.HOW_TO_PLAY), button(_("Add bot"), Action.ADD_BOT)]
    if any(seat.kind is Kind.BOT for seat in match.seats):
        hosts.append(button(_("Remove bot"), Action.REMOVE_BOT))
    return main, tuple(hosts), *menus(match, _)


def menus(match: Lobby, _: Words) -> tuple[Row, ...]:
    about: dict[Preset, str] = {
        "quick": _("About 20 cards. A few minutes for two."),
        "classic": _("The whole pack. A long game."),
        "party": _.plural(
            "10 cards each, {n} round. Best for a crowd.", "10 cards each, {n} rounds. Best for a crowd.", PARTY_LIMIT
        ),
        "tactics": _("Choose your card every round. For 2 to 6."),
    }
    options = tuple(
        Option(preset, phrases.preset_name(preset, _), text, chosen=preset == match.setup.preset)
        for preset, text in about.items()
    )
    presets = (Menu(_("Preset"), Control(Action.PRESET, match.id), options),)
    return (presets, (level_menu(match, _),)) if match.setup.tactics and offers_bots(match) else (presets,)


def offers_bots(match: Lobby) -> bool:
    """A host who is alone gets a bot at the deal."""
    return len(match.seats) == 1 or any(seat.kind is Kind.BOT for seat in match.seats)


def level_descriptions(_: Words) -> dict[Level, str]:
    return {
        "easy": _("Often plays by lot."),
        "normal": _("Slips now and then."),
        "hard": _("Weighs every card, and bluffs."),
        "master": _("Counts the cards, and learns your habits."),
    }


def level_menu(match: Lobby, _: Words) -> Menu:
    options = tuple(
        Option(level, _("Bots: {level}", level=level_name(level, _)), text, chosen=level == match.setup.level)
        for level, text in level_descriptions(_).items()
    )
    return Menu(_("Bots"), Control(Action.LEVEL, match.id), options)
