"""Every rule's resolving and odds in Pyodide: at its page's inputs, and at those of `cases/`.

Caches are emptied before each run. Exits 1 if a target is missed.
"""

import gc
import json
import subprocess
import sys
from pathlib import Path
from statistics import median
from time import perf_counter

from rollbook.dice.source import SeededDice
from rollbook.games import game_ids, rulebook

RUNS = 5
TARGETS_MS = {"resolve": 5, "odds": 50}


def cases(game):
    rules = rulebook(game).rules
    largest = json.loads((Path(__file__).parent / "cases" / f"{game}.json").read_text("utf-8"))
    yield from ((rule, rule.example) for rule in rules.values())
    yield from ((rules[case["rule"]], case["inputs"]) for case in largest)


def timed(work, caches):
    times = []
    for run in range(RUNS):
        for cache in caches:
            cache.cache_clear()
        start = perf_counter()
        work(run)
        times.append((perf_counter() - start) * 1000)
    return median(times)


def measure(rule, inputs, caches):
    given = rule.inputs.parse(inputs)
    return {
        "resolve": timed(lambda run: rule.run(given, SeededDice(bytes([run]))), caches),
        "odds": timed(lambda run: rule.odds_for(given), caches),
    }


def own_caches():
    found = (each for each in gc.get_objects() if type(each).__name__ == "_lru_cache_wrapper")
    return [each for each in found if each.__module__.startswith("rollbook")]


def main():
    print(f"Python {sys.version.split()[0]} on {sys.platform}; the slowest median of {RUNS}, in ms")
    missed = False
    for game in game_ids():
        todo = list(cases(game))
        for rule, inputs in todo:  # Late imports happen here, and bring their caches.
            rule.odds_for(rule.inputs.parse(inputs))
        caches = own_caches()
        times = [(measure(rule, inputs, caches), rule.id) for rule, inputs in todo]
        for what, target in TARGETS_MS.items():
            slowest = sorted(((each[what], name) for each, name in times), reverse=True)[:3]
            shown = ", ".join(f"{name} {ms:.1f}" for ms, name in slowest)
            print(f"{game:6}{len(todo):3} cases, {what:8}(target {target:2}): {shown}")
            missed |= slowest[0][0] >= target
    return int(missed)


if __name__ == "__main__":
    if sys.platform == "emscripten":
        sys.exit(main())
    sys.exit(subprocess.call([sys.executable, "-m", "rollbook.site.wasm", __file__]))
