"""A long night in one tab: 5,000 rolls and 500 changes of page, with memory read after each tenth.

`python -m bench.night 5` plays a fifth of that.
"""

import sys
from itertools import cycle
from statistics import median

from bench.taps import TIME_ROLLS, open_tray
from rollbook.games import game_ids
from tests.browser.look import looking, returning
from tests.browser.visit import go, settle

ROLLS, PAGES, WATCHES = 5000, 500, 10

# A leaked proxy of a Python object shows in the first count, and of a JavaScript one in the last.
PYTHON = """async () => {
    const pyodide = await (await import(`${rollbook.scripts}main.js`)).loadPyodide();
    const objects = pyodide.runPython("import gc, sys; gc.collect(); len(gc.get_objects())");
    return [objects, pyodide._module.HEAP8.length, pyodide._module._hiwire_num_refs()];
}"""

COLUMNS = ["rolls", "pages", "roll ms", "Py objects", "Py heap MB", "JS held", "JS heap MB"]
COLUMNS += ["nodes", "listeners"]


def memory(page, session):
    objects, heap, held = page.evaluate(PYTHON)
    for _ in range(2):
        session.send("HeapProfiler.collectGarbage")
    metrics = {m["name"]: m["value"] for m in session.send("Performance.getMetrics")["metrics"]}
    used = metrics["JSHeapUsedSize"]
    counts = [int(metrics[name]) for name in ("Nodes", "JSEventListeners")]
    return [objects, round(heap / 1e6, 1), held, round(used / 1e6, 1), *counts]


def row(cells):
    print("".join(f"{cell:>12}" for cell in cells), flush=True)


def main(part=1):
    rolls, pages = ROLLS // WATCHES // part, PAGES // WATCHES // part
    with looking(snapshot=True) as profile:
        page = returning(profile)
        session = profile.context.new_cdp_session(page)
        session.send("Performance.enable")
        sheets = [open_tray(page, game).url for game in game_ids()]
        tour = cycle([*sheets, "", "roll/", "log/", "search/", "dq/", "dq/rules/climb/"])
        row(COLUMNS)
        for watch in range(1, WATCHES + 1):
            for _ in range(pages - 1):
                go(page, next(tour))
            go(page, sheets[0]).locator('[data-do="screen.roll"]:visible').first.tap()
            times = settle(page).evaluate(TIME_ROLLS, rolls)
            row([watch * rolls, watch * pages, round(median(times)), *memory(page, session)])
    return bool(profile.faults)


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
