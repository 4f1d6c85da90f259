"""A cup's own message at each stage, and what a cup adds to its matches."""

from dataclasses import replace

from bot.features.cups.model.state import Cup, SignUp, Underway, Won
from bot.features.cups.ui.bracket import bracket_frame, champion_frame
from bot.features.cups.ui.signup import called_off_frame, signup_frame
from bot.locales import words
from bot.ui.frame import Frame
from bot.ui.names import numbered, renamed


def cup_frame(cup: Cup, reveal_seconds: float) -> Frame:
    _ = words(cup.place.language)
    if isinstance(cup, SignUp):
        return signup_frame(cup, _, reveal_seconds)
    if isinstance(cup, Underway):
        return bracket_frame(cup, _)
    return champion_frame(cup, _) if isinstance(cup, Won) else called_off_frame(cup, _)


def cup_without_names(cup: Cup) -> Cup:
    """The same cup, with everyone called by a number."""
    _ = words(cup.place.language)
    cup = cup.with_header(entrants=numbered(cup.entrants, _))
    if isinstance(cup, Won) and cup.forecaster:
        nameless = renamed(cup.forecaster.member, _("A spectator"))
        return replace(cup, forecaster=cup.forecaster._replace(member=nameless))
    return replace(cup, title_holder=None) if isinstance(cup, SignUp) else cup
