"""The parts of the table that belong to Tactics: the open cards, the three buttons, and the cards drawn by lot."""

from discord import ButtonStyle

from bot.boards.rating import expected_pairs
from bot.locales import Words
from bot.match.choices import Slot
from bot.match.state import Kind
from bot.match.view import PlayView
from bot.ui import phrases, rivalry
from bot.ui.controls import Action, Button, Control
from bot.ui.frame import Frame, Row, lines
from bot.ui.house_rules import shuts_out
from bot.ui.names import Names

ROOMY_SEATS = 0


def opening(table: PlayView, _: Words) -> str:
    if shuts_out(table.rules) and len(table.hands) > 2:
        return _("Choose one of your open cards. Even a low tie shuts out a higher card.")
    return _("Choose one of your open cards. The highest takes the round.")


def missed(table: PlayView, names: Names, _: Words) -> str | None:
    """Whose card was drawn by lot. While open cards are listed, `prompt` speaks to those who are away instead."""
    told = () if table.over or table.fighters else table.away
    if not (late := [seat for seat in table.by_lot if seat not in told and seat not in table.chosen]):
        return None
    drawn = "🎲 " + _("Time ran out, so a lot chose the card for {names}.", names=names.several(late))
    costs_rating = table.rounds == 1 and table.wait.live and expected_pairs(table)
    return f"{drawn} {_('In round 1, that means no rating.')}" if costs_rating else drawn


def open_cards(table: PlayView, seat: int) -> str | None:
    """With a mark of whether the seat has chosen."""
    cards = () if table.over else table.hands[seat].open
    return " ".join([mark(table, seat), *(phrases.rank(card.rank) for card in cards)]) if cards else None


def call(table: PlayView, _: Words) -> str:
    return _("Round {number}: choose", number=table.rounds + 1) if table.rules.tactics and table.awaited else ""


def prompt(table: PlayView, names: Names, _: Words) -> str | None:
    """The call to choose, and everyone's open cards. A table with no picture has those on its seats' lines."""
    if table.over or table.fighters:
        return None
    seats = range(len(table.hands)) if table.place.pictures else ()
    hands = (f"{cards} {names.with_level(seat)}" for seat in seats if (cards := open_cards(table, seat)))
    asleep = any(table.hands[seat].open for seat in table.away)
    return lines(
        None if table.reveal else rivalry.how_to_be_rated(table, _),
        phrases.timed(f"**{call(table, _)}**", table.ends_at) if table.awaited else None,
        *hands,
        "💤 " + _("Away: cards are drawn by lot. Choose one to come back.") if asleep else None,
    )


def choice_frame(round_number: int, rank: int, _: Words) -> Frame:
    """For the chooser's eyes alone. It names its round, so it stays true once that is over."""
    return Frame(content=_("Round {number}: your card is {card}.", number=round_number, card=phrases.rank(rank)))


def has_chosen(table: PlayView, seat: int) -> bool:
    """Nobody waits for a bot, so it counts as ready."""
    return seat in table.chosen or (table.seats[seat].kind is Kind.BOT and not table.fighters)


def mark(table: PlayView, seat: int) -> str:
    if has_chosen(table, seat):
        return "✅"
    return "⏳" if seat in table.awaited else "💤" if seat in table.away else "▫️"


def rows(table: PlayView, others: Row, _: Words) -> tuple[Row, ...]:
    """Each id carries its round, so a late press cannot land on the next one."""
    labels: dict[Slot, str] = {"low": _("Low"), "middle": _("Middle"), "high": _("High")}
    idle = table.over or bool(table.fighters) or not table.has_players
    cards = tuple(
        Button(label, Control(Action.CHOOSE, table.id, (str(table.rounds + 1), slot)), ButtonStyle.primary, idle)
        for slot, label in labels.items()
    )
    return cards, others
