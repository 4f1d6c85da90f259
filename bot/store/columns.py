"""Values in columns. SQLite stores anything in any column, so what is read is checked."""

from typing import Annotated, Any, TypeVar

import msgspec
from sqlalchemy import Row

from bot.match.shown import Posting

Number = Annotated[int, msgspec.Meta(ge=0)]
Time = Annotated[float, msgspec.Meta(ge=0, le=2**33)]
UNREADABLE = (ValueError, TypeError, AttributeError)

Columns = dict[str, Any]
T = TypeVar("T")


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


def posting_columns(posting: Posting | None) -> Columns:
    return {"message_id": posting and posting.message_id, "posted_at": posting and posting.at}


def read_posting(row: Row[Any]) -> Posting | None:
    return Posting(read_number(row.message_id), read_time(row.posted_at or 0)) if row.message_id else None
