"""`/war duels`: a member's duels and challenges, and the switch for their pings."""

from collections.abc import Sequence

from discord import ButtonStyle

from bot.core import DAY_SECONDS, Member
from bot.features.duels.service import Listing
from bot.features.duels.ui.buttons import DuelButton, new_duel_button
from bot.locales import Words
from bot.match import slow
from bot.match.state import Cancelled, Finished, Match, Playing
from bot.match.summary import summarise
from bot.ui.controls import Button, Control, Menu, Option, play_bot_button
from bot.ui.frame import Frame, Prompt, date, dotted, lines, paragraphs, relative
from bot.ui.names import Names, bold
from bot.ui.slow import pings_button


def list_frame(listing: Listing, reader: Member, _: Words, *, may_duel: bool = True) -> Frame:
    everything = [*listing.awaiting, *listing.others]
    switch = pings_button(DuelButton.PINGS, _, muted=listing.muted)
    if not everything:
        onward = new_duel_button(_) if may_duel else play_bot_button(_)
        return Frame(content=_("You have no slow duel here."), rows=((onward, switch),))
    options = tuple(option(match, reader, listing.at, _) for match in everything)
    sections = {
        _("Your move"): listing.awaiting,
        _("Waiting"): [match for match in listing.others if match.open],
        _("Ended"): [match for match in listing.others if not match.open],
    }
    listed = {name: [entry(match, reader, _) for match in matches] for name, matches in sections.items() if matches}
    return Frame(
        content=_("Waiting for your move: {count}", count=len(listing.awaiting)),
        title=_("My duels"),
        description=paragraphs(*(lines(f"__{name}__", *entries) for name, entries in listed.items())),
        rows=((Menu(_("Open a duel"), Control(DuelButton.OPEN), options),), (switch,)),
    )


def awaiting_prompt(awaiting: Sequence[Match], _: Words) -> Prompt:
    """Its button opens the first of them, which is the most urgent."""
    text = _.plural("{n} duel is waiting for you.", "{n} duels are waiting for you.", len(awaiting))
    button = Button(_("Next duel"), Control(DuelButton.NEXT), ButtonStyle.primary)
    return Prompt(f"⚔️ {text}", button, slow.wait_of(awaiting[0]).ends_at)


def entry(match: Match, reader: Member, _: Words) -> str:
    if isinstance(match, Finished | Cancelled):
        return dotted(bold(rival(match, reader, _)), stage(match, reader, _), date(match.ended_at))
    until = "⏰\N{NO-BREAK SPACE}" + relative(slow.wait_of(match).ends_at)
    return dotted(bold(rival(match, reader, _)), stage(match, reader, _), until)


def option(match: Match, reader: Member, now: float, _: Words) -> Option:
    """A menu cannot show a date in the reader's zone, so it gives an ended duel's age."""
    age = None
    if isinstance(match, Finished | Cancelled):
        days = int((now - match.ended_at) / DAY_SECONDS)
        age = _.plural("{n} day ago", "{n} days ago", days) if days > 0 else _("less than a day ago")
    return Option(str(match.id), rival(match, reader, _), dotted(stage(match, reader, _), age))


def rival(match: Match, reader: Member, _: Words) -> str:
    return Names(match, _).plain(int(match.seat_of(reader) == 0)) if len(match.seats) > 1 else _("Anyone")


def stage(match: Match, reader: Member, _: Words) -> str:
    seat = match.seat_of(reader) or 0
    if isinstance(match, Playing):
        game = match.story.game
        cards = f"{game.hands[seat].held}–{game.hands[1 - seat].held}"
        return dotted(_("Round {number}", number=game.rounds + 1), cards)
    if isinstance(match, Finished):
        summary = summarise(match.deal, match.choices, match.outcome if match.outcome.early else None)
        return dotted(result(match, seat, _), f"{summary.held(seat)}–{summary.held(1 - seat)}")
    return _("Challenge") if match.open else _("No result")


def result(match: Finished, seat: int, _: Words) -> str:
    """The score alone would not explain a duel that was broken off."""
    winners = match.outcome.winners
    if len(winners) > 1:
        return _("Draw")
    if match.outcome.end == "time":
        return _("Victory on time") if seat in winners else _("Defeat on time")
    if match.outcome.end == "forfeit":
        return _("Victory by forfeit") if seat in winners else _("You resigned")
    return _("Victory") if seat in winners else _("Defeat")


def erasure_warning(duels: int, _: Words) -> str:
    return _.plural(
        "Your {n} slow duel will end. If it is past halfway, your opponent wins it.",
        "Your {n} slow duels will end. Your opponents win those that are past halfway.",
        duels,
    )
