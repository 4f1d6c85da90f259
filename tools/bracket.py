"""Draw the README's bracket, of a real cup: `python -m tools.bracket`."""

import hashlib
from pathlib import Path

from bot.core import Act, Member, Place
from bot.features.cups.model import heats, signup
from bot.features.cups.model.format import cup_setup
from bot.features.cups.model.state import Cup, CupHeader, SignUp, Underway
from bot.features.cups.ui import cup_frame
from bot.locales import ENGLISH
from bot.match import play
from bot.match.setup import Setup
from bot.match.summary import summarise
from bot.ui.pictures import render

FILE = Path(__file__).resolve().parents[1] / "docs" / "bracket.png"
NAMES = "Ona Jonas Eglė Tomas Rūta Lukas Ieva Matas Greta Nojus Austėja Paulius Lina Darius Saulė Kipras"


def secret(number: int) -> bytes:
    return hashlib.sha256(str(number).encode()).digest()


def played() -> Cup:
    cup = SignUp(
        CupHeader(1, Place(1, 1, ENGLISH, pictures=True), cup_setup("party", Setup()), None, official=False),
        starts_at=0,
    )
    for number, name in enumerate(NAMES.split(), 1):
        cup = signup.enter(cup, Act(Member(number, name, name.lower()), 0, b""))
    drawn: Cup = signup.draw(cup, secret(0), at=0)
    while isinstance(drawn, Underway):
        drawn, dealt = heats.deal_next(drawn, secret(len(drawn.bouts) + 1), at=0)
        summary = summarise(play.require_play(dealt.state).deal)
        drawn = heats.settle(drawn, summary.outcome.winners, summary.biggest, at=0)
    return drawn


def main() -> None:
    picture = cup_frame(played(), reveal_seconds=0).picture
    assert picture
    FILE.write_bytes(render(picture.scene))
    print(f"{FILE}: {picture.alt_text}")


if __name__ == "__main__":
    main()
