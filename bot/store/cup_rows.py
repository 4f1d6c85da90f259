"""A cup as rows, and rows as a cup."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from sqlalchemy import Row

from bot.cup.format import FEWEST_PEOPLE, MOST_ENTRANTS
from bot.cup.shown import Edition, SavedCup
from bot.cup.state import BaseCup, Bout, CalledOff, Cup, Drawn, SignUp, Underway, Won
from bot.match.setup import Setup
from bot.match.shown import Shown
from bot.match.state import Cause, Kind, Place, Seat
from bot.rules.options import check_choice, check_number
from bot.store.columns import UNREADABLE, Columns, from_json, read_number, read_posting, read_time, to_json
from bot.store.match_rows import Damaged, read_member
from bot.store.schema import Status


def new_row(cup: SignUp) -> Columns:
    opening = {"id": cup.id, "setup": to_json(cup.setup), "opener_id": cup.host_id, "official": cup.official}
    unused_yet = {"bouts": "[]", "practice": False, "stopped": False, "edition": Edition.FIRST}
    return opening | asdict(cup.place) | unused_yet | changed_row(cup)


def changed_row(cup: Cup) -> Columns:
    """Every column that a change can touch. Those of earlier stages keep their values."""
    columns: Columns = {"version": cup.version, "shown": False}
    if isinstance(cup, SignUp):
        return columns | {"status": Status.LOBBY, "starts_at": cup.starts_at, "role_id": cup.role_id}
    if isinstance(cup, CalledOff):
        return columns | {"status": Status.CANCELLED, "cause": cup.cause, "ended_at": cup.ended_at}
    columns |= {"bouts": to_json(cup.bouts), "practice": cup.practice}
    if isinstance(cup, Underway):
        return columns | {"status": Status.PLAYING, "stopped": cup.stopped}
    return columns | {"status": Status.FINISHED, "member_id": cup.titled and cup.titled.id, "ended_at": cup.ended_at}


def entrant_rows(cup: Cup) -> list[Columns]:
    return [
        {
            "cup_id": cup.id,
            "number": number,
            "guild_id": cup.place.guild_id,
            "kind": seat.kind,
            "member_id": seat.member and seat.member.id,
            "name": seat.member and seat.member.name,
            "username": seat.member and seat.member.username,
        }
        for number, seat in enumerate(cup.entrants)
    ]


def read_cup(row: Row[Any], entrants: Sequence[Row[Any]]) -> SavedCup:
    try:
        base = BaseCup(
            row.id,
            Place(read_number(row.guild_id), read_number(row.channel_id), row.language, row.pictures, row.text_only),
            from_json(row.setup, Setup),
            row.opener_id,
            row.official,
            tuple(Seat(Kind(entrant.kind), read_member(entrant)) for entrant in entrants),
            read_number(row.version),
        )
        check_choice("preset", base.setup.preset, tuple(MOST_ENTRANTS))
        cup = read_stage(row, base)
        if isinstance(cup, Drawn):
            check_bracket(cup)
        return SavedCup(cup, Shown(read_posting(row), cup.version if row.shown else None), Edition(row.edition))
    except UNREADABLE as error:
        raise Damaged(str(error)) from error


def read_stage(row: Row[Any], base: BaseCup) -> Cup:
    if row.status == Status.LOBBY:
        return SignUp(*base.common, starts_at=read_time(row.starts_at), role_id=row.role_id)
    if row.status == Status.CANCELLED:
        return CalledOff(*base.common, cause=Cause(row.cause), ended_at=read_time(row.ended_at))
    bouts = from_json(row.bouts, tuple[Bout, ...])
    if row.status == Status.PLAYING:
        return Underway(*base.common, bouts=bouts, stopped=row.stopped)
    return Won(*base.common, bouts=bouts, ended_at=read_time(row.ended_at))


def check_bracket(cup: Drawn) -> None:
    check_number("entrants", len(cup.entrants), FEWEST_PEOPLE, MOST_ENTRANTS[cup.setup.preset])
    for number in (number for bout in cup.bouts for number in (*bout.entrants, *bout.winners)):
        check_number("an entrant", number, 0, len(cup.entrants) - 1)
    if cup.open == (cup.current > cup.final):
        raise ValueError("its results do not match its status")
