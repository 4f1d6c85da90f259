"""The league's table, for `/war-admin export`."""

from bot.features.league.model.state import League
from bot.features.league.model.table import table
from bot.features.league.ui.table import PlayerNames, division_name
from bot.locales import Words
from bot.ui.sheets import Cell, Sheet, member_cells, member_headings


def league_sheet(league: League, _: Words) -> Sheet:
    """Like the table that members see, it has no figures for whoever is out, and no name for whoever is gone."""
    names = PlayerNames(league, _)
    rows: list[tuple[Cell, ...]] = []
    for division in league.divisions:
        for place, player, points, cards in table(league, division):
            who = member_cells(player.member) if player.member else (names.plain(player), None, None)
            figures = () if player.out or not league.rounds else (points, cards)
            rank = _("out") if player.out else place if figures else None
            rows.append((division_name(division, _), rank, *who, *figures))
    return Sheet(_("League"), (_("Division"), _("Place"), *member_headings(_), _("Points"), _("Cards")), rows)
