"""`/war rules` and `/war help`."""

from dataclasses import replace

from bot.core import Member
from bot.locales import Words
from bot.match.setup import Setup
from bot.match.state import Lobby
from bot.rules.options import MAX_LIMIT
from bot.settings import Settings
from bot.ui import house_rules, phrases
from bot.ui.controls import Button, play_bot_button
from bot.ui.frame import Field, Frame, lines, paragraphs
from bot.ui.invites import invite_url, user_install_url


def lobby_rules_frame(match: Lobby, reader: Member, _: Words) -> Frame:
    frame = rules_frame(match.setup, _, of_table=True)
    return replace(frame, rows=((house_rules.change_button(match, _),),)) if match.hosted_by(reader) else frame


def rules_frame(setup: Setup, _: Words, *, of_table: bool) -> Frame:
    heading = _("At this table") if of_table else _("At a new table here")
    options = Field(heading, " ".join(house_rules.sentences(setup.rules, _).values()))
    return tactics_rules(setup, options, _) if setup.tactics else war_rules(setup, options, _)


def tactics_rules(setup: Setup, options: Field, _: Words) -> Frame:
    buttons = _(
        "Low, Middle and High play your open cards, and you can change your choice until the reveal. Battles "
        "are blind. After Skip to end, everyone plays by lot."
    )
    return Frame(
        content=_("Tactics is War in which you choose your card every round."),
        title=_("How to play Tactics"),
        description=lines(
            _("Everyone gets the same cards, has three open, and chooses in secret."),
            house_rules.gist(setup.rules, _),
            f"💡 {house_rules.tip(_)}",
        ),
        fields=(options, Field(_("Pace"), f"{phrases.pace(setup, _)} {buttons}"), Field(_("Fairness"), fairness(_))),
    )


def war_rules(setup: Setup, options: Field, _: Words) -> Frame:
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
    return Frame(
        content=f"{house_rules.round_rule(setup.rules, _)} {house_rules.ties(setup.rules, _)}",
        title=_("How to play War"),
        description=game,
        fields=(
            options,
            Field(_("Pace"), " ".join(pace)),
            Field(_("Fairness"), f"{_('No press changes a card.')} {fairness(_)}"),
            Field(_("Tactics"), _("With `preset:Tactics` you choose your card every round.")),
        ),
    )


def fairness(_: Words) -> str:
    return _(
        "The seal under the table fixes every shuffle, and Record lets you check it afterwards."
        " It does not prove that whoever runs the bot is honest."
    )


def help_frame(settings: Settings, application_id: int, _: Words, *, user_install: bool) -> Frame:
    """Short enough for a phone to show its first lines. Discord's own menu describes every command."""
    first_steps = lines(
        "🧩 " + _("**Alone:** `/war daily` is today's puzzle."),
        "👥 " + _("**With friends:** `/war start` opens a table for them to join."),
    )
    commands = lines(
        _("`/war rules`: how to play"),
        _("`/war duel`, `/war duels`: play over days"),
        _("`/war cup`: heats and a final"),
        _("`/war watch`: live matches"),
        _("`/war leaderboard`, `/war stats`: results"),
        _("`/war-admin`: server settings"),
        _("At a table: `/war join`, `/war leave`, `/war deal`, `/war stop`, `/war table`"),
    )
    data = _(
        "Karas cannot read messages. It stores your id, names, results, puzzles and predictions,"
        " and `/war forget` erases them."
    )
    links = {
        _("Add to a server"): invite_url(application_id),
        _("Add to my apps"): user_install_url(application_id) if user_install else None,
        _("Privacy policy"): settings.privacy_url,
        _("Support"): settings.support_url,
    }
    buttons = tuple(Button(label, url) for label, url in links.items() if url)
    return Frame(
        content=first_steps,
        title=_("Karas: the card game War"),
        description=paragraphs(commands, data),
        rows=((play_bot_button(_), *buttons),),
    )
