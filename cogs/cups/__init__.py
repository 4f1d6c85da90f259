"""The commands and buttons of cups."""

from cogs.cups.champion_role import ChampionRoleCommand
from cogs.cups.cups import CupCommands
from cogs.cups.night import CupNightCommand
from cogs.cups.skipping import SkipHeat

CUP_COGS = [CupCommands, SkipHeat, CupNightCommand, ChampionRoleCommand]
