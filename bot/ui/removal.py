"""`/war-admin remove` and `/war-admin excluded`."""

from collections.abc import Sequence

from discord import ButtonStyle

from bot.boards.removal import ExcludedPage, MemberResults, RecentMatch
from bot.core import Member
from bot.locales import Words
from bot.match.owner import PLAYERS
from bot.match.state import Kind, Seat
from bot.ui.boards import BOARD_TEXTS
from bot.ui.controls import Action, Button, Control, Menu, Option
from bot.ui.frame import Field, Frame, dotted, lines, paragraphs, relative
from bot.ui.names import bold, escaped, listing, nameless, plain, told_apart
from bot.ui.paging import page_number, paging
from bot.ui.profile import FORM_MARKS


def removal_frame(found: MemberResults, from_features: Sequence[Field], warnings: Sequence[str], _: Words) -> Frame:
    """The results come first, so that a phone shows the choice beside its buttons."""
    member_id, name = found.member.id, with_username(found.member)
    buttons = [Button(_("Exclude"), Control(Action.EXCLUDE, member_id), ButtonStyle.primary)]
    choices = [_("**Exclude** bars them from boards and titles until you undo it.")]
    if found.excluded:
        buttons = [Button(_("Undo exclusion"), Control(Action.READMIT, member_id), ButtonStyle.primary)]
        choices = [_("They are excluded. Undoing that brings back their earlier results.")]
    if found.deletable or warnings:
        buttons.append(Button(_("Delete results"), Control(Action.REMOVE, member_id), ButtonStyle.danger))
        choices.append(_("**Delete results** clears their results and titles here for good."))
    totals = BOARD_TEXTS["wins"].score(found.standing, _) if found.standing and found.standing.matches else None
    return Frame(
        content=name if found.deletable else _("{name} is not on this server's boards.", name=name),
        title=_("Take off the boards"),
        description=lines(totals, recent_matches(found.matches, _)),
        fields=(*from_features, Field(_("Your choice"), lines(*choices, *(f"⚠️ {each}" for each in warnings)))),
        rows=(tuple(buttons),),
    )


def with_username(member: Member) -> str:
    return f"{bold(member.name)} ({escaped(member.username)})"


def recent_matches(matches: Sequence[RecentMatch], _: Words) -> str:
    if not matches:
        return ""
    names = told_apart(seat.member for match in matches for seat in match.opponents.values() if seat.member)

    def opponent(number: int, seat: Seat) -> str:
        if seat.kind is Kind.BOT:
            return "🤖"
        return bold(names[seat.member.id] if seat.member else nameless(number, PLAYERS, _))

    def line(match: RecentMatch) -> str:
        # A long list is cut short, and should lose the bots first.
        seats = sorted(match.opponents.items(), key=lambda each: each[1].kind is Kind.BOT)
        against = listing([opponent(*each) for each in seats] or ["?"], _)
        return dotted(f"{FORM_MARKS[match.verdict]} {against}", relative(match.ended_at))

    return lines(_("Latest ranked opponents:"), *map(line, matches))


def deleted_frame(_: Words, *, excluded: bool) -> Frame:
    if excluded:
        return Frame(content=_("Done. Their results are deleted, and they stay excluded."))
    return Frame(content=_("Done. Any new results start from zero."))


def excluded_frame(member_id: int, _: Words) -> Frame:
    said = _(
        "{name} is excluded. They can still play, but are on no board and in no cup or league here. "
        "`/war-admin excluded` lists the excluded.",
        name=f"<@{member_id}>",
    )
    return Frame(content=said, rows=((Button(_("Undo exclusion"), Control(Action.READMIT, member_id)),),))


def readmitted(member_id: int, _: Words) -> str:
    return _("{name} is no longer excluded, and any earlier results are back.", name=f"<@{member_id}>")


def excluded_list_frame(page: ExcludedPage, _: Words, *, news: str | None = None) -> Frame:
    if not page.members:
        return Frame(content=lines(news, _("Nobody is excluded here. `/war-admin remove` can exclude a member.")))
    # The list is in the content, since a mention in an embed may show as a raw id.
    entries = (with_username(member) if member else f"<@{each}> (`{each}`)" for each, member in page.members.items())
    options = tuple(
        Option(str(each), plain(member.name) or str(each), plain(member.username))
        if member
        else Option(str(each), str(each), "")
        for each, member in page.members.items()
    )
    return Frame(
        content=paragraphs(
            news,
            lines(_("These members are excluded from this server's boards, cups and leagues:"), *entries),
            page_number(page.number, page.pages, _),
        ),
        rows=(
            (Menu(_("Undo an exclusion"), Control(Action.READMIT_LISTED, page.number), options),),
            *paging(Control(Action.EXCLUDED_PAGE, page.number), page.pages, _),
        ),
    )
