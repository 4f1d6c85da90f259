"""Where one member stands in a cup, and when they play."""

from bot.core import Member
from bot.features.cups.model.format import likely_seconds
from bot.features.cups.model.state import Drawn, Underway
from bot.features.cups.ui.entrants import entrants_names, names_that_fit
from bot.locales import Words
from bot.ui.frame import lines

# A message holds 2,000 characters.
RIVALS_CHARACTERS = 1_500


def standing(cup: Drawn, member: Member, _: Words, reveal_seconds: float) -> str:
    names, own = entrants_names(cup, _), cup.number_of(member)
    predict = _("You can still Predict each match.") if cup.open else None
    if own is None:
        return lines(_("You are not in this cup."), predict)
    heat = cup.heat_of(own)
    if heat < cup.current and own not in cup.finalists:
        lost = _("You are out: {name} wins heat {number}.", number=heat + 1, name=names[cup.winners[heat]])
        return lines(lost, predict)
    if not isinstance(cup, Underway):
        if (champion := cup.winners[-1]) == own:
            return _("The cup is yours!")
        return _("You finish in the final: {name} wins the cup.", name=names[champion])
    due = cup.final if own in cup.finalists else heat
    field = cup.finalists if own in cup.finalists else tuple(cup.heats[heat])
    if due == cup.current:
        field = cup.live.entrants if cup.live else cup.drew or field
    if own not in field:
        return lines(_("You are out. The leaders go to a play-off."), predict)
    rivals = names_that_fit([names[number] for number in field if number != own], _, RIVALS_CHARACTERS)
    return lines(turn(cup, due, _, reveal_seconds), _("Opponents: {names}", names=rivals) if rivals else None)


def turn(cup: Underway, due: int, _: Words, reveal_seconds: float) -> str:
    if due == cup.current:
        return _("You are playing now.") if cup.live else _("You play in a few seconds.")
    ahead = likely_seconds(cup.setup, len(cup.entrants), reveal_seconds)[cup.current : due]
    # The live heat is taken to be half over.
    minutes = max(1, round((sum(ahead) - (ahead[0] / 2 if cup.live else 0)) / 60))
    if due == cup.final:
        return _("You play in the final, in about {minutes} min. I will ping you.", minutes=minutes)
    return _(
        "You play in heat {number} of {heats}, in about {minutes} min. I will ping you.",
        number=due + 1,
        heats=cup.final,
        minutes=minutes,
    )
