"""A match as rows, and rows as a match."""

import json
import logging
from collections.abc import Callable, Sequence
from dataclasses import asdict
from functools import partial
from typing import Any, NamedTuple, TypeVar

from sqlalchemy import Row

from bot.boards.ranking import day_of
from bot.match import story
from bot.match.predictions import for_fun
from bot.match.setup import Setup
from bot.match.shown import Shown
from bot.match.state import (
    Attention,
    BaseMatch,
    Cancelled,
    Cause,
    Finished,
    Heat,
    Kind,
    Lobby,
    Match,
    Member,
    Pick,
    Place,
    Playing,
    Seat,
)
from bot.rules.deal import Deal
from bot.rules.options import MAX_SEATS, check_number
from bot.rules.record import read_deal, write_deal
from bot.rules.state import Choices, Outcome
from bot.store.columns import UNREADABLE, Columns, from_json, read_number, read_posting, read_time, to_json
from bot.store.schema import Status

log = logging.getLogger(__name__)

FORMAT = 2
"""Format 1 differs only in what it cannot hold: a deal of record format 2, Tactics, and the newer causes."""

T = TypeVar("T")


class Damaged(Exception):
    """A stored match or cup that cannot be rebuilt."""


class Loaded(NamedTuple):
    match: Match
    shown: Shown
    step: int
    choices: tuple[Choices, ...]
    """A match in play is read at its deal, and has to be replayed to that step with these."""


def new_row(match: Match, at: float) -> Columns:
    unused_yet = {"touched_at": at, "challenge": False, "step": 0, "attention": "{}"}
    return (
        {"id": match.id, "heat": match.heat and to_json(match.heat), **asdict(match.place)}
        | unused_yet
        | changed_row(match)
    )


def changed_row(match: Match) -> Columns:
    """Every column that a change can touch. Those of earlier stages keep their values."""
    columns = {
        "format": FORMAT,
        "version": match.version,
        "shown": False,
        "language": match.place.language,
        "private": match.place.private,
    }
    return columns | {"setup": to_json(match.setup), "rematch_of": match.rematch_of} | stage_columns(match)


def stage_columns(match: Match) -> Columns:
    if isinstance(match, Lobby):
        return {"status": Status.LOBBY, "touched_at": match.touched_at, "challenge": match.challenge}
    if isinstance(match, Cancelled):
        return {"status": Status.CANCELLED, "cause": match.cause, "ended_at": match.ended_at}
    dealt = {"deal": json.dumps(write_deal(match.deal)), "seal": match.deal.seal, "dealt_at": match.dealt_at}
    if isinstance(match, Playing):
        cause = Cause.MODERATOR if match.stopped else None
        return dealt | {"status": Status.PLAYING, "cause": cause} | step_columns(match)
    ended = {"outcome": to_json(match.outcome), "cause": match.cause, "ended_at": match.ended_at}
    return dealt | {"status": Status.FINISHED, "step": match.steps, "choices": to_json(match.choices)} | ended


def step_columns(match: Playing) -> Columns:
    return {"step": match.story.steps, "choices": to_json(match.story.choices), "attention": to_json(match.attention)}


def member_columns(match: Match, member: Member | None) -> Columns:
    return {
        "match_id": match.id,
        "guild_id": match.place.guild_id,
        "member_id": member and member.id,
        "name": member and member.name,
        "username": member and member.username,
    }


def seat_rows(match: Match) -> list[Columns]:
    day = day_of(match.dealt_at) if isinstance(match, Playing) and match.on_boards else None
    return [
        member_columns(match, seat.member) | {"number": n, "kind": seat.kind, "capped": seat.capped, "day": day}
        for n, seat in enumerate(match.seats)
    ]


def pick_row(match: Match, pick: Pick) -> Columns:
    made = {"seat": pick.seat, "stake": pick.stake, "at": pick.at, "capped": pick.capped}
    return member_columns(match, pick.member) | made | {"day": "" if for_fun(match) else day_of(pick.at)}


def read_match(row: Row[Any], seats: Sequence[Row[Any]], picks: Sequence[Row[Any]]) -> Loaded:
    """Damage to the deal, the choices or the seats is fatal. Any other unreadable column gets a default."""
    try:
        check_number("format", row.format, 1, FORMAT)
        deal = read_deal(json.loads(row.deal)) if row.deal else None
        check_number("seats", len(seats), deal.seats if deal else 0, deal.seats if deal else MAX_SEATS)
        if (deal and deal.seal) != row.seal:
            raise ValueError("its deal does not match its seal")
        base = BaseMatch(
            row.id,
            Place(
                read_number(row.guild_id),
                read_number(row.channel_id),
                row.language,
                row.pictures,
                row.text_only,
                row.personal,
                row.tokens_only,
                row.private,
            ),
            repaired(row, "setup", partial(from_json, kind=Setup), setup_for(deal)),
            tuple(Seat(Kind(seat.kind), read_member(seat), seat.capped) for seat in seats),
            row.rematch_of,
            read_number(row.version),
            from_json(row.heat, Heat) if row.heat else None,
        )
        choices = from_json(row.choices, tuple[Choices, ...]) if deal and deal.rules.tactics else ()
        match = read_stage(row, base, deal, tuple(read_pick(pick, len(seats)) for pick in picks), choices)
    except UNREADABLE as error:
        raise Damaged(str(error)) from error
    posting = repaired(row, "message_id", lambda _: read_posting(row), None)
    shown = Shown(posting, match.version if row.shown else None)
    return Loaded(match, shown, repaired(row, "step", read_number, 0), choices)


def read_stage(
    row: Row[Any], base: BaseMatch, deal: Deal | None, picks: tuple[Pick, ...], choices: tuple[Choices, ...]
) -> Match:
    def time(column: str) -> float:
        return repaired(row, column, read_time, 0.0)

    cause = repaired(row, "cause", Cause, None) if row.cause else None
    if row.status == Status.LOBBY and not deal:
        return Lobby(*base.common, touched_at=time("touched_at"), challenge=row.challenge)
    if row.status == Status.CANCELLED and not deal:
        return Cancelled(*base.common, cause=cause or Cause.ASKED, ended_at=time("ended_at"))
    if row.status == Status.PLAYING and deal:
        return Playing(
            *base.common,
            deal=deal,
            dealt_at=time("dealt_at"),
            story=story.begin(deal),
            attention=repaired(row, "attention", partial(from_json, kind=Attention), Attention()),
            picks=picks,
            stopped=cause is not None,
        )
    if row.status == Status.FINISHED and deal:
        return Finished(
            *base.common,
            deal=deal,
            dealt_at=time("dealt_at"),
            outcome=from_json(row.outcome, Outcome),
            steps=read_number(row.step),
            picks=picks,
            cause=cause,
            ended_at=time("ended_at"),
            choices=choices,
        )
    raise ValueError("its deal does not match its status")


def repaired(row: Row[Any], column: str, read: Callable[[Any], T], default: T) -> T:
    try:
        return read(getattr(row, column))
    except UNREADABLE as error:
        log.warning("match %d: rebuilt its unreadable %s (%s)", row.id, column, error)
        return default


def setup_for(deal: Deal | None) -> Setup:
    if not deal:
        return Setup()
    options = asdict(deal.rules) | {"cards": deal.cards}
    return Setup("tactics" if options.pop("tactics") else "quick", options=options)


def read_member(row: Row[Any]) -> Member | None:
    return Member(row.member_id, row.name or "", row.username or "") if row.member_id else None


def read_pick(row: Row[Any], seats: int) -> Pick:
    check_number("a pick's seat", row.seat, 0, seats - 1)
    return Pick(Member(row.member_id, row.name, row.username), row.seat, row.stake, row.at, row.capped)
