"""The settings, and what each may be."""

import logging
import os
import re
import sys
from collections.abc import Mapping
from configparser import ConfigParser
from dataclasses import dataclass, field
from typing import Any, NamedTuple
from urllib.parse import urlsplit

from bot.problem import Problem
from bot.sources import check_expanded, check_plain_text, read_secret, read_values, unquoted

LOG_LEVELS = ("DEBUG", "INFO", "WARNING", "ERROR", "CRITICAL")
MAX_SHARDS = 65_535
MAX_URL_LENGTH = 512
NAMES = (
    "DISCORD_TOKEN",
    "DATABASE_URL",
    "DISCORD_TOKEN_FILE",
    "DATABASE_URL_FILE",
    "KARAS_ALLOW_DATA_LOSS",
    "KARAS_REVEAL_SECONDS",
    "KARAS_PRIVACY_URL",
    "KARAS_SUPPORT_URL",
    "KARAS_HTTP",
    "SHARD_COUNT",
    "SHARD_IDS",
    "HTTPS_PROXY",
    "NO_PROXY",
    "DISCORD_API_URL",
    "DISCORD_GATEWAY_URL",
    "LOG_LEVEL",
)
# Other programs read the first two, and any white space may separate shards.
FREE_FORM = ("HTTPS_PROXY", "NO_PROXY", "SHARD_IDS")


def shard_of(guild_id: Any, shard_count: Any) -> Any:
    """Discord's formula. Either argument may be a number or a column of the database."""
    return guild_id // 2**22 % shard_count


@dataclass(frozen=True, slots=True)
class Shards:
    """The shards that this process runs. With no count Discord recommends one, and with no ids it runs them all."""

    count: int | None = None
    ids: tuple[int, ...] | None = None

    def own(self, guild_id: int) -> bool:
        return not (self.count and self.ids) or shard_of(guild_id, self.count) in self.ids

    @property
    def fraction(self) -> float:
        return len(self.ids) / self.count if self.count and self.ids else 1

    @property
    def first(self) -> bool:
        """Whether this process has shard 0, and so does the once-only work, such as registering commands."""
        return not self.ids or 0 in self.ids


class HttpAddress(NamedTuple):
    host: str
    port: int

    def __str__(self) -> str:
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"


class Proxies(NamedTuple):
    """The variables' raw text. Other programs read them too, so any plain text is accepted."""

    https_proxy: str = ""
    no_proxy: str = ""


@dataclass(frozen=True, slots=True)
class Settings:
    token: str = field(default="", repr=False)
    database_url: str = field(default="sqlite:///karas.db", repr=False)
    allow_data_loss: bool = False
    reveal_seconds: float = 2.5
    privacy_url: str | None = None
    support_url: str | None = None
    http: HttpAddress | None = None
    shards: Shards = Shards()
    proxies: Proxies = field(default=Proxies(), repr=False)
    api_url: str | None = None
    gateway_url: str | None = None
    log_level: int = logging.INFO


def load_settings() -> Settings:
    values = read_values()
    for name in NAMES:
        value = values.get(name, "")
        check_plain_text(name, "".join(value.split()) if name in FREE_FORM else value)
        if name not in FREE_FORM:
            check_expanded(name, value)
    defaults = Settings()
    return Settings(
        token=clean_token(read_secret(values, "DISCORD_TOKEN")),
        database_url=database_url(read_secret(values, "DATABASE_URL") or defaults.database_url),
        allow_data_loss=switch(values, "KARAS_ALLOW_DATA_LOSS"),
        reveal_seconds=reveal_seconds(values.get("KARAS_REVEAL_SECONDS", str(defaults.reveal_seconds))),
        privacy_url=url(values, "KARAS_PRIVACY_URL", "https", "http"),
        support_url=url(values, "KARAS_SUPPORT_URL", "https", "http"),
        http=address(values.get("KARAS_HTTP")),
        shards=shards(values.get("SHARD_COUNT"), values.get("SHARD_IDS")),
        proxies=Proxies(*(values.get(name) or values.get(name.upper(), "") for name in Proxies._fields)),
        api_url=url(values, "DISCORD_API_URL", "https", "http"),
        gateway_url=url(values, "DISCORD_GATEWAY_URL", "wss", "ws"),
        log_level=log_level(values.get("LOG_LEVEL", "INFO")),
    )


def clean_token(text: str) -> str:
    token = unquoted(re.sub(r"^bot\s+", "", unquoted(text), flags=re.IGNORECASE))
    if not re.fullmatch(r"[!-~]*", token):
        raise Problem("DISCORD_TOKEN holds a space or a character that no token has; copy it again")
    return token


def database_url(text: str) -> str:
    if text.lower().startswith("sqlite"):
        try:
            os.fsencode(text)
        except UnicodeEncodeError:
            encoding = sys.getfilesystemencoding().upper()
            raise Problem(
                f"DATABASE_URL has a letter that this locale's {encoding} file names lack; set PYTHONUTF8=1"
            ) from None
    return text


def switch(values: Mapping[str, str], name: str) -> bool:
    text = values.get(name, "false")
    if text.lower() not in ConfigParser.BOOLEAN_STATES:
        raise Problem(f"{name} must be true or false, not {text!r}")
    return ConfigParser.BOOLEAN_STATES[text.lower()]


def reveal_seconds(text: str) -> float:
    # A decimal comma cannot be a thousands separator in this range.
    if re.fullmatch(r"[0-9]{1,2}([.,][0-9]*)?", text) and 1 <= (seconds := float(text.replace(",", "."))) <= 10:
        return seconds
    raise Problem(f"KARAS_REVEAL_SECONDS must be a number from 1 to 10, not {text!r}")


def url(values: Mapping[str, str], name: str, *schemes: str) -> str | None:
    text = values.get(name)
    if text is None:
        return None
    try:
        parts = urlsplit(text)
        valid = parts.scheme in schemes and bool(parts.hostname) and parts.port != 0
    except ValueError:
        valid = False
    if not valid or re.search(r"\s", text) or len(text) > MAX_URL_LENGTH:
        starts = " or ".join(f"{scheme}://" for scheme in schemes)
        raise Problem(f"{name} must be a URL that starts with {starts}, of at most {MAX_URL_LENGTH} characters")
    return text


def address(text: str | None) -> HttpAddress | None:
    if text is None:
        return None
    parts = re.fullmatch(r"(?:([\w-]{1,63}(?:\.[\w-]{1,63})*)|\[([0-9a-fA-F:.]+)\]):([0-9]{1,5})", text, re.ASCII)
    if not parts or not 0 < int(parts[3]) < 2**16:
        raise Problem(f"KARAS_HTTP must be HOST:PORT, such as 127.0.0.1:8080 or 0.0.0.0:8080, not {text!r}")
    return HttpAddress(parts[1] or parts[2], int(parts[3]))


def shards(count_text: str | None, ids_text: str | None) -> Shards:
    if count_text is None:
        if ids_text is not None:
            raise Problem("SHARD_IDS needs SHARD_COUNT, the number of shards over all processes")
        return Shards()
    if not re.fullmatch(r"[0-9]{1,5}", count_text) or not 1 <= (count := int(count_text)) <= MAX_SHARDS:
        raise Problem(f"SHARD_COUNT must be a whole number from 1 to {MAX_SHARDS}, not {count_text!r}")
    if ids_text is None:
        return Shards(count)
    ids: set[int] = set()
    for part in re.split(r"[,;\s]+", ids_text.strip("[], ")):
        span = re.fullmatch(r"([0-9]{1,5})(?:-([0-9]{1,5}))?", part)
        if not span or not int(span[1]) <= int(span[2] or span[1]) < count:
            raise Problem(f"SHARD_IDS must list shards from 0 to {count - 1}, as 0,1 or 0-3, not {ids_text!r}")
        ids.update(range(int(span[1]), int(span[2] or span[1]) + 1))
    return Shards(count, tuple(sorted(ids)))


def log_level(text: str) -> int:
    name = "WARNING" if text.upper() == "WARN" else text.upper()
    if name not in LOG_LEVELS:
        raise Problem(f"LOG_LEVEL must be one of {', '.join(LOG_LEVELS)}, not {text!r}")
    return logging.getLevelNamesMapping()[name]
