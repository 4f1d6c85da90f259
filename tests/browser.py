"""Headless Chromium, for the tests that look at SimCord's preview."""

import os
import shutil

import pytest

BROWSERS = ("chromium", "chromium-browser", "google-chrome")
OFFLINE = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--no-first-run"]
PATIENCE_SECONDS = 60

# To evaluate in the page.
REVISION = "window.simcordPreview.publishedRevision"
IDLE = "() => window.simcordPreview?.ready && !window.simcordPreview.pendingAction"
PICTURE_LOADED = "() => [...document.querySelectorAll('img.embed-image')].some(img => img.naturalWidth)"


def launch_options():
    """Without a browser the test is skipped, except in CI."""
    chromium = next(filter(None, map(shutil.which, BROWSERS)), None)
    if not chromium:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"none of {', '.join(BROWSERS)} is on PATH")
    return {"executable_path": chromium, "args": OFFLINE}
