"""A game's options in plain words, and the form on which a host chooses the traditional variants."""

from bot.locales import Words
from bot.match.setup import DEFAULT_PACE, Setup, SetupProblem
from bot.match.state import Lobby
from bot.rules.cards import rank_count
from bot.rules.options import TACTICS_FEWEST_EACH, TACTICS_MAX_LIMIT, Rules
from bot.ui import phrases
from bot.ui.controls import Action, Button, Control, Form, Option, Question
from bot.ui.frame import Frame, lines

# What each answer on the form means.
VARIANTS: dict[str, dict[str, object]] = {
    "ties": {"highest": "highest", "any": "any"},
    "winner": {"fighters": "fighters", "table": "table"},
    "shuffle": {"on": True, "off": False},
    "jokers": {"on": True, "off": False},
}


def sentences(rules: Rules, _: Words) -> dict[str, str]:
    """One sentence for each option."""
    battle = _("Each fighter lays one more card face up.")
    if rules.face_down:
        battle = _.plural(
            "Each fighter lays {n} card face down, then one face up.",
            "Each fighter lays {n} cards face down, then one face up.",
            rules.face_down,
        )
    goal = _("Take every card to win.")
    if rules.limit:
        goal = _.plural("Most cards after {n} round wins.", "Most cards after {n} rounds wins.", rules.limit)
    return {
        "jokers": _("Jokers beat aces.") if rules.jokers else _("There are no jokers."),
        "ties": ties(rules, _),
        "face_down": battle,
        "winner": _("The war's winner takes the pot.")
        if rules.winner == "fighters"
        else _("After a war, the highest card showing takes the pot, even a bystander's."),
        "short": _("Short of cards, you fight with your last one.")
        if rules.short == "last-card"
        else _("Short of cards for a battle, you are out."),
        "shuffle": _("Won cards are shuffled.") if rules.shuffle else _("Won cards keep their order."),
        "limit": goal,
    }


def ties(rules: Rules, _: Words) -> str:
    if rules.ties == "highest":
        return _("A tie for highest means war.")
    if shuts_out(rules):
        return _("Any tie means war, and a low tie shuts out a higher card.")
    return _("Any tie means war, even a low one.")


def shuts_out(rules: Rules) -> bool:
    """Whether the highest card can lose its round without a fight."""
    return (rules.ties, rules.winner) == ("any", "fighters")


def round_rule(rules: Rules, _: Words) -> str:
    if rules.ties == "any":
        return _("With no tie, the highest card takes the round.")
    return _("The highest card takes the round.")


def gist(rules: Rules, _: Words) -> str:
    goal = sentences(rules, _)["limit"]
    if not rules.tactics:
        return f"{round_rule(rules, _)} {goal}"
    if rules.ties == "any":
        return lines(_("Choose a card: highest wins, if nobody ties."), goal)
    return lines(_("Choose a card: highest wins."), goal)


def tip(_: Words) -> str:
    return _("Can't win? Play your lowest.")


def explain_problem(reason: SetupProblem, setup: Setup, seats: int, _: Words) -> str:
    match reason:
        case SetupProblem.LIMIT:
            return _(
                "Tactics needs a `limit` from 1 to {most}. Change it, or choose another preset.", most=TACTICS_MAX_LIMIT
            )
        case SetupProblem.SEATS:
            return _("Tactics seats at most {most}. Free a seat, or choose another preset.", most=setup.most_seats)
        case SetupProblem.CARDS:
            return _(
                "Cards each in Tactics: {fewest} to {most}. At this table, `cards:{cards}` gives {each}.",
                fewest=TACTICS_FEWEST_EACH,
                most=rank_count(setup.rules.jokers),
                cards=setup.cards(seats),
                each=setup.cards(seats) // seats,
            )


def unusual(setup: Setup, _: Words) -> list[str]:
    """How a table differs from the usual game, beyond what `gist` says."""
    return variants(setup.rules, _) + [phrases.pace(setup, _)] * (setup.pace != DEFAULT_PACE)


def variants(rules: Rules, _: Words) -> list[str]:
    usual = Rules(limit=rules.limit)
    return [text for name, text in sentences(rules, _).items() if getattr(rules, name) != getattr(usual, name)]


def chosen(setup: Setup, _: Words) -> list[str]:
    """The options that someone has set, whatever their values."""
    return [text for name, text in sentences(setup.rules, _).items() if name in setup.options]


def form(lobby: Lobby, _: Words) -> Form:
    labels = {
        "ties": (_("Which ties mean war"), _("Only a tie for highest"), _("Any tie")),
        "winner": (_("Who takes a war's pot"), _("The winner of the war"), _("The highest card at the table")),
        "shuffle": (_("Won cards"), _("Shuffle"), _("Keep in order")),
        "jokers": (_("Jokers"), _("With jokers"), _("No jokers")),
    }
    notes = {("ties", "any"): _("By default, a low tie shuts out a higher card.")}
    rules, questions = lobby.setup.rules, []
    for name, (question, *answers) in labels.items():
        options = tuple(
            Option(value, answer, notes.get((name, value), ""), chosen=meaning == getattr(rules, name))
            for (value, meaning), answer in zip(VARIANTS[name].items(), answers, strict=True)
        )
        questions.append(Question(name, question, options))
    return Form(_("House rules"), Control(Action.SET_RULES, lobby.id), tuple(questions))


def change_button(lobby: Lobby, _: Words) -> Button:
    return Button(_("Change the rules"), Control(Action.RULES, lobby.id))


def saved_frame(lobby: Lobby, _: Words) -> Frame:
    """Takes the place of the private message on which the host opened the form."""
    rules = phrases.bullets(list(sentences(lobby.setup.rules, _).values()))
    return Frame(
        content=lines(_("Saved. This table now plays by these rules:"), rules), rows=((change_button(lobby, _),),)
    )
