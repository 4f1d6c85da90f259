"""The table in play. The embed tells the whole step, and the picture repeats it."""

from collections import Counter

from discord import ButtonStyle

from bot.locales import Words
from bot.match.setup import FLIP_SECONDS
from bot.match.story import RECENT_ROUNDS, Round
from bot.match.view import PlayView
from bot.ui import commentary, phrases
from bot.ui.controls import Action, Button, Control
from bot.ui.frame import Colour, Field, Frame, Picture, Row, dotted, filled, lines, paragraphs
from bot.ui.names import Names
from bot.ui.pictures.scenes import Role, SeatScene
from bot.ui.scenery import alt_text, table_scene

MARKS = {Role.TAKER: "🏆", Role.FIGHTER: "⚔️", Role.OUT: "💀", Role.PLAYER: "▫️", Role.BYSTANDER: "▫️"}
TRAIL_CARDS = 3


def table_frame(table: PlayView, _: Words) -> Frame:
    names = Names(table, _)
    scene = table_scene(table, names, _)
    seats = lines(*(seat_line(table, number, seat, names, _) for number, seat in enumerate(scene.seats)))
    if reveal := table.reveal:
        news = lines(*(tell(table, reveal, names, _) for tell in (commentary.headline, commentary.explanation)))
        seats = lines(seats, _("Pot: {cards}", cards=phrases.cards(reveal.pot, _)))
        moment = commentary.moment(table, reveal, names, _)
    else:
        news, moment = _("The deal is sealed: nothing can change a card now."), None
    return Frame(
        title=dotted(scene.heading, commentary.war_name(table, _)),
        description=paragraphs(lines(news, moment), seats, lines(waiting(table, names, _), skipping(table, _))),
        fields=filled(
            Field(_("Earlier rounds"), earlier(table, names, _)),
            Field(_("The crowd picks"), crowd(table, names)),
        ),
        footer=phrases.seal(table.seal, _),
        colour=Colour.WAR if table.warred else Colour.FELT,
        picture=Picture(scene, alt_text(scene, _)),
        rows=controls(table, _),
    )


def seat_line(table: PlayView, number: int, seat: SeatScene, names: Names, _: Words) -> str:
    trail = " → ".join(phrases.card(card, _) for card in seat.face_up[-TRAIL_CARDS:])
    who = " ".join(filter(None, (MARKS[seat.role], trail, names[number], "👑" if seat.leads else None)))
    if seat.role is Role.OUT:
        return dotted(who, _("out"))
    return dotted(
        who,
        phrases.cards(seat.draw_pile + seat.won_pile, _),
        _("{count} face down", count=seat.face_down) if seat.face_down else None,
        _("away") if number in table.away else None,
    )


def waiting(table: PlayView, names: Names, _: Words) -> str | None:
    if seats := table.awaited:
        seconds = FLIP_SECONDS[table.setup.pace]
        return "⏳ " + _("To flip, within {seconds} s: {names}", seconds=seconds, names=names.several(seats))
    return None


def skipping(table: PlayView, _: Words) -> str | None:
    votes, needed = table.skip_votes
    return "⏩ " + _("Votes to skip to the end: {votes} of {needed}", votes=votes, needed=needed) if votes else None


def earlier(table: PlayView, names: Names, _: Words) -> str:
    past = [taken for taken in table.recent if taken.number < table.rounds][:RECENT_ROUNDS]
    return lines(*(round_line(taken, names, _) for taken in past))


def round_line(taken: Round, names: Names, _: Words) -> str:
    battles = "⚔️" * min(taken.battles, 3)
    return f"`#{taken.number}` {names[taken.taker]} {phrases.card(taken.card, _)} +{taken.pot} {battles}".rstrip()


def crowd(table: PlayView, names: Names) -> str:
    split = Counter(pick.seat for pick in table.picks).most_common()
    return dotted(*(f"{names[seat]} {count / len(table.picks):.0%} ({count})" for seat, count in split))


def controls(table: PlayView, _: Words) -> tuple[Row, ...]:
    urgent = ButtonStyle.danger if table.fighters else ButtonStyle.primary
    flip = Button(_("Flip"), Control(Action.FLIP, table.id), urgent, disabled=table.over)
    skip = Button(_("Skip to end"), Control(Action.SKIP, table.id), disabled=table.over)
    return (flip,), (predict_button(table, Control(Action.PREDICT, table.id), _), skip)


def predict_button(table: PlayView, control: Control, _: Words) -> Button:
    return Button(_("Predict"), control, disabled=table.over)
