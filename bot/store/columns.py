"""Values in columns, and the one rule for damage: a row that cannot be read is set aside, and harms no other.

SQLite stores anything in any column. Read one thing's rows inside `reading`, and filter a query over many rows with
`readable`. No value is guessed.
"""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from typing import Annotated, Any, TypeVar

import msgspec
from sqlalchemy import ColumnElement, Double, Integer, Row, Table, Text, and_, literal_column, or_

from bot.core import LATEST_TIME, Member, Posting
from bot.store.schema import metadata

log = logging.getLogger(__name__)

Number = Annotated[int, msgspec.Meta(ge=0)]
Time = Annotated[float, msgspec.Meta(ge=0, le=LATEST_TIME)]
TEXT_COLUMNS = {each.name for table in metadata.tables.values() for each in table.c if isinstance(each.type, Text)}

Columns = dict[str, Any]
T = TypeVar("T")


class Damaged(Exception):
    """Something stored that cannot be read."""


@cache
def readable(table: Table) -> ColumnElement[bool]:
    """In SQL, whether a row holds numbers where numbers belong. SQLite sorts text and bytes after every number."""
    numbers = (each for each in table.c if isinstance(each.type, Integer | Double))
    limit = literal_column("1e19", Double)
    return and_(*(or_(each < limit, each.is_(None)) if each.nullable else each < limit for each in numbers))


@contextmanager
def reading(*rows: Row[Any]) -> Iterator[None]:
    """Raises `Damaged` if a value in these rows has the wrong type, or if the block cannot make sense of them."""
    for row in rows:
        for name, value in zip(row._fields, row, strict=True):
            if isinstance(value, bytes) or (isinstance(value, str) and name not in TEXT_COLUMNS):
                raise Damaged(f"its {name} has the wrong type")
    try:
        yield
    except (ValueError, TypeError, AttributeError) as error:
        raise Damaged(str(error)) from error


def read_or_none(row: Row[Any] | None, read: Callable[[Row[Any]], T], what: str) -> T | None:
    """A damaged row counts as missing. The log calls it `what`, followed by its first column."""
    try:
        with reading(*filter(None, [row])):
            return read(row) if row else None
    except Damaged as damage:
        log.error("%s %s is set aside: %s", what, row and row[0], damage)
        return None


def to_json(value: object) -> str:
    return msgspec.json.encode(value).decode()


def from_json(text: str, kind: type[T]) -> T:
    return msgspec.json.decode(text, type=kind)


def read_number(value: object) -> int:
    number: int = msgspec.convert(value, Number)
    return number


def read_time(value: object) -> float:
    time: float = msgspec.convert(value, Time)
    return time


def member_columns(member: Member | None) -> Columns:
    return {"member_id": member and member.id, "name": member and member.name, "username": member and member.username}


def posting_columns(posting: Posting | None) -> Columns:
    return {"message_id": posting and posting.message_id, "posted_at": posting and posting.at}


def read_posting(row: Row[Any]) -> Posting | None:
    return Posting(read_number(row.message_id), read_time(row.posted_at or 0)) if row.message_id else None
