"""Draw the README's animation, of a real match: `python -m tools.animation`."""

import hashlib
from collections.abc import Iterator
from io import BytesIO
from itertools import count
from pathlib import Path

from PIL import Image, ImageOps

from bot.locales import ENGLISH
from bot.match import lobby, play
from bot.match.setup import Setup
from bot.match.state import Act, Match, Member, Place
from bot.ui.match import match_frame
from bot.ui.message import draw
from bot.ui.pictures.palette import PANEL

FILE = Path(__file__).resolve().parents[1] / "docs" / "match.gif"
ONA, JONAS = Member(1, "Ona", "ona"), Member(2, "Jonas", "jonas")
STEPS = range(14, 21)
ROUND_MS, WAR_MS, RECAP_MS = 1100, 1700, 4500


def played(seed: int) -> Iterator[Match]:
    """Ona, Jonas and a bot at a default table: the deal, each step, and the recap."""
    secret = hashlib.sha256(str(seed).encode()).digest()
    ona, jonas = Act(ONA, 0, secret), Act(JONAS, 0, secret)
    match = lobby.open_lobby(1, Place(1, 1, ENGLISH, pictures=True), Setup(), ona)
    match = lobby.deal(lobby.add_bot(lobby.join(match, jonas), ona), ona)
    yield match
    while not match.told.game.outcome:
        yield (match := play.step(match))
    yield play.finish(match, match.told, None, 0)


def worth_watching(states: list[Match]) -> bool:
    """Short, with an early war, a double war, a knock-out midway, and a person who wins from behind."""
    last, stories = states[-1], [match.told for match in states]
    if last.step not in STEPS or not last.outcome or len(last.outcome.winners) != 1:
        return False
    winner = last.outcome.winners[0]
    first_out = min(tally.out_in for tally in last.told.tallies if tally.out_in)
    return (
        any(story.warred for story in stories[:3])
        and any(story.battles == 2 for story in stories)
        and last.outcome.rounds // 2 <= first_out <= last.outcome.rounds - 3
        and winner in last.people
        and last.told.tallies[winner].lowest <= 3
    )


def picture(match: Match) -> Image.Image:
    png = draw(match_frame(match, ROUND_MS / 1000))
    assert png
    return Image.open(BytesIO(png)).convert("RGB")


def main() -> None:
    seed, states = next((seed, states) for seed in count() if worth_watching(states := list(played(seed))))
    # The bare deal would make a dull first picture for whoever has animations turned off.
    shown = states[1:]
    first, *rest, recap = map(picture, shown)
    # The recap is taller than the table.
    rest.append(ImageOps.pad(recap, first.size, Image.Resampling.LANCZOS, color=PANEL))
    durations = [RECAP_MS if match.outcome else WAR_MS if match.told.warred else ROUND_MS for match in shown]
    first.save(FILE, save_all=True, append_images=rest, duration=durations, loop=0)
    print(f"{FILE}: seed {seed}, {len(shown)} frames, {sum(durations) / 1000:.0f} s, {FILE.stat().st_size // 1000} KB")


if __name__ == "__main__":
    main()
