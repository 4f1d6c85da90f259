"""The commands and buttons of puzzles."""

from cogs.puzzles.daily_post import DailyPostCommand
from cogs.puzzles.puzzles import Puzzles

PUZZLE_COGS = [Puzzles, DailyPostCommand]
