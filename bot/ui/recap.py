"""The table once the match has ended."""

import json
import re
from math import ceil
from typing import Any

from discord import ButtonStyle

from bot.core import Address
from bot.locales import Words
from bot.match import predictions
from bot.match.ladder import ladder_seat
from bot.match.state import BaseMatch, Cause, Kind
from bot.match.view import RecapView
from bot.rules.record import Record, write_record
from bot.rules.state import Outcome
from bot.ui import phrases
from bot.ui.awards import award_line
from bot.ui.controls import Action, Button, Control, table_url
from bot.ui.frame import Colour, Download, Frame, Picture, dotted, lines, paragraphs
from bot.ui.ladder import ladder_lines, level_line, next_level_buttons
from bot.ui.names import Names, bold, level_name, told_apart
from bot.ui.pictures.recap import COLUMNS
from bot.ui.rivalry import rivalry_lines
from bot.ui.scenery import recap_scene

LISTED_PICKS = 3
PHONE_LINES = 10
"""The lines of text and rows of standings that a phone has room for below the winner's line."""
PHONE_LINE_LENGTH = 33


def recap_frame(
    match: RecapView,
    _: Words,
    *,
    result: str | None = None,
    how: str | None = None,
    uncounted: str | None = None,
    onward: Button | None = None,
) -> Frame:
    """A match's owner may word the result, how it came about and why it does not count, and may replace Rematch."""
    names, outcome, places = Names(match, _), match.summary.outcome, match.summary.places()
    order, picture = sorted(range(len(places)), key=places.__getitem__), None
    if match.place.pictures:
        alt_text = _(
            "A chart of everyone's cards over the rounds. Finishing order: {names}.",
            names=", ".join(names.plain(seat) for seat in order),
        )
        picture = Picture(recap_scene(match, names, _), alt_text)
    standings = None if picture else lines(*(finisher(match, seat, places[seat], names, _) for seat in order))
    result = result or verdict(outcome, names, _)
    crowd = "🔮 " + crowds_result(match, outcome, _) if match.picks else None

    def description(stories: list[str]) -> str:
        text = paragraphs(
            lines(how or ending(outcome, _), skipped(match, _), *stories, crowd),
            standings,
            lines(*rivalry_lines(match, names, _), *ladder_lines(match, names, _), *award_lines(match, names, _)),
            phrases.capped(match, names, _) if match.on_boards else uncounted or unranked(match, _),
            phrases.excluded(match, names, _),
        )
        if not picture or wrapped(text) + ceil(len(places) / COLUMNS) <= PHONE_LINES:
            return text
        # Drop a highlight. With none left, the top scrolls off a phone, so repeat the winner's line at the bottom.
        return description(stories[:-1]) if stories else lines(text, result)

    buttons = (
        *next_level_buttons(match, _),
        onward or rematch_button(Control(Action.REMATCH, match.id), _),
        *review_buttons(match, _),
        Button(_("Record"), Control(Action.RECORD, match.id)),
        *pick_buttons(match, _),
    )
    return Frame(
        content=result,
        title=_("Match over") if len(outcome.winners) == 1 else _("Match over: a draw"),
        description=description(highlights(match, outcome, names, _)),
        footer=phrases.seal(match.seal, _),
        colour=Colour.GOLD,
        picture=picture,
        rows=(buttons,),
    )


def wrapped(text: str) -> int:
    """About how many lines it takes on a phone."""
    return sum(ceil(len(line) / PHONE_LINE_LENGTH) or 1 for line in re.sub(r"[*\\]", "", text).splitlines())


def rematch_button(control: Control, _: Words) -> Button:
    return Button(_("Rematch"), control, ButtonStyle.primary)


def review_buttons(match: RecapView, _: Words) -> list[Button]:
    return [Button(_("Review"), Control(Action.REVIEW, match.id))] if match.has_review else []


def pick_buttons(match: RecapView, _: Words) -> list[Button]:
    """For a crowd whose scores are too many to list."""
    unlisted = len(match.picks) > LISTED_PICKS and len(match.summary.outcome.winners) == 1
    return [Button(_("My pick"), Control(Action.MY_PICK, match.id))] if unlisted else []


def award_lines(match: RecapView, names: Names, _: Words) -> list[str]:
    return [award_line(award, names[seat] if match.between_people else None, _) for seat, award in match.awards]


def unranked(match: RecapView, _: Words) -> str:
    if ladder_seat(match) is not None:
        return level_line(match, _)
    if match.ranked:
        return _("Friendly matches do not count.")
    with_skilled_bots = match.setup.tactics and any(seat.kind is Kind.BOT for seat in match.seats)
    level = _("Bots: {level}", level=level_name(match.setup.level, _)) if with_skilled_bots else None
    return dotted(level, _("Practice does not count."))


def announcement_frame(match: BaseMatch, outcome: Outcome, table: Address, _: Words) -> Frame:
    text = f"{verdict(outcome, Names(match, _), _)} {ending(outcome, _)}"
    return Frame(content=text, rows=((Button(_("See the recap"), table_url(table)),),))


def record_frame(match: BaseMatch, record: Record, _: Words) -> Frame:
    names, name = Names(match, _), f"karas-{match.id}.json"
    about = _(
        "`karas replay {file}` replays the match and checks it against the seal, to prove that nothing "
        "changed after the deal.",
        file=name,
    )
    seats = dotted(*(f"`{seat}` {names[seat]}" for seat in range(len(match.seats))))
    # Indented, the choices of a long match would not fit a message where they have to be pasted.
    layout: dict[str, Any] = {"separators": (",", ":")} if record.choices else {"indent": 2}
    data = json.dumps(write_record(record), **layout) + "\n"
    return Frame(content=lines(about, _("Seats: {names}", names=seats)), download=Download(name, data.encode()))


def without_upload(frame: Frame) -> Frame:
    """The record as text to paste, for where the bot may not attach files."""
    assert frame.download
    text = f"```json\n{frame.download.data.decode()}```"
    return Frame(content=frame.content, title=frame.download.name, description=text)


def verdict(outcome: Outcome, names: Names, _: Words) -> str:
    if len(outcome.winners) == 1:
        return "🏆 " + _("{name} wins!", name=names[outcome.winners[0]])
    return "🤝 " + _("A draw: {names}.", names=names.several(outcome.winners))


def ending(outcome: Outcome, _: Words) -> str:
    rounds = outcome.rounds
    return {
        "all-cards": _.plural("Every card taken in {n} round.", "Every card taken in {n} rounds.", rounds),
        "limit": _.plural("Most cards after {n} round.", "Most cards after {n} rounds.", rounds),
        "loop": _("By round {number} the cards were in an endless loop.", number=rounds),
        "exhausted": _("In round {number} the last fighters all ran out of cards.", number=rounds),
        "time": _("Time ran out in round {number}.", number=rounds + 1),
        "forfeit": _("A forfeit in round {number}.", number=rounds + 1),
        "abandoned": _("Round {number} was never played, so the cards held decide.", number=rounds + 1),
    }[outcome.end]


def skipped(match: RecapView, _: Words) -> str | None:
    why = {
        Cause.ASKED: _("the players voted"),
        Cause.MODERATOR: _("a moderator's decision") if match.owner.run_by_players else _("an organiser's decision"),
        Cause.NO_PEOPLE: _("only bots were left"),
        Cause.TOO_LONG: _("the match ran too long"),
        Cause.OFF_SCREEN: _("I could not show the table"),
        Cause.PAUSED: _("the table was paused"),
        Cause.RATE_LIMITED: _("Discord limits updates here"),
    }
    return "⏩ " + _("Skipped to the end: {why}.", why=why[match.cause]) if match.cause in why else None


def finisher(match: RecapView, seat: int, place: int, names: Names, _: Words) -> str:
    out_in = match.summary.tallies[seat].out_in
    fate = "💀 " + _("Round {number}", number=out_in) if out_in else phrases.cards(match.summary.held(seat), _)
    return dotted(f"{phrases.place(place)} {names[seat]}", fate)


def highlights(match: RecapView, outcome: Outcome, names: Names, _: Words) -> list[str]:
    found = []
    # Only a war makes a pot larger than one card a seat.
    if (biggest := match.summary.biggest) and biggest.pot > len(match.seats):
        found.append(phrases.biggest_pot(names[biggest.taker], biggest.pot, biggest.number, _))
    if len(outcome.winners) == 1:
        winner = outcome.winners[0]
        if 2 * (lowest := match.summary.tallies[winner].lowest) <= match.summary.counts[winner][0]:
            low = _.plural("A comeback from {n} card.", "A comeback from {n} cards.", lowest)
            found.append(f"🚀 {low}")
    return found


def crowds_result(match: RecapView, outcome: Outcome, _: Words) -> str:
    if len(outcome.winners) > 1:
        return _("After a draw, picks score nothing.")
    names = told_apart([*match.people.values(), *(pick.member for pick in match.picks)])
    scores = [(bold(names[pick.member.id]), predictions.points(pick, outcome.winners)) for pick in match.picks]
    scores.sort(key=lambda each: -each[1])
    if len(scores) <= LISTED_PICKS:
        listed = dotted(*(f"{name}\N{NO-BREAK SPACE}{phrases.signed(score)}" for name, score in scores))
        return _("Predictions: {scores}", scores=listed)
    right = [pick for pick in match.picks if pick.seat in outcome.winners]
    name, score = scores[0]
    return dotted(
        _("Right picks: {right} of {total}", right=len(right), total=len(match.picks)),
        _("Best at predicting: {name}, {points}", name=name, points=phrases.points(score, _)) if right else None,
    )
