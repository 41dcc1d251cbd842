"""Finds Chromium, for tests and benchmarks. As a script, it says whether there is one."""

import os
import shutil
import sys
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import sync_playwright

NAMES = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome"]
# Chromium draws its own toolbar as web pages, for a second of work in every profile. This flag
# replaces Playwright's, so it also names what would call home or change how pages load.
UNWANTED = (
    "InitialWebUI,WebUIReloadButton,WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,"
    "PreloadTopChromeWebUI,AimEnabled,LensOverlay,MediaRouter,NetworkTimeServiceQuerying,"
    "OptimizationHints,PreconnectToSearch,Translate,HttpsUpgrades,HttpsFirstBalancedModeAutoEnable,"
    "PaintHolding,DestroyProfileOnBrowserClose,AvoidUnnecessaryBeforeUnloadCheckSync"
)
FLAGS = ["--disable-gpu", "--disable-quic", "--disable-sync", f"--disable-features={UNWANTED}"]
# A test ends before optimised WebAssembly repays its compiling. Benchmarks keep the default.
BRIEF = "--js-flags=--liftoff --no-wasm-tier-up --no-wasm-dynamic-tiering"


def find(playwright):
    if chosen := os.environ.get("ROLLBOOK_CHROMIUM"):
        return chosen
    on_path = (shutil.which(name) for name in NAMES)
    own = playwright.chromium.executable_path
    return next(filter(None, on_path), own if Path(own).exists() else None)


def options(playwright, *flags):
    path = find(playwright)
    if path is None:
        raise RuntimeError("No Chromium: run `python3 build.py test`, or set ROLLBOOK_CHROMIUM.")
    return {"executable_path": path, "args": [*FLAGS, *flags]}


@contextmanager
def launched(*flags):
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(**options(playwright, *flags))
        try:
            yield browser
        finally:
            browser.close()


if __name__ == "__main__":
    with sync_playwright() as started:
        found = find(started)
    sys.exit(0 if found else 1)
