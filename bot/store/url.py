"""A database's URL as hosts spell it, turned into SQLAlchemy's form."""

import re
from difflib import get_close_matches
from importlib.util import find_spec
from pathlib import Path

import certifi
from sqlalchemy import URL, make_url
from sqlalchemy.exc import ArgumentError

from bot.problem import Problem

FORMS = "write sqlite:///FILE or postgresql://USER:PASSWORD@HOST/NAME"
# asyncpg reads these itself, and sends any other to the server as one of its settings.
DRIVER_OPTIONS = (
    *("host", "port", "dbname", "database", "user", "password", "passfile", "service", "target_session_attrs"),
    *("sslmode", "sslcert", "sslkey", "sslrootcert", "sslcrl", "sslpassword", "sslnegotiation"),
    *("ssl_min_protocol_version", "ssl_max_protocol_version", "krbsrvname", "gsslib"),
)
FOREIGN_OPTIONS = (
    # libpq
    *("channel_binding", "connect_timeout", "gssencmode", "sslsni", "sslcompression", "fallback_application_name"),
    *("keepalives", "keepalives_idle", "keepalives_interval", "keepalives_count"),
    # Prisma
    *("pgbouncer", "connection_limit", "pool_timeout", "socket_timeout", "schema", "statement_cache_size"),
    # Supabase and Vercel
    *("supa", "workaround"),
    # node-postgres, SQLAlchemy, pgx, Ecto, Rails and Doctrine
    *("uselibpqcompat", "prepared_statement_cache_size", "pool_max_conns", "pool_min_conns", "pool_size"),
    *("pool", "encoding", "reconnect", "prepared_statements", "serverversion", "charset"),
)
SSL_MODES = {"true": "require", "false": "disable", "no-verify": "require"}


def database_url(text: str, source: str = "DATABASE_URL") -> URL:
    """`source` is where the text was given."""
    # Otherwise the end of the password would be taken for the host, and shown.
    if re.match(r"[\w+]+://[^:/]*:[^@]*@.*@", text):
        raise Problem(f"{source} has more than one @: write each one in the password as %40")
    try:
        url = make_url(text)
    except (ArgumentError, ValueError):
        # The text may hold a password, so it is not repeated.
        raise Problem(f"{source} is not a database URL: {FORMS}") from None
    scheme = url.get_backend_name().lower()
    if scheme == "sqlite":
        if url.database in (None, "", ":memory:") or url.host:
            raise Problem(f"{source} names no SQLite file: write sqlite:///FILE, with three slashes")
        return URL.create("sqlite+aiosqlite", database=str(Path(url.database or "").expanduser().resolve()))
    if scheme not in ("postgres", "postgresql"):
        raise Problem(f"{source} names {scheme}, which Karas cannot use: {FORMS}")
    if not find_spec("asyncpg"):
        raise Problem('PostgreSQL needs its driver: in the Karas folder, run pip install ".[postgres]"')
    url = for_asyncpg(url)
    ports = url.normalized_query.get("port", ("5432",))[-1].split(",") if url.port is None else [str(url.port)]
    if not all(re.fullmatch(r"[0-9]{1,5}", port) and 0 < int(port) < 2**16 for port in ports):
        raise Problem(f"{source} has a port that is not from 1 to 65535")
    # The server would refuse these too, but only after it was sent the password, perhaps without TLS.
    for name in server_settings(url):
        if meant := get_close_matches(name.lower(), DRIVER_OPTIONS, n=1, cutoff=0.8):
            raise Problem(f"{source} has the unknown option {name!r}; did you mean {meant[0]}?")
    return url


def for_asyncpg(url: URL) -> URL:
    options = {name: values[-1] for name, values in url.normalized_query.items() if not is_foreign(name)}
    if mode := options.get("sslmode", options.pop("ssl", None)):
        options["sslmode"] = SSL_MODES.get(mode, mode)
    # This is Prisma's way to ask that the certificate be checked.
    if options.pop("sslaccept", None) == "strict":
        options = {"sslrootcert": "system"} | options | {"sslmode": "verify-full"}
    if options.get("sslrootcert") == "system":
        options = {"sslmode": "verify-full"} | options | {"sslrootcert": certifi.where()}
    return url.set(drivername="postgresql+asyncpg", query=options)


def is_foreign(option: str) -> bool:
    return option.lower() in FOREIGN_OPTIONS


def ignored_options(text: str) -> list[str]:
    """The options of a valid URL that `database_url` leaves out because they are for other drivers."""
    return [name for name in make_url(text).query if is_foreign(name)]


def server_settings(url: URL) -> list[str]:
    return [name for name in url.query if name not in DRIVER_OPTIONS]


def dsn(url: URL) -> str:
    """The URL for asyncpg, with the password."""
    return url.set(drivername="postgresql").render_as_string(hide_password=False)


def sqlite_file(url: URL) -> Path | None:
    return Path(url.database) if url.database and url.get_backend_name() == "sqlite" else None


def describe(url: URL) -> str:
    """The database by name, with no password."""
    return str(sqlite_file(url) or url.set(drivername="postgresql", query={}).render_as_string())
