"""What every slow match shows to one of its players: the position with a button for each rank, and an early end."""

from collections.abc import Sequence
from dataclasses import replace

from discord import ButtonStyle

from bot.locales import Words
from bot.match import slow
from bot.match.state import Chooser, Finished, Match, Playing
from bot.match.story import begin, replay
from bot.match.view import PlayView, RecapView, play_view
from bot.ui import commentary, phrases
from bot.ui.controls import Button, Control
from bot.ui.frame import Frame, Row, lines
from bot.ui.guides import TACTICS, how_to_play_button
from bot.ui.names import Names
from bot.ui.recap import recap_frame, rematch_button
from bot.ui.table import score, table_frame


def unseen_steps(match: Match, seat: int | None) -> list[PlayView]:
    """What a member may have missed: the steps since the seat's last choice, or for a spectator the last round."""
    if not isinstance(match, Playing | Finished):
        return []
    played = match if isinstance(match, Finished) else match.story
    own = (number for number, by in enumerate(match.chosen_by, 1) if seat is None or by[seat] is Chooser.PERSON)
    first = max(own, default=1)
    return [
        play_view(Playing(match.header, deal=match.deal, dealt_at=match.dealt_at, story=story))
        for story in replay(begin(match.deal), played.steps, played.choices)
        if story.game.rounds >= first
    ]


def with_news(frame: Frame, steps: Sequence[PlayView], _: Words) -> Frame:
    """The frame under a line for each of the steps."""
    news = (commentary.headline(step, step.reveal, Names(step, _), _) for step in steps if step.reveal)
    return replace(frame, content=lines(*news, frame.content))


def first_round_help(table: PlayView, back: Control, _: Words) -> Row:
    """How to play, for the row of cards. Later rounds have more to tell, and a phone has no room for it."""
    return () if table.rounds else (how_to_play_button(TACTICS, back, _),)


def hand_frame(table: PlayView, cards: Row, others: Row, _: Words) -> Frame:
    """The table with a player's own buttons. It has no headline after the deal, since `with_news` tells every step."""
    frame = table_frame(table, _)
    return replace(frame, content="" if table.reveal else frame.content, rows=tuple(filter(None, (cards, others))))


def card_buttons(table: PlayView, seat: int, action: str, chosen: int | None = None) -> Row:
    """Each id carries its round, so a late press cannot land on the next one. A last card plays by itself."""
    cards = table.hands[seat].open
    return tuple(
        Button(
            "✅ " * (rank == chosen) + phrases.rank_label(rank),
            Control(action, table.id, (str(table.rounds + 1), str(rank))),
            ButtonStyle.success if rank == chosen else ButtonStyle.primary,
            disabled=rank == chosen,
        )
        for rank in sorted({card.rank for card in cards} if len(cards) > 1 else ())
    )


def chosen_note(rank: int | None, _: Words) -> str | None:
    return _("Your card: {card}. You can change it until the reveal.", card=phrases.rank(rank)) if rank else None


def pings_button(action: str, _: Words, *, muted: bool) -> Button:
    """Its subject is 1 to switch the pings on, and 0 to switch them off."""
    return Button(_("Switch my pings on") if muted else _("Switch my pings off"), Control(action, int(muted)))


def too_late_frame(position: Frame, _: Words) -> Frame:
    """The position, for someone who pressed a card on a message that was out of date."""
    warning = "⚠️ " + _("That message was out of date, so your press did not count.")
    return replace(position, content=lines(warning, position.content))


def resign_frame(table: PlayView, question: str, resign: Control, play_on: Control, _: Words) -> Frame:
    buttons = Button(_("Resign"), resign, ButtonStyle.danger), Button(_("Play on"), play_on)
    return Frame(content=lines(question, score(table, Names(table, _))), rows=(buttons,))


def ended_frame(match: RecapView, rematch: Control, _: Words) -> Frame:
    return recap_frame(match, _, how=broken_off(match, Names(match, _), _), onward=rematch_button(rematch, _))


def broken_off(match: RecapView, names: Names, _: Words) -> str | None:
    """Why a match ended before its last round, if it did."""
    outcome, wait = match.summary.outcome, slow.wait_of(match)
    number, loser = outcome.rounds + 1, names[1 - outcome.winners[0]]
    if outcome.end == "time":
        return _("Time ran out in round {number}: {name} did not choose a card.", number=number, name=loser)
    if wait.late:
        return _("Neither player chose a card in time for round {number}, so the cards held decide.", number=number)
    return _("{name} resigned in round {number}.", name=loser, number=number) if wait.resigned else None
