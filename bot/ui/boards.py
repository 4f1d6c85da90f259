"""Leaderboards."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import groupby

from bot.boards import ranking
from bot.boards.pages import Page, Ranked
from bot.boards.rating import FIRST_RATING
from bot.locales import Words
from bot.ui import phrases
from bot.ui.controls import (
    Action,
    Button,
    Control,
    Menu,
    Option,
    daily_puzzle_button,
    open_cup_button,
    open_table_button,
    watch_button,
)
from bot.ui.frame import Colour, Field, Frame, Row, dotted, filled, lines
from bot.ui.names import bold, listing, told_apart
from bot.ui.paging import page_number, paging

HALL = "hall"
"""The hall of fame, where a menu or a button names a board."""


@dataclass(frozen=True, slots=True)
class BoardText:
    """What is said of one of `BOARDS`."""

    menu_label: str
    name: Callable[[Words], str]
    score: Callable[[ranking.Standing, Words], str]
    brief: Callable[[ranking.Standing, Words], str]
    """As much of the score as fits a row into one line of a phone. The reader's own is shown whole."""
    footer: Callable[[Words], str] | None = None
    """Without one, the footer says that War is luck, unless someone on the page has played Tactics."""
    when_empty: Callable[[Words], str] = lambda _: _("Play a friend to get on this board.")
    way_on: Callable[[Words], Button] = open_table_button
    """What an empty board offers."""


BOARD_TEXTS = {
    "wins": BoardText(
        menu_label="Wins",
        name=lambda _: _("Wins"),
        score=lambda s, _: dotted(wins(s.wins, _), matches(s.matches, _), _.percent(round(100 * s.wins / s.matches))),
        brief=lambda s, _: wins(s.wins, _),
    ),
    "luck": BoardText(
        menu_label="Luck: wins beyond chance",
        name=lambda _: _("Luck"),
        score=lambda s, _: dotted(luck(s, _), wins(s.wins - s.tactics_wins, _), matches(s.chance_matches, _)),
        brief=lambda s, _: luck(s, _),
        footer=lambda _: _.plural(
            "Wins beyond chance, from {n} match on, not counting Tactics",
            "Wins beyond chance, from {n} matches on, not counting Tactics",
            ranking.LUCK_FROM_MATCHES,
        ),
        when_empty=lambda _: _.plural(
            "It takes {n} match, not counting Tactics.",
            "It takes {n} matches, not counting Tactics.",
            ranking.LUCK_FROM_MATCHES,
        ),
    ),
    "streak": BoardText(
        menu_label="Longest winning streak",
        name=lambda _: _("Longest streak"),
        score=lambda s, _: _.plural("{n} win in a row", "{n} wins in a row", s.streak),
        brief=lambda s, _: wins(s.streak, _),
    ),
    "wars": BoardText(
        menu_label="Wars won",
        name=lambda _: _("Wars won"),
        score=lambda s, _: dotted(wars(s.wars, _), _("Biggest pot: {cards}", cards=s.biggest_pot)),
        brief=lambda s, _: wars(s.wars, _),
        footer=lambda _: _("Most wars counted in one match: {count}", count=ranking.MAX_WARS_A_MATCH),
    ),
    "predictions": BoardText(
        menu_label="Spectators' predictions",
        name=lambda _: _("Predictions"),
        score=lambda s, _: dotted(phrases.points(s.points, _), _.plural("{n} pick", "{n} picks", s.picks)),
        brief=lambda s, _: phrases.points(s.points, _),
        footer=lambda _: _("An unlikely pick scores more"),
        when_empty=lambda _: _("Find a match with `/war watch`, and press Predict."),
        way_on=watch_button,
    ),
    "rating": BoardText(
        menu_label="Tactics rating, for the season",
        name=lambda _: _("Tactics rating"),
        score=lambda s, _: dotted(str(s.rating), provisional(s, _) or matches(s.rated_matches, _)),
        brief=lambda s, _: str(s.rating),
        footer=lambda _: _("Everyone starts at {rating}", rating=FIRST_RATING),
        when_empty=lambda _: _("Open a table, choose Tactics, and play a friend."),
    ),
    "cups": BoardText(
        menu_label="Cups: titles, then finals",
        name=lambda _: _("Cups"),
        score=lambda s, _: dotted(titles(s.titles, _), finals(s.finals, _)),
        brief=lambda s, _: titles(s.titles, _) if s.titles else finals(s.finals, _),
        when_empty=lambda _: _("`/war cup` opens a new cup."),
        way_on=open_cup_button,
    ),
    "daily": BoardText(
        menu_label="Daily puzzle: points for fewer tries",
        name=lambda _: _("Daily puzzle"),
        score=lambda s, _: dotted(
            phrases.plain_points(s.puzzle_points, _), _.plural("{n} puzzle", "{n} puzzles", s.puzzles)
        ),
        brief=lambda s, _: phrases.plain_points(s.puzzle_points, _),
        footer=lambda _: _("Points: {most} for the first try, down to 1 for the last", most=ranking.FIRST_TRY_POINTS),
        when_empty=lambda _: _("Solve today's puzzle to get on this board."),
        way_on=daily_puzzle_button,
    ),
}


def board_frame(page: Page, _: Words) -> Frame:
    text = BOARD_TEXTS[page.board]
    listed = [*(member for past in page.champions for member in past.members), *(r.standing.member for r in page.rows)]
    names = told_apart([*listed, *(reader for reader, _rank in page.readers)])
    absent = _("not on this board") if page.period == "last_month" else _("not on this board yet")
    own = [
        row_line(page.board, ranked, names, text.score(ranked.standing, _))
        if ranked
        else dotted(bold(names[reader.id]), _("excluded by a manager") if reader.id in page.excluded else absent)
        for reader, ranked in page.readers
        if page.rows
    ]
    champions = [
        _("Season {number}: {names}", number=past.season, names=listing([bold(names[m.id]) for m in past.members], _))
        for past in page.champions
    ]
    when_empty = _("Nobody was on this board last month.") if page.period == "last_month" else text.when_empty(_)
    return Frame(
        content=headline(page, names, _),
        title=dotted(text.name(_), period_name(page.period, page.season, _)),
        description=lines(*row_lines(page, names, _)) or when_empty,
        fields=filled(Field(_("Your place"), lines(*own)), Field(_("Past champions"), lines(*champions))),
        footer=dotted(page_number(page.number, page.pages, _), text.footer(_) if text.footer else luck_note(page, _)),
        colour=Colour.GOLD,
        rows=board_controls(page, _),
    )


def headline(page: Page, names: dict[int, str], _: Words) -> str:
    if not page.rows:
        return _("The board is empty.")
    first = [row.standing for row in page.rows if row.rank == 1]
    if leaders := [bold(names[each.member_id]) for each in first if ranking.BOARDS[page.board].score(each) > 0]:
        return _("At the top: {names}", names=listing(leaders, _))
    return _("Nobody has a score above zero.") if first else page_number(page.number, page.pages, _)


def row_lines(page: Page, names: dict[int, str], _: Words) -> Iterator[str]:
    text, established = BOARD_TEXTS[page.board], ranking.BOARDS[page.board].established
    for is_provisional, rows in groupby(page.rows, lambda row: established and not established(row.standing)):
        if is_provisional:
            heading = _("provisional")
            yield f"*{_.capitalised(heading)}*"
        yield from (row_line(page.board, row, names, text.brief(row.standing, _)) for row in rows)


def board_controls(page: Page, _: Words) -> tuple[Row, ...]:
    periods = tuple(
        Option(period, _.capitalised(period_name(period, page.season, _)), "", period == page.period)
        for period in ranking.BOARDS[page.board].periods
    )
    rows: list[Row] = [*paging(Control(Action.PAGE, page.number, (page.board, page.period)), page.pages, _)]
    if not page.rows:
        rows.append((BOARD_TEXTS[page.board].way_on(_),))
    rows.append((board_menu(page.board, page.period, _),))
    if len(periods) > 1:
        rows.append((Menu(_("Period"), Control(Action.PERIOD_MENU, detail=(page.board, page.period)), periods),))
    return tuple(rows)


def board_menu(shown: str, period: ranking.Period, _: Words) -> Menu:
    labels = {board: text.name(_) for board, text in BOARD_TEXTS.items()} | {HALL: _("Hall of fame")}
    options = tuple(Option(board, label, "", board == shown) for board, label in labels.items())
    return Menu(_("Boards"), Control(Action.BOARD_MENU, detail=(shown, period)), options)


def period_name(period: ranking.Period, season: int, _: Words) -> str:
    return {
        "all": _("all time") if season == 1 else _("season {number}", number=season),
        "month": _("this month"),
        "last_month": _("last month"),
        "week": _("this week"),
    }[period]


def luck_note(page: Page, _: Words) -> str:
    with_skill = any(row.standing.tactics_matches for row in page.rows)
    return "" if with_skill else _("War is pure luck, not skill")


def provisional(standing: ranking.Standing, _: Words) -> str | None:
    """What a rating lacks to be established."""
    to_play, opponents = (
        ranking.ESTABLISHED_MATCHES - standing.rated_matches,
        ranking.ESTABLISHED_OPPONENTS - standing.opponents,
    )
    lacks = [_.plural("{n} match to go", "{n} matches to go", to_play)] * (to_play > 0)
    lacks += [_.plural("{n} opponent to go", "{n} opponents to go", opponents)] * (opponents > 0)
    return dotted(_("provisional"), *lacks) if lacks else None


def row_line(board: str, row: Ranked, names: dict[int, str], score: str) -> str:
    return dotted(f"{place(board, row)} {bold(names[row.standing.member_id])}", score)


def place(board: str, row: Ranked) -> str:
    established = ranking.BOARDS[board].established
    earned = established(row.standing) if established else ranking.BOARDS[board].score(row.standing) > 0
    return phrases.place(row.rank, earned=earned)


def wins(count: int, _: Words) -> str:
    return _.plural("{n} win", "{n} wins", count)


def matches(count: int, _: Words) -> str:
    return _.plural("{n} match", "{n} matches", count)


def wars(count: int, _: Words) -> str:
    return _.plural("{n} war", "{n} wars", count)


def titles(count: int, _: Words) -> str:
    return _.plural("{n} title", "{n} titles", count)


def finals(count: int, _: Words) -> str:
    return _.plural("{n} final", "{n} finals", count)


def luck(standing: ranking.Standing, _: Words) -> str:
    return _.decimal(standing.luck / ranking.ONE_WIN, "+0.00;−0.00")
