"""Build the site and take screenshots: `python -m tests.browser.look roll/ dq/ --sizes phone`.

A script that has to tap its way to a screen does this:

    with looking() as profile:
        page = profile.open("roll/")
        page.get_by_role("button", name="d20").tap()
        shoot(page, "rolled")
"""

import os
import re
import sys
from argparse import ArgumentParser
from contextlib import contextmanager
from pathlib import Path

from rollbook.site.builder import build_site
from rollbook.site.server import Server
from tests.browser.chromium import launched
from tests.browser.visit import SIZES, Profile, go, settle, wait_for_snapshot

SHOTS = Path(os.environ.get("ROLLBOOK_SHOTS", "shots"))


@contextmanager
def looking(**options):
    """A fresh profile on the site as it is now. Console errors are printed at the end."""
    with Server(build_site(), prefix="/rollbook/") as server, launched() as browser:
        profile = Profile(browser, server.address, **options)
        profile.context.set_default_timeout(20_000)
        try:
            yield profile
        finally:
            for fault in profile.faults:
                print("FAULT:", fault, file=sys.stderr)


def returning(profile, address=""):
    """A tab on a second visit, which starts from the snapshot that the first one made."""
    first = profile.open()
    wait_for_snapshot(first)
    first.close()
    return profile.open(address)


def shoot(page, name, sizes=("phone", "tablet", "desktop"), full=False):
    before = page.viewport_size
    for size in sizes:
        settle(page).set_viewport_size(SIZES[size])
        path = SHOTS / f"{name}-{size}.png"
        page.screenshot(path=path, full_page=full, animations="disabled")
        wide = page.evaluate("document.documentElement.scrollWidth > innerWidth")
        print(path.resolve(), "(scrolls sideways)" if wide else "")
    page.set_viewport_size(before)


def main():
    parser = ArgumentParser(description="Build the site and take screenshots of pages.")
    parser.add_argument("addresses", nargs="*", default=[""], help="such as dq/rules/climb/")
    parser.add_argument("--sizes", default="phone,tablet,desktop", help=",".join(SIZES))
    parser.add_argument("--dark", action="store_true", help="in the dark theme")
    parser.add_argument("--full", action="store_true", help="the whole page, not one screenful")
    asked = parser.parse_args()
    with looking(color_scheme="dark" if asked.dark else "light") as profile:
        page = None
        for address in (each.lstrip("/") for each in asked.addresses):
            page = go(page, address) if page else profile.open(address)
            name = "-".join(re.findall(r"\w+", address))[:60] or "home"
            shoot(page, name + "-dark" * asked.dark, asked.sizes.split(","), asked.full)


if __name__ == "__main__":
    main()
