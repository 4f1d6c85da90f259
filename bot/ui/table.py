"""The table in play. It has to fit a phone, so the text says only what the picture does not."""

from collections import Counter

from discord import ButtonStyle

from bot.locales import Words
from bot.match.setup import FLIP_SECONDS, PICK_SECONDS
from bot.match.view import PlayView
from bot.ui import commentary, heats, phrases, tactics
from bot.ui.controls import Action, Button, Control
from bot.ui.frame import Colour, Frame, Picture, Row, dotted, lines
from bot.ui.names import Names
from bot.ui.pictures.scenes import Role
from bot.ui.scenery import alt_text, heading, role_of, table_scene

MARKS = {Role.TAKER: "🏆", Role.FIGHTER: "⚔️", Role.OUT: "💀", Role.PLAYER: "▫️", Role.BYSTANDER: "▫️"}
TRAIL_CARDS = 3
SMALL_TABLE_SEATS = 3
# Newcomers are told what Flip does for this many rounds.
HINTED_ROUNDS = 2


def table_frame(table: PlayView, _: Words) -> Frame:
    names, picture = Names(table, _), None
    if table.place.pictures:
        scene = table_scene(table, names, _)
        picture = Picture(scene, alt_text(scene, _))
    headline, news = _("The deal is sealed: nothing can change a card now."), []
    if table.rules.tactics:
        headline = _("Choose one of your open cards. The highest takes the round.")
    calling_up = table.heat if not table.reveal else None
    if calling_up:
        news = [headline if table.rules.tactics else predict_now(table, _)]
        headline = heats.call_up(table, calling_up, names, _)
    if reveal := table.reveal:
        headline = commentary.headline(table, reveal, names, _)
        news = commentary.news(table, reveal, names, _)
    turn = tactics.choosing(table, names, _) if table.rules.tactics else flips(table, names, _)
    calls = lines(turn, skipping(table, _), last_call(table, _))
    # The most important first.
    asides = [*news, away(table, names, _), crowd(table, names, _), flip_hint(table, _)]
    if not picture:
        description = lines(seats(table, names, _), *asides, calls)
    elif len(table.hands) <= SMALL_TABLE_SEATS and not table.rules.tactics:
        description = lines(score(table, names), *list(filter(None, asides))[:2], calls)
    else:
        # A taller picture, or the open cards, leave room for the first aside alone.
        description = lines(next(filter(None, asides), None), calls) or leader(table, names, _)
    return Frame(
        # Members who have link previews off see no embed.
        content=headline,
        pings=tuple(member.id for member in table.people.values()) if calling_up and table.pings else (),
        title=dotted(heats.label(table.heat, _), heading(table, _), commentary.war_name(table, _)),
        description=description,
        footer=phrases.seal(table.seal, _),
        colour=Colour.WAR if table.warred else Colour.FELT,
        picture=picture,
        rows=controls(table, _),
    )


def score(table: PlayView, names: Names) -> str:
    return dotted(*(f"{names[seat]}\N{NO-BREAK SPACE}{hand.held}" for seat, hand in enumerate(table.hands)))


def leader(table: PlayView, names: Names, _: Words) -> str:
    most = max(hand.held for hand in table.hands)
    leaders = [seat for seat, hand in enumerate(table.hands) if hand.held == most]
    return dotted(f"👑 {names.several(leaders)}", phrases.cards(most, _))


def seats(table: PlayView, names: Names, _: Words) -> str:
    """The whole round, for a table with no picture."""
    pot = _("Pot: {cards}", cards=phrases.cards(table.reveal.pot, _)) if table.reveal else None
    return lines(*(seat_line(table, seat, names, _) for seat in range(len(table.hands))), pot)


def seat_line(table: PlayView, seat: int, names: Names, _: Words) -> str:
    hand, role = table.hands[seat], role_of(table, seat)
    trail = " → ".join(phrases.card(card) for card in hand.face_up[-TRAIL_CARDS:])
    who = " ".join(filter(None, (MARKS[role], trail, names.with_level(seat), "👑" if seat == table.leader else None)))
    if role is Role.OUT:
        return dotted(who, _("out"))
    at_stake = _("{count} face down", count=hand.face_down) if hand.face_down and table.fighters else None
    return dotted(who, phrases.cards(hand.held, _), at_stake, tactics.open_cards(table, seat))


def flips(table: PlayView, names: Names, _: Words) -> str | None:
    """Who is waited for, and who has pressed."""
    if not table.awaited:
        return (
            "✅ " + _("Ready for the next cards: {names}", names=names.several(table.flipped))
            if table.flipped
            else None
        )
    seconds, waiting = FLIP_SECONDS[table.setup.pace], names.several(table.awaited)
    pressed = f"✅ {names.several(table.flipped)}" if table.flipped else None
    return dotted("⏳ " + _("To flip, within {seconds} s: {names}", seconds=seconds, names=waiting), pressed)


def flip_hint(table: PlayView, _: Words) -> str | None:
    wanted = (
        table.has_players and table.rounds <= HINTED_ROUNDS and not (table.over or table.awaited or table.rules.tactics)
    )
    return _("When all press Flip, the next cards come at once.") if wanted and not table.heat else None


def away(table: PlayView, names: Names, _: Words) -> str | None:
    absent = [seat for seat in sorted(table.away) if table.hands[seat].owned and not table.rules.tactics]
    return "💤 " + _("Away: {names}", names=names.several(absent)) if absent else None


def skipping(table: PlayView, _: Words) -> str | None:
    votes, needed = table.skip_votes
    return "⏩ " + _("Votes to skip to the end: {votes} of {needed}", votes=votes, needed=needed) if votes else None


def last_call(table: PlayView, _: Words) -> str | None:
    if not table.awaits_pick:
        return None
    return "🔮 " + _("Only bots are left. Predict within {seconds} s to watch on.", seconds=PICK_SECONDS)


def predict_now(table: PlayView, _: Words) -> str | None:
    return None if table.picks or table.play_off else "🔮 " + _("Predict the winner now!")


def crowd(table: PlayView, names: Names, _: Words) -> str | None:
    if not table.picks:
        return None
    favourite, count = Counter(pick.seat for pick in table.picks).most_common(1)[0]
    return "🔮 " + _("Picks for {name}: {count} of {total}", name=names[favourite], count=count, total=len(table.picks))


def controls(table: PlayView, _: Words) -> tuple[Row, ...]:
    urgent = ButtonStyle.danger if table.fighters else ButtonStyle.primary
    flip = Button(_("Flip"), Control(Action.FLIP, table.id), urgent, disabled=table.over or not table.has_players)
    skip = Button(_("Skip to end"), Control(Action.SKIP, table.id), disabled=table.over)
    predict = predict_button(table, Control(Action.PREDICT, table.id), _)
    return (tactics.buttons(table, _), (predict, skip)) if table.rules.tactics else ((flip, predict, skip),)


def predict_button(table: PlayView, control: Control, _: Words) -> Button:
    return Button(_("Predict"), control, disabled=not table.picks_open)
