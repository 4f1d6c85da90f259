"""Playing a puzzle in the real process."""

from unittest.mock import patch

from tests.features.puzzles.lines import MONDAY
from tests.features.puzzles.screens import label


def always_monday():
    patch("bot.features.puzzles.model.calendar.number_at", return_value=MONDAY).start()


async def play(venue, member, message, ranks):
    for rank in ranks:
        for name in ["Try again"] * ("Try again" in message.labels) + [label(rank)]:
            before = message.latest
            await member.press(message, name)
            await venue.until(lambda before=before: message.latest is not before)
