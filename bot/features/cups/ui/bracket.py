"""A cup from its draw on: the bracket, as a picture and in text, the champion, and its entry in `/war watch`."""

from collections.abc import Sequence

from bot.core import Address
from bot.features.cups.model.state import Cup, Drawn, Underway, Won
from bot.features.cups.ui.entrants import NAMES_CHARACTERS, entrants_names, names_that_fit
from bot.features.cups.ui.heats import heat_name, standing_button
from bot.features.cups.ui.night import CUP_NIGHT
from bot.features.cups.ui.picture import BracketHeat, BracketScene
from bot.locales import Words
from bot.ui import phrases
from bot.ui.controls import boards_button, table_url
from bot.ui.frame import Colour, Frame, Picture, dotted, lines, paragraphs
from bot.ui.live_list import LiveGroup
from bot.ui.names import Names, bold, told_apart

ALT_NAME_LENGTH = 20


def bracket_frame(cup: Underway, _: Words) -> Frame:
    names = entrants_names(cup, _)
    news = _("The heats play here, one by one. Predict while you wait.")
    if cup.current == cup.final:
        news = _("The heats are over. Now for the final!")
    return Frame(
        content=f"🏆 {news}",
        title=dotted(cup_name(cup, _), progress(cup, _)),
        description=lines(*(heat_line(cup, heat, names, _) for heat in range(cup.final))),
        colour=Colour.GOLD,
        picture=picture(cup, names, _),
        rows=((standing_button(cup.id, _),),),
    )


def champion_frame(cup: Won, _: Words) -> Frame:
    names = entrants_names(cup, _)
    finalists = names_that_fit([names[number] for number in cup.finalists], _)
    return Frame(
        content="🏆 " + _("{name} wins the cup!", name=names[cup.champion]),
        title=dotted(cup_name(cup, _), _("Champion")),
        description=paragraphs(
            lines("⚔️ " + _("Finalists: {names}", names=finalists), forecaster(cup, _), moment(cup, names, _)),
            lines(no_title(cup, _), "📅 " + CUP_NIGHT.next_time(cup.next_cup_at, _) if cup.next_cup_at else None),
        ),
        colour=Colour.GOLD,
        picture=picture(cup, names, _),
        rows=((standing_button(cup.id, _), boards_button(_, "cups")),),
    )


def no_title(cup: Won, _: Words) -> str | None:
    if cup.practice:
        return _("A practice cup gives no title.")
    if cup.champion_removed:
        return _("No title: removed by a manager.")
    return _("No title: the final was won without choosing a card.") if cup.won_by_lot else None


def cup_name(cup: Drawn, _: Words) -> str:
    return _("Practice cup") if cup.practice else _("War cup")


def progress(cup: Underway, _: Words) -> str:
    if cup.current == cup.final:
        return _("Final")
    return _("Heat {number} of {heats}", number=cup.current + 1, heats=cup.final)


def heat_line(cup: Drawn, heat: int, names: Names, _: Words) -> str:
    """A heat that is over needs only its winner."""
    if heat < cup.current:
        return f"✅ {heat_name(heat + 1, _)}: {names[cup.winners[heat]]}"
    players = names_that_fit([names[number] for number in cup.heats[heat]], _, NAMES_CHARACTERS // cup.final)
    return f"{'▶️' if heat == cup.current else '▫️'} {heat_name(heat + 1, _)}: {players}"


def forecaster(cup: Won, _: Words) -> str | None:
    if not (best := cup.forecaster):
        return None
    names = told_apart([best.member, *(seat.member for seat in cup.entrants if seat.member)])
    score = phrases.points(best.points, _)
    return "🔮 " + _("Best at predicting: {name}, {points}", name=bold(names[best.member.id]), points=score)


def moment(cup: Won, names: Names, _: Words) -> str | None:
    pots = [(bout.biggest, bout) for bout in reversed(cup.bouts) if bout.biggest]
    if not pots:
        return None
    biggest, bout = max(pots, key=lambda each: each[0].pot)
    heat = heat_name(bout.heat + 1, _, final=bout.heat == cup.final, play_off=bout.play_off)
    return dotted(phrases.biggest_pot(names[bout.entrants[biggest.taker]], biggest.pot, biggest.number, _), heat)


def picture(cup: Drawn, names: Names, _: Words) -> Picture | None:
    if not cup.place.pictures:
        return None

    def box(heat: int, entrants: Sequence[int]) -> BracketHeat:
        return BracketHeat(
            heat_name(heat + 1, _, final=heat == cup.final),
            tuple(names.drawn[number] for number in entrants),
            entrants.index(cup.winners[heat]) if heat < cup.current else None,
            live=heat == cup.current,
            more=players(cup.final if heat == cup.final else len(entrants), _),
        )

    heats = tuple(box(heat, entrants) for heat, entrants in enumerate(cup.heats))
    heading = dotted(cup_name(cup, _), players(len(cup.entrants), _))
    scene = BracketScene(heading, heats, box(cup.final, cup.finalists), _("Champion"))
    return Picture(scene, alt_text(scene))


def players(count: int, _: Words) -> str:
    return _.plural("{n} player", "{n} players", count)


def alt_text(scene: BracketScene) -> str:
    def sentence(label: str, heat: BracketHeat) -> str:
        return f"{label}: {heat.more if heat.winner is None else heat.entrants[heat.winner].display[:ALT_NAME_LENGTH]}."

    final = sentence(scene.final.label if scene.final.winner is None else scene.champion_label, scene.final)
    return " ".join([f"{scene.heading}.", *(sentence(heat.label, heat) for heat in scene.heats), final])


def live_cups(cups: Sequence[tuple[Cup, Address]], _: Words) -> LiveGroup:
    return LiveGroup(_.plural("{n} cup is on.", "{n} cups are on.", len(cups)), [cup_entry(*each, _) for each in cups])


def cup_entry(cup: Cup, message: Address, _: Words) -> str:
    state = dotted(cup_name(cup, _), progress(cup, _)) if isinstance(cup, Underway) else _("War cup: sign-up")
    return lines(
        dotted(f"🏆 <#{cup.place.channel_id}>", f"[{state}]({table_url(message)})"),
        dotted(phrases.preset_name(cup.setup.preset, _), players(len(cup.entrants), _)),
    )
