"""A match as rows, and rows as a match."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import fields
from typing import Any, NamedTuple

from sqlalchemy import Row

from bot.boards.ranking import day_of
from bot.boards.rating import expected_pairs
from bot.core import Member, Place, PlaceKind, Saved, Shown
from bot.match import story
from bot.match.choices import all_by
from bot.match.owner import Owner
from bot.match.predictions import for_fun
from bot.match.setup import Setup
from bot.match.state import (
    Attention,
    Cancelled,
    Cause,
    Chooser,
    Choosers,
    Finished,
    Kind,
    Lobby,
    Match,
    MatchHeader,
    Pair,
    Pick,
    Playing,
    Seat,
)
from bot.match.waits import LIVE, SlowWait
from bot.rules.deal import Deal
from bot.rules.options import MAX_SEATS, check_number
from bot.rules.record import read_deal, write_deal
from bot.rules.state import Choices, Outcome
from bot.store.columns import Columns, from_json, member_columns, read_number, read_posting, read_time, reading, to_json
from bot.store.schema import DECLINED, Status

FORMAT = 2
"""Format 1 differs only in what it cannot hold: a deal of record format 2, Tactics, and the newer causes."""

Owners = Mapping[str, type[Owner]]
"""By `Owner.kind`."""


class Loaded(NamedTuple):
    saved: Saved[Match]
    step: int
    choices: tuple[Choices, ...]
    """A match in play is read at its deal, and has to be replayed to that step with these."""


def new_row(match: Match, at: float) -> Columns:
    place = match.place
    opening: Columns = {"id": match.id, "personal": place.personal, "tokens_only": place.tokens_only}
    opening["owner_kind"] = match.owner.kind
    unused_yet = {"touched_at": at, "challenge": False, "step": 0, "attention": "{}", "shown": not match.has_message}
    return opening | place_columns(place) | unused_yet | {"version": match.version} | changed_row(match)


def place_columns(place: Place) -> Columns:
    return {name: getattr(place, name) for name in ("guild_id", "channel_id", "language", "pictures", "text_only")}


def changed_row(match: Match, before: Match | None = None) -> Columns:
    """Every column that a change from `before` can touch. Earlier stages' columns keep their values."""
    header = match.header
    slow_wait = None if match.wait.live else to_json(match.wait)
    always = {"format": FORMAT, "private": header.private, "paused_at": header.paused_at, "slow_wait": slow_wait}
    always["pinged_in"] = to_json(pings_by_seat(match))
    if isinstance(before, Playing) and isinstance(match, Playing) and before.setup == match.setup:
        # This is nearly every press. The deal has fixed the rest.
        return always | play_columns(match)
    chosen = {"language": header.place.language, "setup": to_json(header.setup), "rematch_of": header.rematch_of}
    chosen["owner"] = to_json(match.owner) if fields(match.owner) else None
    return always | chosen | stage_columns(match)


def pings_by_seat(match: Match) -> dict[int, int]:
    pinged_in, seats = match.header.pinged_in, enumerate(match.seats)
    return {n: pinged_in[seat.member.id] for n, seat in seats if seat.member and seat.member.id in pinged_in}


def stage_columns(match: Match) -> Columns:
    if isinstance(match, Lobby):
        return {"status": Status.LOBBY, "touched_at": match.touched_at, "challenge": match.challenge}
    if isinstance(match, Cancelled):
        # A slow match can be closed after its deal.
        no_deal = {"deal": None, "seal": None}
        return no_deal | {"status": Status.CANCELLED, "cause": match.cause, "ended_at": match.ended_at}
    dealt = {"deal": json.dumps(write_deal(match.deal)), "seal": match.deal.seal, "dealt_at": match.dealt_at}
    if isinstance(match, Playing):
        return dealt | {"status": Status.PLAYING} | play_columns(match)
    ended = {"outcome": to_json(match.outcome), "cause": match.cause, "ended_at": match.ended_at}
    played = {"step": match.steps, "cut_short_at": match.cut_short_at} | choice_columns(match.choices, match.chosen_by)
    return dealt | {"status": Status.FINISHED} | played | ended


def play_columns(match: Playing) -> Columns:
    return step_columns(match) | {"cause": Cause.MODERATOR if match.stopped else None}


def step_columns(match: Playing) -> Columns:
    stepped = {"step": match.story.steps, "attention": to_json(match.attention)}
    return stepped | choice_columns(match.story.choices, match.chosen_by)


def choice_columns(choices: tuple[Choices, ...], chosen_by: tuple[Choosers, ...]) -> Columns:
    return {"choices": to_json(choices), "chosen_by": to_json(chosen_by)}


def member_in(match: Match, member: Member | None) -> Columns:
    return {"match_id": match.id, "guild_id": match.place.guild_id} | member_columns(member)


def seat_rows(match: Match) -> list[Columns]:
    day = day_of(match.dealt_at) if isinstance(match, Playing) and match.on_boards and match.owner.capped else None
    pairs = expected_pairs(match) if day else set()
    seats = [(seat.kind.value, seat) for seat in match.seats]
    seats += [(DECLINED, Seat(Kind.KEPT, member)) for member in match.header.declined]
    return [
        member_in(match, seat.member)
        | {"number": n, "kind": kind, "capped": seat.capped, "excluded": seat.excluded}
        | {"day": None if seat.excluded else day, "rated_against": rivals_of(n, pairs)}
        for n, (kind, seat) in enumerate(seats)
    ]


def rivals_of(seat: int, pairs: set[Pair]) -> int:
    """The seats that are paired with this one, as a bit each."""
    return sum(1 << other for pair in pairs if seat in pair for other in pair if other != seat)


def pick_row(match: Match, pick: Pick) -> Columns:
    made = {"seat": pick.seat, "stake": pick.stake, "at": pick.at, "capped": pick.capped, "excluded": pick.excluded}
    day = "" if for_fun(match) or pick.excluded else day_of(pick.at)
    return member_in(match, pick.member) | made | {"day": day}


def read_match(row: Row[Any], seats: Sequence[Row[Any]], picks: Sequence[Row[Any]], owners: Owners) -> Loaded:
    """Raises `Damaged`."""
    with reading(row, *seats, *picks):
        declined = [member for seat in seats if seat.kind == DECLINED and (member := read_member(seat))]
        seats = [seat for seat in seats if seat.kind != DECLINED]
        check_number("format", row.format, 1, FORMAT)
        deal = read_deal(json.loads(row.deal)) if row.deal else None
        check_number("seats", len(seats), deal.seats if deal else 0, deal.seats if deal else MAX_SEATS)
        if (deal and deal.seal) != row.seal:
            raise ValueError("its deal does not match its seal")
        if row.owner_kind not in owners:
            raise ValueError("its kind of owner is unknown")
        kind = PlaceKind.PERSONAL if row.personal else PlaceKind.WITHOUT_BOT if row.tokens_only else PlaceKind.WITH_BOT
        header = MatchHeader(
            row.id,
            read_place(row, kind),
            from_json(row.setup, Setup),
            tuple(Seat(Kind(seat.kind), read_member(seat), seat.capped, seat.excluded) for seat in seats),
            owner=from_json(row.owner or "{}", owners[row.owner_kind]),
            wait=LIVE if row.slow_wait is None else from_json(row.slow_wait, SlowWait),
            rematch_of=row.rematch_of,
            declined=tuple(declined),
            capped_pairs=from_json(row.capped_pairs, frozenset[Pair]),
            private=row.private,
            paused_at=None if row.paused_at is None else read_time(row.paused_at),
            version=read_number(row.version),
            pinged_in=read_pings(row, seats),
        )
        choices = from_json(row.choices, tuple[Choices, ...]) if deal and deal.rules.tactics else ()
        match = read_stage(row, header, deal, tuple(read_pick(pick, len(seats)) for pick in picks), choices)
        shown = Shown(read_posting(row), match.version if row.shown else None)
        return Loaded(Saved(match, shown), read_number(row.step), choices)


def read_pings(row: Row[Any], seats: Sequence[Row[Any]]) -> dict[int, int]:
    by_seat = from_json(row.pinged_in, dict[int, int])
    return {seat.member_id: by_seat[seat.number] for seat in seats if seat.member_id and seat.number in by_seat}


def read_place(row: Row[Any], kind: PlaceKind = PlaceKind.WITH_BOT) -> Place:
    ids = read_number(row.guild_id), read_number(row.channel_id)
    return Place(*ids, row.language, row.pictures, row.text_only, kind)


def read_choosers(row: Row[Any], choices: tuple[Choices, ...]) -> tuple[Choosers, ...]:
    """Release 1.1.0 did not store who chose."""
    stored = from_json(row.chosen_by, tuple[Choosers, ...])
    return stored if len(stored) == len(choices) else tuple(all_by(Chooser.UNKNOWN, made) for made in choices)


def read_stage(
    row: Row[Any], header: MatchHeader, deal: Deal | None, picks: tuple[Pick, ...], choices: tuple[Choices, ...]
) -> Match:
    cause = Cause(row.cause) if row.cause else None
    if row.status == Status.LOBBY and not deal:
        return Lobby(header, touched_at=read_time(row.touched_at), challenge=row.challenge)
    if row.status == Status.CANCELLED and not deal:
        return Cancelled(header, cause=Cause(row.cause), ended_at=read_time(row.ended_at))
    if row.status == Status.PLAYING and deal:
        return Playing(
            header,
            deal=deal,
            dealt_at=read_time(row.dealt_at),
            story=story.begin(deal),
            chosen_by=read_choosers(row, choices),
            attention=from_json(row.attention, Attention),
            picks=picks,
            stopped=cause is not None,
        )
    if row.status == Status.FINISHED and deal:
        return Finished(
            header,
            deal=deal,
            dealt_at=read_time(row.dealt_at),
            outcome=from_json(row.outcome, Outcome),
            steps=read_number(row.step),
            picks=picks,
            cause=cause,
            ended_at=read_time(row.ended_at),
            choices=choices,
            chosen_by=read_choosers(row, choices),
            cut_short_at=row.cut_short_at and read_number(row.cut_short_at),
        )
    raise ValueError("its deal does not match its status")


def read_member(row: Row[Any]) -> Member | None:
    return Member(row.member_id, row.name or "", row.username or "") if row.member_id else None


def read_pick(row: Row[Any], seats: int) -> Pick:
    check_number("a pick's seat", row.seat, 0, seats - 1)
    return Pick(Member(row.member_id, row.name, row.username), row.seat, row.stake, row.at, row.capped, row.excluded)
