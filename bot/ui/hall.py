"""The hall of fame."""

from itertools import groupby

from bot.boards.months import Month
from bot.boards.pages import HallPage, Holders
from bot.boards.titles import Title, TitleKind
from bot.locales import Words
from bot.ui.boards import BOARD_TEXTS, HALL, board_menu
from bot.ui.controls import Action, Button, Control, daily_puzzle_button
from bot.ui.frame import Colour, Frame, date, dotted, lines, paragraphs
from bot.ui.names import bold, listing, told_apart
from bot.ui.paging import page_number, paging

MARKS = {TitleKind.MONTH: "📅", TitleKind.LEAGUE: "👑", TitleKind.CUP: "🏆", TitleKind.SEASON: "🏁"}


def hall_frame(page: HallPage, _: Words) -> Frame:
    names = told_apart(member for holders in page.rows for member in holders.members)
    groups = groupby(page.rows, key=lambda each: f"{MARKS[each.title.kind]} {occasion(each.title, _)}")
    listed = paragraphs(*(lines(heading, *(title_line(each, names, _) for each in group)) for heading, group in groups))
    turning = paging(Control(Action.PAGE, page.number, (HALL, "all")), page.pages, _)
    return Frame(
        content="🏛️ " + _("The winners of this server's months, cups, leagues and seasons."),
        title=_("Hall of fame"),
        description=listed or _("Nobody is here yet. Be the month's best at the daily puzzle to get in."),
        footer=page_number(page.number, page.pages, _),
        colour=Colour.GOLD,
        rows=(*(turning if page.rows else ((daily_puzzle_button(_),),)), (board_menu(HALL, "all", _),)),
    )


def hall_button(_: Words) -> Button:
    return Button(_("Hall of fame"), Control(Action.BOARDS, detail=(HALL,)))


def named(holders: Holders, names: dict[int, str], _: Words) -> str:
    return listing([bold(names[member.id]) for member in holders.members], _)


def occasion(title: Title, _: Words) -> str:
    match title.kind:
        case TitleKind.MONTH:
            return _.month(Month.from_number(title.number).first_day)
        case TitleKind.LEAGUE:
            return _("League")
        case TitleKind.CUP:
            return _("Cups")
        case TitleKind.SEASON:
            return _.capitalised(_("season {number}", number=title.number))


def board_name(title: Title, _: Words) -> str:
    """Empty for a cup or a league, which only its date tells from the others."""
    return BOARD_TEXTS[title.board].name(_) if title.board else ""


def title_line(holders: Holders, names: dict[int, str], _: Words) -> str:
    return dotted(board_name(holders.title, _) or date(holders.title.decided_at or 0), named(holders, names, _))
