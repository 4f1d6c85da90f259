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
from bot.ui.pictures.scenes import Role, SeatScene, TableScene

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


def table_scene(table: PlayView, names: Names, _: Words) -> TableScene:
    pot = table.reveal.pot if table.reveal else 0
    badges = {Role.TAKER: f"+{pot}", Role.FIGHTER: _("WAR"), Role.OUT: _("OUT")}
    seats = []
    for number, hand in enumerate(table.hands):
        role = role_of(table, number)
        seats.append(
            SeatScene(
                names.drawn[number],
                role,
                face_up=hand.face_up,
                face_down=hand.face_down,
                draw_pile=hand.draw_pile,
                won_pile=hand.won_pile,
                share=hand.share,
                leads=number == table.leader,
                badge=badges.get(role, ""),
            )
        )
    war = commentary.war_name(table, _).upper()
    return TableScene(tuple(seats), heading(table, _), war, pot, _("Pot"), _("draw"), _("won"))


def heading(table: PlayView, _: Words) -> str:
    if not table.rounds:
        return _("The cards are dealt")
    if table.rules.limit:
        return _("Round {number} of {limit}", number=table.rounds, limit=table.rules.limit)
    return _("Round {number}", number=table.rounds)


def role_of(table: PlayView, seat: int) -> Role:
    if not table.hands[seat].owned:
        return Role.OUT
    if table.reveal and table.reveal.taker == seat:
        return Role.TAKER
    if table.fighters:
        return Role.FIGHTER if seat in table.fighters else Role.BYSTANDER
    return Role.BYSTANDER if table.warred and seat not in table.warred else Role.PLAYER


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


def alt_text(scene: TableScene, _: Words) -> str:
    sentences = [dotted(scene.heading, scene.war)]
    for seat in scene.seats:
        showing = phrases.rank_name(seat.face_up[-1].rank, _) if seat.face_up else None
        state = {Role.TAKER: _("takes the round"), Role.FIGHTER: _("at war"), Role.OUT: _("out")}.get(seat.role)
        held = phrases.cards(seat.draw_pile + seat.won_pile, _)
        sentences.append(f"{seat.name.display[:20]}: {', '.join(filter(None, (showing, state, held)))}")
    return ". ".join(sentences) + "."


def controls(table: PlayView, _: Words) -> tuple[Row, ...]:
    urgent = ButtonStyle.danger if table.fighters else ButtonStyle.primary
    flip = Button(_("Flip"), Control(Action.FLIP, table.id), urgent, disabled=table.over)
    skip = Button(_("Skip to end"), Control(Action.SKIP, table.id), disabled=table.over)
    return (flip,), (predict_button(table, Control(Action.PREDICT, table.id), _), skip)


def predict_button(table: PlayView, control: Control, _: Words) -> Button:
    return Button(_("Predict"), control, disabled=table.over)
