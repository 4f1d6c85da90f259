"""How to play: a page for each game, with buttons to the others and back."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from discord import ButtonStyle

from bot.core import Address, Member
from bot.locales import Words
from bot.match.setup import Setup
from bot.match.state import Lobby, Match
from bot.rules.options import MAX_LIMIT
from bot.ui import house_rules, phrases
from bot.ui.controls import Action, Button, Control, go_to_table_button
from bot.ui.frame import Field, Frame, Row, filled, lines, paragraphs

WAR, TACTICS = "war", "tactics"


class Guide(NamedTuple):
    topic: str
    """It stands in buttons' ids."""
    label: str
    page: Frame


def how_to_play_button(topic: str | None, back: Control, _: Words) -> Button:
    """For a private message, which the guide replaces. `back` must show that message again."""
    return Button(_("How to play"), guide_control(topic or "", back))


def guide_control(topic: str, origin: Control) -> Control:
    return Control(Action.GUIDE, origin.subject, (topic, origin.action, *origin.detail))


def guide_frame(shown: Guide, guides: Sequence[Guide], origin: Control, back: Row) -> Frame:
    # War and Tactics keep their places, whichever is played here.
    tabs = tuple(
        Button(
            guide.label,
            guide_control(guide.topic, origin),
            ButtonStyle.primary if guide is shown else ButtonStyle.secondary,
            disabled=guide is shown,
        )
        for guide in sorted(guides, key=lambda guide: guide.topic != WAR)
    )
    return replace(shown.page, rows=(tabs, back) if back else (tabs,))


def back_row(origin: Control, _: Words) -> Row:
    return (Button(_("Back"), origin),)


def lobby_row(match: Match, table: Address, reader: Member, _: Words) -> Row:
    change = (house_rules.change_button(match, _),) if isinstance(match, Lobby) and match.hosted_by(reader) else ()
    return change if match.header.private else (*change, go_to_table_button(table, _))


def table_guides(setup: Setup, _: Words, *, of_table: bool) -> list[Guide]:
    """First the game of that setup, and then the other with its usual rules."""
    heading = _("At this table") if of_table else _("At a new table here")
    if setup.tactics:
        return [tactics_guide(setup, heading, _), war_guide(Setup(), _("Rules"), _)]
    return [war_guide(setup, heading, _), tactics_guide(Setup("tactics"), _("Rules"), _)]


def slow_guides(_: Words) -> list[Guide]:
    """For a reader who comes from no table. Their Tactics has other buttons, and no clock."""
    return [tactics_guide(Setup("tactics"), _("Rules"), _, at_table=False), war_guide(Setup(), _("Rules"), _)]


def options_field(setup: Setup, heading: str, _: Words) -> Field:
    return Field(heading, " ".join(house_rules.sentences(setup.rules, _).values()))


def tactics_guide(setup: Setup, heading: str, _: Words, *, at_table: bool = True) -> Guide:
    buttons = _(
        "Low, Middle and High play your open cards, and you can change your choice until the reveal. "
        "After Skip to end, everyone plays by lot."
    )
    pace = f"{phrases.pace(setup, _)} {buttons}" if at_table else ""
    page = Frame(
        content=_("Tactics is War in which you choose your card every round."),
        title=_("How to play Tactics"),
        description=lines(
            _("Everyone gets the same cards, has three open, and chooses in secret."),
            _("In a war, the cards come from your pile, and you do not choose them."),
            house_rules.gist(setup.rules, _),
            f"💡 {house_rules.tip(_)}",
        ),
        fields=filled(
            options_field(setup, heading, _), Field(_("At a live table"), pace), Field(_("Fairness"), fairness(_))
        ),
    )
    return Guide(TACTICS, _("Tactics"), page)


def war_guide(setup: Setup, heading: str, _: Words) -> Guide:
    order = _("From low to high: 2 to 10, jack, queen, king, ace.")
    if setup.rules.jokers:
        order = _("From low to high: 2 to 10, jack, queen, king, ace, joker.")
    dealing = _("Everyone gets an equal pile, face down, and turns up its top card each round.")
    longest = _("Round limit: {rounds}. Then the most cards win.", rounds=_.decimal(MAX_LIMIT, "#,##0"))
    game = paragraphs(
        f"{dealing} {order} {_('Suits never matter.')}",
        _(
            "The cards you win become your next pile. A war goes on while its best cards tie. Lose your last card"
            " and you are out."
        ),
        None if setup.rules.limit else longest,
    )
    pace = (
        phrases.pace(setup, _),
        _("When all press Flip, the cards turn at once."),
        _("Miss two flips in a row and nobody waits for you. Skip to end needs most players' votes."),
    )
    page = Frame(
        content=f"{house_rules.round_rule(setup.rules, _)} {house_rules.ties(setup.rules, _)}",
        title=_("How to play War"),
        description=game,
        fields=(
            options_field(setup, heading, _),
            Field(_("Pace"), " ".join(pace)),
            Field(_("Fairness"), f"{_('No press changes a card.')} {fairness(_)}"),
        ),
    )
    return Guide(WAR, _("Plain War"), page)


def fairness(_: Words) -> str:
    return _(
        "The seal under the table fixes every shuffle, and Record lets you check it afterwards."
        " It does not prove that whoever runs the bot is honest."
    )
