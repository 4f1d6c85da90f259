"""Draw the README's table of a seeded league, in mid-play: `python -m tools.league_picture`."""

import random
from dataclasses import replace
from pathlib import Path

from bot.core import Member, Place
from bot.features.league.model import duels, rounds
from bot.features.league.model.state import Duel, League
from bot.features.league.ui.table import with_table
from bot.locales import ENGLISH, words
from bot.match import play
from bot.rules.shuffle import SECRET_BYTES
from bot.ui.frame import Frame
from bot.ui.pictures import render

FILE = Path(__file__).resolve().parents[1] / "docs" / "league.png"
NAMES = "Ona Jonas Eglė Tomas Rūta Lukas"
ROUNDS = 7


def played_by_lot(league: League, duel: Duel, chance: random.Random) -> Duel:
    change = duels.deal(league, duel, Place(1, 1, ENGLISH, pictures=True), chance.randbytes(SECRET_BYTES), at=0)
    for _ in range(ROUNDS):
        if change.state.open:
            change = duels.reveal(play.require_play(change.state), chance.random, at=0)
    return replace(duel, score=change.events_of(duels.Scored)[0].score)


def main() -> None:
    chance = random.Random(2)
    members = (Member(number, name, name.lower()) for number, name in enumerate(NAMES.split(), 1))
    league = rounds.draw(1, 1, [rounds.Entrant(member, rating=0) for member in members], None, chance.random)
    league = replace(league, rounds=ROUNDS, duels=tuple(played_by_lot(league, each, chance) for each in league.duels))
    picture = with_table(Frame(), league, league.divisions, words(ENGLISH), pictures=True).picture
    assert picture
    FILE.write_bytes(render(picture.scene))
    print(f"{FILE}: {picture.alt_text}")


if __name__ == "__main__":
    main()
