"""`DATABASE_URL` as hosts spell it, turned into SQLAlchemy's form."""

import re
from importlib.util import find_spec
from pathlib import Path

import certifi
from sqlalchemy import URL, make_url
from sqlalchemy.exc import ArgumentError

from bot.problem import Problem

FORMS = "write sqlite:///FILE or postgresql://USER:PASSWORD@HOST/NAME"
# Options of libpq that hosts put in their URLs and asyncpg does not have.
LIBPQ_ONLY = ("channel_binding", "connect_timeout", "gssencmode")


def database_url(text: str) -> URL:
    # Otherwise the end of the password would be taken for the host, and shown.
    if re.match(r"[\w+]+://[^:/]*:[^@]*@.*@", text):
        raise Problem("DATABASE_URL has more than one @: write each one in the password as %40")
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
    if url.port is not None and not 0 < url.port < 2**16:
        raise Problem("DATABASE_URL has a port that is not from 1 to 65535")
    return for_asyncpg(url)


def for_asyncpg(url: URL) -> URL:
    options = {name: values[-1] for name, values in url.normalized_query.items() if name not in LIBPQ_ONLY}
    if ssl := options.pop("ssl", None):
        options.setdefault("sslmode", {"true": "require", "false": "disable"}.get(ssl, ssl))
    if options.get("sslrootcert") == "system":
        options = {"sslmode": "verify-full"} | options | {"sslrootcert": certifi.where()}
    return url.set(drivername="postgresql+asyncpg", query=options)


def sqlite_file(url: URL) -> Path | None:
    return Path(url.database) if url.database and url.get_backend_name() == "sqlite" else None


def describe(url: URL) -> str:
    """The database by name, with no password."""
    return str(sqlite_file(url) or url.set(drivername="postgresql", query={}).render_as_string())
