"""The commands and buttons of the league."""

from cogs.league.admin import LeagueCommand
from cogs.league.league import Leagues

LEAGUE_COGS = [Leagues, LeagueCommand]
