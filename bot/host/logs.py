"""The log: what goes in it, and what never does."""

import logging
import re

OWN_LOGGERS = ("bot", "cogs")
# An interaction's token stands in the URL that aiohttp puts in its errors.
TOKEN_IN_URL = re.compile(r"(/(?:webhooks|interactions)/\d+/)[^/\s'\"?]+")
# So does the password of a proxy.
PASSWORD_IN_URL = re.compile(r"(https?://[^\s/:@]*:)[^\s/]+@")


class Redacting(logging.Formatter):
    def __init__(self, token: str) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")
        self._token = token

    def format(self, record: logging.LogRecord) -> str:
        text = TOKEN_IN_URL.sub(r"\1[token]", super().format(record))
        text = PASSWORD_IN_URL.sub(r"\1***@", text)
        return text.replace(self._token, "[token]") if self._token else text


def start_logging(level: int, token: str) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(Redacting(token))
    # Below WARNING the libraries log whole payloads and statements, with tokens and secrets in them.
    logging.basicConfig(level=max(level, logging.WARNING), handlers=[handler])
    for name in OWN_LOGGERS:
        logging.getLogger(name).setLevel(level)
