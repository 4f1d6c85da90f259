"""Leaderboards."""

from collections.abc import Callable
from dataclasses import dataclass

from bot.boards.pages import Page, Ranked
from bot.boards.ranking import (
    BOARDS,
    ESTABLISHED_MATCHES,
    ESTABLISHED_OPPONENTS,
    FIRST_TRY_POINTS,
    LUCK_FROM_MATCHES,
    MAX_WARS_A_MATCH,
    ONE_WIN,
    Period,
    Standing,
)
from bot.boards.rating import FIRST_RATING
from bot.locales import Words
from bot.ui import phrases
from bot.ui.controls import Action, Control
from bot.ui.frame import Colour, Field, Frame, dotted, filled, lines
from bot.ui.names import bold, listing, told_apart
from bot.ui.paging import page_number, paging


@dataclass(frozen=True, slots=True)
class BoardText:
    """What is said of one of `BOARDS`."""

    menu_label: str
    name: Callable[[Words], str]
    score: Callable[[Standing, Words], str]
    footer: Callable[[Words], str] | None = None
    """Without one, the footer says that War is luck, unless someone on the page has played Tactics."""
    when_empty: Callable[[Words], str] = lambda _: _("Play a friend: `/war start`.")


BOARD_TEXTS = {
    "wins": BoardText(
        menu_label="Wins",
        name=lambda _: _("Wins"),
        score=lambda s, _: dotted(wins(s.wins, _), matches(s.matches, _), _.percent(round(100 * s.wins / s.matches))),
    ),
    "luck": BoardText(
        menu_label="Luck: wins beyond chance",
        name=lambda _: _("Luck"),
        score=lambda s, _: dotted(luck(s, _), wins(s.wins - s.tactics_wins, _), matches(s.chance_matches, _)),
        footer=lambda _: _.plural(
            "Wins beyond chance, from {n} match on, not counting Tactics",
            "Wins beyond chance, from {n} matches on, not counting Tactics",
            LUCK_FROM_MATCHES,
        ),
        when_empty=lambda _: _.plural(
            "It takes {n} match, not counting Tactics.",
            "It takes {n} matches, not counting Tactics.",
            LUCK_FROM_MATCHES,
        ),
    ),
    "streak": BoardText(
        menu_label="Longest winning streak",
        name=lambda _: _("Longest streak"),
        score=lambda s, _: _.plural("{n} win in a row", "{n} wins in a row", s.streak),
    ),
    "wars": BoardText(
        menu_label="Wars won",
        name=lambda _: _("Wars won"),
        score=lambda s, _: dotted(
            _.plural("{n} war", "{n} wars", s.wars), _("Biggest pot: {cards}", cards=s.biggest_pot)
        ),
        footer=lambda _: _("Most wars counted in one match: {count}", count=MAX_WARS_A_MATCH),
    ),
    "predictions": BoardText(
        menu_label="Spectators' predictions",
        name=lambda _: _("Predictions"),
        score=lambda s, _: dotted(phrases.points(s.points, _), _.plural("{n} pick", "{n} picks", s.picks)),
        footer=lambda _: _("An unlikely pick scores more"),
        when_empty=lambda _: _("Find a match with `/war watch`, and press Predict."),
    ),
    "rating": BoardText(
        menu_label="Tactics rating, for the season",
        name=lambda _: _("Tactics rating"),
        score=lambda s, _: dotted(str(s.rating), provisional(s, _) or matches(s.rated_matches, _)),
        footer=lambda _: _("Everyone starts at {rating}", rating=FIRST_RATING),
        when_empty=lambda _: _("Challenge a friend: `/war start` with `preset:Tactics`."),
    ),
    "cups": BoardText(
        menu_label="Cups: titles, then finals",
        name=lambda _: _("Cups"),
        score=lambda s, _: dotted(
            _.plural("{n} title", "{n} titles", s.titles), _.plural("{n} final", "{n} finals", s.finals)
        ),
        when_empty=lambda _: _("`/war cup` opens a new cup."),
    ),
    "daily": BoardText(
        menu_label="Daily puzzle: points for fewer tries",
        name=lambda _: _("Daily puzzle"),
        score=lambda s, _: dotted(
            _.plural("{score} point", "{score} points", s.puzzle_points, score=s.puzzle_points),
            _.plural("{n} puzzle", "{n} puzzles", s.puzzles),
        ),
        footer=lambda _: _("Points: {most} for the first try, down to 1 for the last", most=FIRST_TRY_POINTS),
        when_empty=lambda _: _("`/war daily` opens today's puzzle."),
    ),
}


def board_frame(page: Page, _: Words) -> Frame:
    text = BOARD_TEXTS[page.board]
    periods: dict[Period, str] = {
        "all": _("all time") if page.season == 1 else _("season {number}", number=page.season),
        "month": _("this month"),
        "week": _("this week"),
    }
    listed = [*(member for past in page.champions for member in past.members), *(r.standing.member for r in page.rows)]
    names = told_apart([*listed, *(reader for reader, _rank in page.readers)])
    own = [
        row_line(page.board, ranked, names, _) if ranked else dotted(bold(names[reader.id]), _("not on this board yet"))
        for reader, ranked in page.readers
    ]
    champions = [
        _("Season {number}: {names}", number=past.season, names=listing([bold(names[m.id]) for m in past.members], _))
        for past in page.champions
    ]
    leaders = [bold(names[row.standing.member_id]) for row in page.rows if row.rank == 1]
    number = page_number(page.number, page.pages, _)
    return Frame(
        content=_("At the top: {names}", names=listing(leaders, _)) if leaders else number or _("The board is empty."),
        title=dotted(text.name(_), periods[page.period]),
        description=lines(*(row_line(page.board, row, names, _) for row in page.rows)) or text.when_empty(_),
        fields=filled(Field(_("Your place"), lines(*own)), Field(_("Past champions"), lines(*champions))),
        footer=dotted(number, text.footer(_) if text.footer else luck_note(page, _)),
        colour=Colour.GOLD,
        rows=paging(Control(Action.PAGE, page.number, (page.board, page.period)), page.pages, _),
    )


def luck_note(page: Page, _: Words) -> str:
    with_skill = any(row.standing.tactics_matches for row in page.rows)
    return "" if with_skill else _("War is pure luck, not skill")


def provisional(standing: Standing, _: Words) -> str | None:
    """What a rating lacks to be established."""
    to_play, opponents = ESTABLISHED_MATCHES - standing.rated_matches, ESTABLISHED_OPPONENTS - standing.opponents
    lacks = [_.plural("{n} match to go", "{n} matches to go", to_play)] * (to_play > 0)
    lacks += [_.plural("{n} opponent to go", "{n} opponents to go", opponents)] * (opponents > 0)
    return dotted(_("provisional"), *lacks) if lacks else None


def row_line(board: str, row: Ranked, names: dict[int, str], _: Words) -> str:
    score = BOARD_TEXTS[board].score(row.standing, _)
    return dotted(f"{place(board, row)} {bold(names[row.standing.member_id])}", score)


def place(board: str, row: Ranked) -> str:
    established = BOARDS[board].established
    earned = established(row.standing) if established else BOARDS[board].score(row.standing) > 0
    return phrases.place(row.rank, earned=earned)


def wins(count: int, _: Words) -> str:
    return _.plural("{n} win", "{n} wins", count)


def matches(count: int, _: Words) -> str:
    return _.plural("{n} match", "{n} matches", count)


def luck(standing: Standing, _: Words) -> str:
    return _.decimal(standing.luck / ONE_WIN, "+0.00;−0.00")
