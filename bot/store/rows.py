"""A match as rows, and rows as a match."""

import json
import logging
from collections.abc import Callable, Sequence
from dataclasses import asdict
from typing import Any, TypeVar

from sqlalchemy import Row

from bot.match.ranking import day_of
from bot.match.setup import Setup
from bot.match.state import Attention, Cause, Kind, Match, Member, Pick, Place, Posting, Seat, Status
from bot.rules.deal import Deal
from bot.rules.options import MAX_SEATS, check_number
from bot.rules.record import read_deal, read_outcome, write_deal

log = logging.getLogger(__name__)

FORMAT = 1
MAX_NUMBER = 2**63 - 1
LAST_SECOND = 2**33
UNREADABLE = (ValueError, TypeError, KeyError, AttributeError, OverflowError)

Columns = dict[str, Any]
T = TypeVar("T")


class Damaged(Exception):
    """A stored match that cannot be rebuilt."""


def undecodable(error: Exception) -> bool:
    """SQLite's driver reports text that is not UTF-8 as if the whole database had failed."""
    return str(error).startswith("Could not decode to UTF-8")


def posting_columns(posting: Posting | None) -> Columns:
    return {"message_id": posting and posting.message_id, "posted_at": posting and posting.at}


def deal_columns(deal: Deal | None) -> Columns:
    return {"deal": deal and json.dumps(write_deal(deal)), "seal": deal and deal.seal}


def write_setup(setup: Setup) -> str:
    return json.dumps(asdict(setup))


def write_attention(attention: Attention) -> str:
    return json.dumps({name: sorted(seats) for name, seats in asdict(attention).items() if seats})


ENCODED: dict[str, Callable[[Any], Columns]] = {
    "place": asdict,
    "posting": posting_columns,
    "deal": deal_columns,
    "setup": lambda setup: {"setup": write_setup(setup)},
    "attention": lambda attention: {"attention": write_attention(attention)},
    "outcome": lambda outcome: {"outcome": outcome and json.dumps(asdict(outcome))},
}
PLAIN = ("id", "version", "status", "challenge", "rematch_of", "cause", "step", "shown")
TIMES = ("touched_at", "dealt_at", "ended_at")


def match_columns(match: Match, before: Match | None) -> Columns:
    """The columns that differ from those of `before`."""
    columns: Columns = {} if before else {"format": FORMAT}
    for name in (*PLAIN, *TIMES, *ENCODED):
        value = getattr(match, name)
        if not before or value != getattr(before, name):
            columns |= ENCODED[name](value) if name in ENCODED else {name: value}
    return columns


def member_columns(match: Match, member: Member | None) -> Columns:
    return {
        "match_id": match.id,
        "guild_id": match.place.guild_id,
        "member_id": member and member.id,
        "name": member and member.name,
        "username": member and member.username,
    }


def seat_rows(match: Match) -> list[Columns]:
    day = day_of(match.dealt_at) if match.dealt_at is not None and match.ranked else None
    return [
        member_columns(match, seat.member) | {"number": n, "kind": seat.kind, "capped": seat.capped, "day": day}
        for n, seat in enumerate(match.seats)
    ]


def pick_row(match: Match, pick: Pick) -> Columns:
    made = {"seat": pick.seat, "stake": pick.stake, "at": pick.at, "capped": pick.capped}
    return member_columns(match, pick.member) | made | {"day": day_of(pick.at)}


def read_match(row: Row[Any], seats: Sequence[Row[Any]], picks: Sequence[Row[Any]]) -> Match:
    """The match, less its story. What only says how far it has got, or how it is shown, is rebuilt."""
    try:
        deal = read_deal(json.loads(row.deal)) if row.deal else None
        status = Status(row.status)
        check_number("format", row.format, 1, FORMAT)
        for name in ("version", "guild_id", "channel_id"):
            check_number(name, getattr(row, name), 0, MAX_NUMBER)
        check_number("seats", len(seats), deal.seats if deal else 0, deal.seats if deal else MAX_SEATS)
        if (deal and deal.seal) != row.seal or bool(deal) != (status in (Status.PLAYING, Status.FINISHED)):
            raise ValueError("its deal does not match its seal and status")
        return Match(
            row.id,
            Place(row.guild_id, row.channel_id, row.language, row.pictures),
            repaired(row, "setup", read_setup, setup_for(deal)),
            tuple(Seat(Kind(seat.kind), read_member(seat), seat.capped) for seat in seats),
            touched_at=repaired(row, "touched_at", read_time, 0.0),
            status=status,
            challenge=row.challenge,
            rematch_of=row.rematch_of,
            cause=repaired(row, "cause", Cause, None) if row.cause else None,
            deal=deal,
            dealt_at=repaired(row, "dealt_at", read_time, 0.0) if deal else None,
            step=repaired(row, "step", read_number, 0) if status is Status.PLAYING else read_number(row.step),
            attention=repaired(row, "attention", read_attention, Attention()),
            picks=tuple(read_pick(pick, len(seats)) for pick in picks),
            outcome=read_outcome(json.loads(row.outcome)) if status is Status.FINISHED else None,
            ended_at=None if row.ended_at is None else repaired(row, "ended_at", read_time, 0.0),
            version=row.version,
            posting=repaired(row, "message_id", lambda _: read_posting(row), None),
            shown=row.shown,
        )
    except UNREADABLE as error:
        raise Damaged(str(error)) from error


def repaired(row: Row[Any], column: str, read: Callable[[Any], T], default: T) -> T:
    try:
        return read(getattr(row, column))
    except UNREADABLE as error:
        log.warning("match %d: rebuilt its unreadable %s (%s)", row.id, column, error)
        return default


def read_number(value: int) -> int:
    check_number("a number", value, 0, MAX_NUMBER)
    return value


def read_time(value: float) -> float:
    if not 0 <= value <= LAST_SECOND:
        raise ValueError(f"{value} is not a time")
    return value


def setup_for(deal: Deal | None) -> Setup:
    return Setup(options=asdict(deal.rules) | {"cards": deal.cards}) if deal else Setup()


def read_setup(text: str) -> Setup:
    return Setup(**json.loads(text))


def read_attention(text: str) -> Attention:
    return Attention(**{name: frozenset(map(int, seats)) for name, seats in json.loads(text).items()})


def read_posting(row: Row[Any]) -> Posting | None:
    return Posting(read_number(row.message_id), read_time(row.posted_at or 0)) if row.message_id else None


def read_member(row: Row[Any]) -> Member | None:
    return Member(row.member_id, row.name or "", row.username or "") if row.member_id else None


def read_pick(row: Row[Any], seats: int) -> Pick:
    check_number("a pick's seat", row.seat, 0, seats - 1)
    return Pick(Member(row.member_id, row.name, row.username), row.seat, row.stake, row.at, row.capped)
