"""Draw the README's animation, of a real match: `python -m tools.animation`."""

import hashlib
from collections.abc import Iterator
from io import BytesIO
from itertools import count
from pathlib import Path

from PIL import Image, ImageOps

from bot.core import Act, Member, Place
from bot.locales import ENGLISH
from bot.match import lobby, play
from bot.match.setup import Setup
from bot.match.state import Kind, Lobby, MatchHeader, Playing, Seat
from bot.match.summary import summarise
from bot.match.view import View, play_view, recap_view
from bot.ui.match import match_frame
from bot.ui.pictures import render
from bot.ui.pictures.palette import PANEL

FILE = Path(__file__).resolve().parents[1] / "docs" / "match.gif"
ONA, JONAS = Member(1, "Ona", "ona"), Member(2, "Jonas", "jonas")
STEPS = range(14, 21)
ROUND_MS, WAR_MS, RECAP_MS = 1100, 1700, 4500


def played(seed: int) -> Iterator[Playing]:
    """Ona, Jonas and a bot at a default table: the deal, then each step."""
    seats = Seat(Kind.PERSON, ONA), Seat(Kind.PERSON, JONAS), Seat(Kind.BOT)
    seated = Lobby(MatchHeader(1, Place(1, 1, ENGLISH, pictures=True), Setup(), seats), touched_at=0)
    match = play.require_play(lobby.deal(seated, Act(ONA, 0, hashlib.sha256(str(seed).encode()).digest())).state)
    yield match
    while not match.story.game.outcome:
        yield (match := play.step(match))


def worth_watching(states: list[Playing]) -> bool:
    """Short, with an early war, a double war, a knock-out midway, and a person who wins from behind."""
    stories = [match.story for match in states]
    last, outcome = stories[-1], stories[-1].game.outcome
    if last.steps not in STEPS or not outcome or len(outcome.winners) != 1:
        return False
    winner = outcome.winners[0]
    first_out = min(tally.out_in for tally in last.tallies if tally.out_in)
    return (
        any(story.warred for story in stories[:3])
        and any(story.battles == 2 for story in stories)
        and outcome.rounds // 2 <= first_out <= outcome.rounds - 3
        and winner in states[0].people
        and last.tallies[winner].lowest <= 3
    )


def picture(view: View) -> Image.Image:
    frame = match_frame(view, ROUND_MS / 1000)
    assert frame.picture
    return Image.open(BytesIO(render(frame.picture.scene))).convert("RGB")


def recap(match: Playing) -> View:
    summary = summarise(match.deal)
    return recap_view(play.finished(match, summary, None, at=0), summary)


def main() -> None:
    seed, states = next((seed, states) for seed in count() if worth_watching(states := list(played(seed))))
    # The bare deal would make a dull first picture for whoever has animations turned off.
    shown = states[1:]
    last = picture(recap(shown[-1]))
    # The recap is taller than the table.
    first, *rest = (ImageOps.pad(picture(play_view(match)), last.size, color=PANEL) for match in shown)
    rest.append(last)
    durations = [*(WAR_MS if match.story.warred else ROUND_MS for match in shown), RECAP_MS]
    first.save(FILE, save_all=True, append_images=rest, duration=durations, loop=0)
    size = FILE.stat().st_size // 1000
    print(f"{FILE}: seed {seed}, {len(durations)} frames, {sum(durations) / 1000:.0f} s, {size} KB")


if __name__ == "__main__":
    main()
