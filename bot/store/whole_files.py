"""Atomic, durable writes of files that only this user can read."""

import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


@contextmanager
def draft_for(file: Path) -> Iterator[Path]:
    """An empty file to fill and `publish`. It has a folder of its own, for the files that SQLite puts beside it."""
    discard_draft(file)
    draft_folder(file).mkdir(mode=0o700)
    try:
        # Its name is unique, so that two processes cannot publish each other's work.
        draft = draft_folder(file) / secrets.token_hex(4)
        draft.touch(mode=0o600)
        yield draft
    finally:
        discard_draft(file)


def discard_draft(file: Path) -> None:
    """A process that was killed leaves its draft behind."""
    shutil.rmtree(draft_folder(file), ignore_errors=True)


def draft_folder(file: Path) -> Path:
    return file.with_name(f"{file.name}-partial")


def publish(draft: Path, file: Path) -> None:
    with draft.open("r+b") as content:
        os.fsync(content.fileno())
    draft.replace(file)
    sync_folder(file.parent)


def write_whole(file: Path, text: str) -> None:
    with draft_for(file) as draft:
        draft.write_text(text, encoding="utf-8")
        publish(draft, file)


def make_folder(folder: Path) -> None:
    if not folder.is_dir():
        folder.mkdir(mode=0o700, exist_ok=True)
        sync_folder(folder.parent)


def sync_folder(folder: Path) -> None:
    """A new name survives a power cut only after this. Windows cannot open a folder."""
    if os.name == "posix":
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
