"""What the pictures of a match show, and the same in words for those who cannot see them."""

from bot.locales import Words
from bot.match.view import PlayView, RecapView
from bot.ui import commentary, phrases
from bot.ui.frame import dotted
from bot.ui.names import Names
from bot.ui.pictures.scenes import Line, RecapScene, Role, SeatScene, TableScene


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


def alt_text(scene: TableScene, _: Words) -> str:
    sentences = [dotted(scene.heading, scene.war)]
    for seat in scene.seats:
        showing = phrases.rank_name(seat.face_up[-1].rank, _) if seat.face_up else None
        state = {Role.TAKER: _("takes the round"), Role.FIGHTER: _("at war"), Role.OUT: _("out")}.get(seat.role)
        held = phrases.cards(seat.draw_pile + seat.won_pile, _)
        sentences.append(f"{seat.name.display[:20]}: {', '.join(filter(None, (showing, state, held)))}")
    return ". ".join(sentences) + "."


def recap_scene(match: RecapView, names: Names, _: Words) -> RecapScene:
    summary = match.summary
    return RecapScene(
        tuple(Line(*line) for line in zip(names.drawn, summary.counts, summary.places(), strict=True)),
        summary.wars,
        summary.outcome.rounds,
        summary.war_count,
        heading=_("Winner") if len(summary.outcome.winners) == 1 else _("Draw"),
        rounds_label=_("rounds"),
        cards_label=_("cards"),
        wars_label=_("wars"),
    )
