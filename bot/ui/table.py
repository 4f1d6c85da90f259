"""The table in play. The embed tells the whole step, and the picture repeats it."""

from collections import Counter

from discord import ButtonStyle

from bot.locales import Words
from bot.match import play
from bot.match.setup import FLIP_SECONDS
from bot.match.state import Match
from bot.match.story import RECENT_ROUNDS, Round, Story, sole_leader
from bot.rules.state import Hand
from bot.ui import commentary, phrases
from bot.ui.controls import Action, Button, Control
from bot.ui.frame import Colour, Field, Frame, Picture, Row, dotted, filled, lines, paragraphs
from bot.ui.names import Names
from bot.ui.pictures.scenes import Role, SeatScene, TableScene

MARKS = {Role.TAKER: "🏆", Role.FIGHTER: "⚔️", Role.OUT: "💀", Role.PLAYER: "▫️", Role.BYSTANDER: "▫️"}
TRAIL_CARDS = 3


def table_frame(match: Match, _: Words) -> Frame:
    story, names = match.told, Names(match, _)
    scene = table_scene(story, names, _)
    seats = lines(*(seat_line(match, number, seat, names, _) for number, seat in enumerate(scene.seats)))
    if reveal := story.reveal:
        news = lines(*(tell(story, reveal, names, _) for tell in (commentary.headline, commentary.explanation)))
        seats = lines(seats, _("Pot: {cards}", cards=phrases.cards(reveal.pot, _)))
        moment = commentary.moment(story, reveal, names, _)
    else:
        news, moment = _("The deal is sealed: nothing can change a card now."), None
    return Frame(
        title=dotted(scene.heading, commentary.war_name(story, _)),
        description=paragraphs(lines(news, moment), seats, lines(waiting(match, names, _), skipping(match, _))),
        fields=filled(
            Field(_("Earlier rounds"), earlier(story, names, _)),
            Field(_("The crowd picks"), crowd(match, names)),
        ),
        footer=phrases.seal(match, _),
        colour=Colour.WAR if story.warred else Colour.FELT,
        picture=Picture(scene, alt_text(scene, _)),
        rows=controls(match, _),
    )


def table_scene(story: Story, names: Names, _: Words) -> TableScene:
    game, reveal = story.game, story.reveal
    pot, leader, seats = reveal.pot if reveal else 0, sole_leader(game), []
    badges = {Role.TAKER: f"+{pot}", Role.FIGHTER: _("WAR"), Role.OUT: _("OUT")}
    for number, hand in enumerate(game.hands):
        laid, role = reveal.hands[number] if reveal else Hand(()), role_of(story, number)
        seats.append(
            SeatScene(
                names.drawn[number],
                role,
                face_up=laid.face_up,
                face_down=len(laid.laid) - len(laid.face_up),
                draw_pile=len(hand.draw_pile),
                won_pile=len(hand.won_pile),
                share=story.share(number),
                leads=number == leader,
                badge=badges.get(role, ""),
            )
        )
    war = commentary.war_name(story, _).upper()
    return TableScene(tuple(seats), heading(story, _), war, pot, _("Pot"), _("draw"), _("won"))


def heading(story: Story, _: Words) -> str:
    game = story.game
    if not game.rounds:
        return _("The cards are dealt")
    if game.rules.limit:
        return _("Round {number} of {limit}", number=game.rounds, limit=game.rules.limit)
    return _("Round {number}", number=game.rounds)


def role_of(story: Story, seat: int) -> Role:
    if not story.game.hands[seat].owned:
        return Role.OUT
    if story.reveal and story.reveal.taker == seat:
        return Role.TAKER
    if story.game.fighters:
        return Role.FIGHTER if seat in story.game.fighters else Role.BYSTANDER
    return Role.BYSTANDER if story.warred and seat not in story.warred else Role.PLAYER


def seat_line(match: Match, number: int, seat: SeatScene, names: Names, _: Words) -> str:
    trail = " → ".join(phrases.card(card, _) for card in seat.face_up[-TRAIL_CARDS:])
    who = " ".join(filter(None, (MARKS[seat.role], trail, names[number], "👑" if seat.leads else None)))
    if seat.role is Role.OUT:
        return dotted(who, _("out"))
    return dotted(
        who,
        phrases.cards(seat.draw_pile + seat.won_pile, _),
        _("{count} face down", count=seat.face_down) if seat.face_down else None,
        _("away") if number in match.attention.away else None,
    )


def waiting(match: Match, names: Names, _: Words) -> str | None:
    if seats := play.awaited(match):
        seconds = FLIP_SECONDS[match.setup.pace]
        return "⏳ " + _("To flip, within {seconds} s: {names}", seconds=seconds, names=names.several(seats))
    return None


def skipping(match: Match, _: Words) -> str | None:
    votes, needed = play.skip_votes(match)
    return "⏩ " + _("Votes to skip to the end: {votes} of {needed}", votes=votes, needed=needed) if votes else None


def earlier(story: Story, names: Names, _: Words) -> str:
    past = [taken for taken in story.recent if taken.number < story.game.rounds][:RECENT_ROUNDS]
    return lines(*(round_line(taken, names, _) for taken in past))


def round_line(taken: Round, names: Names, _: Words) -> str:
    battles = "⚔️" * min(taken.battles, 3)
    return f"`#{taken.number}` {names[taken.taker]} {phrases.card(taken.card, _)} +{taken.pot} {battles}".rstrip()


def crowd(match: Match, names: Names) -> str:
    split = Counter(pick.seat for pick in match.picks).most_common()
    return dotted(*(f"{names[seat]} {count / len(match.picks):.0%} ({count})" for seat, count in split))


def alt_text(scene: TableScene, _: Words) -> str:
    sentences = [dotted(scene.heading, scene.war)]
    for seat in scene.seats:
        showing = phrases.rank_name(seat.face_up[-1].rank, _) if seat.face_up else None
        state = {Role.TAKER: _("takes the round"), Role.FIGHTER: _("at war"), Role.OUT: _("out")}.get(seat.role)
        held = phrases.cards(seat.draw_pile + seat.won_pile, _)
        sentences.append(f"{seat.name.display[:20]}: {', '.join(filter(None, (showing, state, held)))}")
    return ". ".join(sentences) + "."


def controls(match: Match, _: Words) -> tuple[Row, ...]:
    over = bool(match.told.game.outcome)
    urgent = ButtonStyle.danger if match.told.game.fighters else ButtonStyle.primary
    flip = Button(_("Flip"), Control(Action.FLIP, match.id), urgent, disabled=over)
    skip = Button(_("Skip to end"), Control(Action.SKIP, match.id), disabled=over)
    return (flip,), (predict_button(match, Control(Action.PREDICT, match.id), _), skip)


def predict_button(match: Match, control: Control, _: Words) -> Button:
    return Button(_("Predict"), control, disabled=bool(match.told.game.outcome))
