"""Setting up the log, with tokens and passwords redacted."""

import logging
import re

OWN_LOGGERS = ("bot", "cogs")
# An interaction's token is part of the URL that aiohttp puts in its errors.
TOKEN_IN_URL = re.compile(r"(/(?:webhooks|interactions)/\d+/)[^/\s'\"?]+")
# So is the password of a proxy.
PASSWORD_IN_URL = re.compile(r"(https?://[^\s/:@]*:)[^\s/]+@")


class Redacting(logging.Formatter):
    def __init__(self, token: str) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")
        self._token = token

    def format(self, record: logging.LogRecord) -> str:
        text = TOKEN_IN_URL.sub(r"\1[token]", super().format(record))
        text = PASSWORD_IN_URL.sub(r"\1***@", text)
        return text.replace(self._token, "[token]") if self._token else text


def brief(error: BaseException) -> str:
    return str(error).partition("\n")[0] or type(error).__name__


def in_one_line(record: logging.LogRecord) -> bool:
    """A log filter that replaces a traceback with the error's first line."""
    if record.exc_info and (error := record.exc_info[1]):
        record.msg, record.args, record.exc_info = f"{record.getMessage()}: {brief(error)}", None, None
    return True


def start_logging(level: int, token: str) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(Redacting(token))
    # Below WARNING the libraries log whole payloads and statements, with tokens and secrets in them.
    logging.basicConfig(level=max(level, logging.WARNING), handlers=[handler])
    # This logger reports every reconnect attempt, for as long as the gateway is down.
    logging.getLogger("discord.shard").addFilter(in_one_line)
    for name in OWN_LOGGERS:
        logging.getLogger(name).setLevel(level)
