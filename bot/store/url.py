"""`DATABASE_URL` as hosts spell it, turned into SQLAlchemy's form."""

from importlib.util import find_spec
from pathlib import Path

from sqlalchemy import URL, make_url
from sqlalchemy.exc import ArgumentError

from bot.problem import Problem

FORMS = "write sqlite:///FILE or postgresql://USER:PASSWORD@HOST/NAME"


def database_url(text: str) -> URL:
    try:
        url = make_url(text)
    except (ArgumentError, ValueError):
        # The text may hold a password, so it is not repeated.
        raise Problem(f"DATABASE_URL is not a database URL: {FORMS}") from None
    scheme = url.get_backend_name().lower()
    if scheme == "sqlite":
        if url.database in (None, "", ":memory:") or url.host:
            raise Problem("DATABASE_URL names no SQLite file: write sqlite:///FILE, with three slashes")
        return URL.create("sqlite+aiosqlite", database=str(Path(url.database or "").expanduser().resolve()))
    if scheme not in ("postgres", "postgresql"):
        raise Problem(f"DATABASE_URL names {scheme}, which Karas cannot use: {FORMS}")
    if not find_spec("asyncpg"):
        raise Problem('PostgreSQL needs its driver: in the Karas folder, run pip install ".[postgres]"')
    return url.set(drivername="postgresql+asyncpg")


def sqlite_file(url: URL) -> Path | None:
    return Path(url.database) if url.database and url.get_backend_name() == "sqlite" else None


def describe(url: URL) -> str:
    """The database by name, with no password."""
    return str(sqlite_file(url) or url.set(drivername="postgresql", query={}).render_as_string())
