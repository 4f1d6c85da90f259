"""Logging a bug so that a member's report can be matched to it."""

import logging
import secrets

from prometheus_client import Counter

log = logging.getLogger(__name__)

ERRORS = Counter("karas_errors", "Unexpected errors, each of which is in the log under a reference")


def report_bug(where: str, error: BaseException) -> str:
    """Log an unexpected error. Returns the reference that finds the log entry."""
    reference = secrets.token_hex(4)
    ERRORS.inc()
    log.error("%s failed, reference %s", where, reference, exc_info=error)
    return reference
