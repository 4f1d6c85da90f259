"""Whole cups by the pure transitions alone, with no database and nobody pressing anything."""

from bot.core import Act, Member, Place
from bot.features.cups.live.plan import break_seconds
from bot.features.cups.model import heats, signup
from bot.features.cups.model.format import cup_setup
from bot.features.cups.model.state import CupHeader, SignUp, Underway
from bot.match import pace, play
from bot.match.setup import Setup

PLACE = Place(1, 1, "en", pictures=True)


def sign_up(members, preset="party"):
    cup = SignUp(CupHeader(1, PLACE, cup_setup(preset, Setup()), host_id=1, official=False), starts_at=0)
    for member in members:
        cup = signup.enter(cup, Act(member, 0, b""))
    return cup


def numbered(count):
    """Their ids count from 1."""
    return [Member(number, f"Guest {number}", f"guest{number}") for number in range(1, count + 1)]


def stages(cup, chance, reveal_seconds=0):
    """A party cup at its draw and after each match, with the seconds since the draw."""
    cup, seconds = signup.draw(cup, chance.randbytes(32), 0), 0
    yield cup, seconds
    while isinstance(cup, Underway):
        seconds += break_seconds(cup, reveal_seconds)
        cup, dealt = heats.deal_next(cup, chance.randbytes(32), seconds)
        match = dealt.state
        seconds += pace.wait_seconds(match, reveal_seconds)
        while not match.story.game.outcome:
            match = play.step(match)
            seconds += reveal_seconds
        cup = heats.settle(cup, match.story.game.outcome.winners, match.story.biggest, seconds)
        yield cup, seconds


def simulate(entrants, chance, reveal_seconds=0):
    """The cup at its end, and how long it took."""
    *_, last = stages(sign_up(numbered(entrants)), chance, reveal_seconds)
    return last
