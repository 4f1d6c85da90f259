"""Draw the README's picture of Tactics from a seeded match: `python -m tools.tactics_picture`."""

import random
from dataclasses import replace
from pathlib import Path

from bot.core import Act, Member, Place
from bot.locales import ENGLISH, words
from bot.match import lobby, play
from bot.match.choices import next_choices
from bot.match.setup import Setup
from bot.match.state import Attention, Kind, Lobby, MatchHeader, Seat
from bot.match.view import play_view
from bot.rules.shuffle import SECRET_BYTES
from bot.ui.names import Names
from bot.ui.pictures import render
from bot.ui.scenery import table_scene

FILE = Path(__file__).resolve().parents[1] / "docs" / "tactics.png"
STEPS = 3


def main() -> None:
    chance, host, _ = random.Random(4), Member(1, "Ona", "ona"), words(ENGLISH)
    seats = Seat(Kind.PERSON, host), Seat(Kind.BOT)
    opened = Lobby(MatchHeader(1, Place(1, 1, ENGLISH, True), Setup("tactics", level="hard"), seats), touched_at=0)
    match = play.require_play(lobby.deal(opened, Act(host, 0, chance.randbytes(SECRET_BYTES))).state)
    while match.story.steps < STEPS:
        match = play.step(match, next_choices(match, chance.random))
    # She has made no choice so far, and would be shown as away.
    match = replace(match, attention=Attention())
    FILE.write_bytes(render(table_scene(play_view(match), Names(match, _), _)))
    print(FILE)


if __name__ == "__main__":
    main()
