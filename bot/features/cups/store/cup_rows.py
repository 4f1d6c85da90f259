"""A cup as rows, and rows as a cup."""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import Row

from bot.core import Saved, Shown
from bot.features.cups.model.format import FEWEST_PEOPLE, MOST_ENTRANTS
from bot.features.cups.model.state import Bout, CalledOff, Cup, CupHeader, Drawn, Milestone, SignUp, Underway, Won
from bot.match.setup import Setup
from bot.match.state import Cause, Kind, Seat
from bot.rules.options import check_choice, check_number
from bot.store.columns import Columns, from_json, member_columns, read_number, read_posting, read_time, reading, to_json
from bot.store.match_rows import place_columns, read_member, read_place
from bot.store.schema import Status

REMOVED = "removed"
"""The `kind` of a row of `entrants` that records a manager's removal of a member, and is no place in the cup."""


def new_row(cup: Cup) -> Columns:
    opening = {
        "id": cup.id,
        "setup": to_json(cup.setup),
        "opener_id": cup.header.host_id,
        "official": cup.header.official,
    }
    unused_yet = {"bouts": "[]", "practice": False, "stopped": False, "edition": Milestone.OPENING, "shown": False}
    return opening | place_columns(cup.place) | unused_yet | {"version": cup.version} | changed_row(cup)


def changed_row(cup: Cup) -> Columns:
    """Every column that a change can touch. Those of earlier stages keep their values."""
    if isinstance(cup, SignUp):
        return {"status": Status.LOBBY, "starts_at": cup.starts_at, "role_id": cup.role_id}
    if isinstance(cup, CalledOff):
        return {"status": Status.CANCELLED, "cause": cup.cause, "ended_at": cup.ended_at}
    columns = {"bouts": to_json(cup.bouts), "practice": cup.practice}
    if isinstance(cup, Underway):
        return columns | {"status": Status.PLAYING, "stopped": cup.stopped}
    title = {"practice": not cup.gives_title, "member_id": cup.titled and cup.titled.id}
    return columns | title | {"status": Status.FINISHED, "ended_at": cup.ended_at}


def entrant_rows(cup: Cup) -> list[Columns]:
    """Those who were removed come first, numbered below 0."""
    shared = {"cup_id": cup.id, "guild_id": cup.place.guild_id} | member_columns(None)
    rows: list[Columns] = [
        shared | {"number": -number, "kind": REMOVED, "member_id": member_id}
        for number, member_id in enumerate(cup.header.removed, 1)
    ]
    for number, seat in enumerate(cup.entrants):
        rows.append(shared | {"number": number, "kind": seat.kind} | member_columns(seat.member))
    return rows


def read_cup(row: Row[Any], entrants: Sequence[Row[Any]]) -> Saved[Cup]:
    with reading(row, *entrants):
        header = CupHeader(
            row.id,
            read_place(row),
            from_json(row.setup, Setup),
            row.opener_id,
            row.official,
            tuple(Seat(Kind(entrant.kind), read_member(entrant)) for entrant in entrants if entrant.kind != REMOVED),
            frozenset(read_number(each.member_id) for each in entrants if each.kind == REMOVED and each.member_id),
            version=read_number(row.version),
        )
        check_choice("preset", header.setup.preset, tuple(MOST_ENTRANTS))
        cup = read_stage(row, header)
        if isinstance(cup, Drawn):
            check_bracket(cup)
        version = cup.version if row.shown else None
        return Saved(cup, Shown(read_posting(row), version, Milestone(row.edition), row.pinged_role_id))


def read_stage(row: Row[Any], header: CupHeader) -> Cup:
    if row.status == Status.LOBBY:
        return SignUp(header, starts_at=read_time(row.starts_at), role_id=row.role_id)
    if row.status == Status.CANCELLED:
        return CalledOff(header, cause=Cause(row.cause), ended_at=read_time(row.ended_at))
    bouts = from_json(row.bouts, tuple[Bout, ...])
    if row.status == Status.PLAYING:
        return Underway(header, bouts=bouts, stopped=row.stopped)
    if row.status == Status.FINISHED:
        return Won(header, bouts=bouts, ended_at=read_time(row.ended_at))
    raise ValueError("its status is unknown")


def check_bracket(cup: Drawn) -> None:
    check_number("entrants", len(cup.entrants), FEWEST_PEOPLE, MOST_ENTRANTS[cup.setup.preset])
    for number in (number for bout in cup.bouts for number in (*bout.entrants, *bout.winners)):
        check_number("an entrant", number, 0, len(cup.entrants) - 1)
    if cup.open == (cup.current > cup.final):
        raise ValueError("its results do not match its status")
