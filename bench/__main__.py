"""Runs every benchmark here, or those named, each in a process of its own.

A benchmark is a module with an `if __name__ == "__main__":` block that prints its figures.
"""

import os
import platform
import subprocess
import sys
from pathlib import Path

FOLDER = Path(__file__).parent


def benchmarks():
    paths = sorted(FOLDER.glob("[!_]*.py"))
    return [path.stem for path in paths if '__name__ == "__main__"' in path.read_text("utf-8")]


def main(names):
    if unknown := set(names) - set(benchmarks()):
        return f"No benchmark is called {', '.join(unknown)}. There are: {', '.join(benchmarks())}."
    print(f"{platform.platform()}, {os.cpu_count()} cores, Python {platform.python_version()}")
    failed = []
    for name in names or benchmarks():
        print(f"\n== {name}", flush=True)
        if subprocess.call([sys.executable, "-m", f"bench.{name}"], cwd=FOLDER.parent):
            failed.append(name)
    return f"Failed: {', '.join(failed)}" if failed else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
