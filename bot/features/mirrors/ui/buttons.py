"""What a mirror's buttons do. See `bot.ui.controls`."""

from enum import StrEnum


class MirrorButton(StrEnum):
    # The subject is a mirror.
    PREDICT = "mirror_predict"
    CLOSE = "mirror_close"
