"""Headless Chromium, for the tests that look at SimCord's preview."""

import os
import shutil
from contextlib import asynccontextmanager

import pytest
from playwright.async_api import async_playwright

BROWSERS = ("chromium", "chromium-browser", "google-chrome")
OFFLINE = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--no-first-run"]
# Chromium draws its address bar with web pages of its own, which cost as much to load as ours. This list replaces
# Playwright's, so it repeats those from there that use the network or hold back a page.
UNUSED_FEATURES = (
    "WebUIOmniboxPopup,WebUIOmniboxAimPopup,InitialWebUI,WebUIReloadButton,SpareRendererForSitePerProcess,"
    "MediaRouter,DialMediaRouteProvider,OptimizationHints,NetworkTimeServiceQuerying,AimEnabled,LensOverlay,Translate,"
    "HttpsUpgrades,HttpsFirstBalancedModeAutoEnable,PaintHolding"
)
LEAN = ["--disable-gpu", "--disable-software-rasterizer", f"--disable-features={UNUSED_FEATURES}"]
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
    return {"executable_path": chromium, "args": OFFLINE + LEAN}


@asynccontextmanager
async def async_page(viewport=None):
    """For a test that runs SimCord in its own event loop."""
    options = launch_options()
    async with async_playwright() as playwright, await playwright.chromium.launch(**options) as browser:
        page = await browser.new_page(viewport=viewport)
        page.set_default_timeout(PATIENCE_SECONDS * 1000)
        yield page
