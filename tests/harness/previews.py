"""A cheaper SimCord preview."""

from unittest.mock import patch

from simcord.preview import _media


async def decode(_worker, _key, blob, media_time):
    return _media._process_media(blob, media_time)


def in_one_process():
    """SimCord starts an interpreter for every picture, which a busy machine cannot do as often as a table moves."""
    return patch.object(_media.MediaWorker, "_decode", decode)
