"""The league's table as a picture or as text, and what its players are called."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from bot.features.league.model.state import DAYS, League, Player
from bot.features.league.model.table import Standing, table
from bot.features.league.ui.picture import LeagueScene, TableRow
from bot.locales import Words
from bot.ui import phrases
from bot.ui.frame import Field, Frame, Picture, dotted, lines
from bot.ui.names import LISTED_NAMES, bold, distinct, listing, plain
from bot.ui.pictures.scenes import Name


class PlayerNames:
    def __init__(self, league: League, _: Words) -> None:
        def wanted(player: Player) -> Name:
            member, fallback = player.member, _("Player {number}", number=player.number + 1)
            return Name(plain(member.name), plain(member.username), fallback) if member else Name(*[fallback] * 3)

        self._ = _
        self.drawn = distinct(list(map(wanted, league.players)))

    def plain(self, player: Player) -> str:
        return self.drawn[player.number].display

    def __getitem__(self, player: Player) -> str:
        return bold(self.plain(player))

    def several(self, players: Iterable[Player], most: int = LISTED_NAMES) -> str:
        return listing([self[player] for player in players], self._, most)


def day_title(league: League, _: Words) -> str:
    return dotted(_("League"), _("Day {number} of {total}", number=league.day, total=DAYS))


def division_name(division: int, _: Words) -> str:
    return _("Division {number}", number=division + 1)


def with_table(frame: Frame, league: League, divisions: Sequence[int], _: Words, *, pictures: bool) -> Frame:
    names = PlayerNames(league, _)
    tables = {division_name(division, _): table(league, division) for division in divisions}
    if not pictures:
        listed = (
            Field(name, lines(*(text_row(league, row, names, _) for row in rows))) for name, rows in tables.items()
        )
        return replace(frame, fields=tuple(listed))
    drawn = tuple((name, tuple(drawn_row(league, row, names, _) for row in rows)) for name, rows in tables.items())
    order = ", ".join(names.plain(row.player) for rows in tables.values() for row in rows)
    alt_text = _("The league's table. From the top: {names}.", names=order)
    return replace(frame, picture=Picture(LeagueScene(drawn, _("Points"), _("Cards")), alt_text))


def text_row(league: League, row: Standing, names: PlayerNames, _: Words) -> str:
    if row.player.out:
        return dotted(f"▫️ {names[row.player]}", _("out"))
    if not league.rounds:
        return f"▫️ {names[row.player]}"
    return dotted(
        f"`#{row.place}` {names[row.player]}", phrases.plain_points(row.points, _), phrases.cards(row.cards, _)
    )


def drawn_row(league: League, row: Standing, names: PlayerNames, _: Words) -> TableRow:
    """Before the first round everyone is level, which figures would only hide."""
    player, name = row.player, names.drawn[row.player.number]
    if player.out or not league.rounds:
        return TableRow("", name, _("out") if player.out else "–", "" if player.out else "–", False, player.out)
    return TableRow(str(row.place), name, str(row.points), str(row.cards), row.place == 1, False)
