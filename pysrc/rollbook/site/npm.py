"""Node, and the pinned npm packages that the site is made from."""

import functools
import shutil
import subprocess
import sys
from pathlib import Path

from rollbook.errors import RollbookError
from rollbook.resources import WEB
from rollbook.site.cache import cached_folder, digest_files, read_files, write_files

OLDEST_NODE = 20
_REMEDY = f"install Node {OLDEST_NODE} or later, with npm, from nodejs.org and try again."


def _program(name: str) -> str:
    path = shutil.which(name)
    if path is None:
        raise RollbookError(f"Building the site needs {name}: {_REMEDY}")
    return path


@functools.cache
def node() -> str:
    path = _program("node")
    version = subprocess.run([path, "--version"], capture_output=True, text=True).stdout.strip()
    major = version.removeprefix("v").partition(".")[0]
    if not major.isdigit() or int(major) < OLDEST_NODE:
        raise RollbookError(f"Node {version} is too old: {_REMEDY}")
    return path


def node_modules() -> Path:
    """The folder of installed packages, which `npm ci` fills the first time."""
    manifests = read_files(WEB, "package*.json")

    def install(folder: Path) -> None:
        node()
        command = [_program("npm"), "ci", "--ignore-scripts", "--no-audit", "--no-fund"]
        print("Fetching Pyodide and PyScript (once)...", file=sys.stderr)
        write_files(folder, manifests)
        done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
        if done.returncode:
            raise RollbookError(
                f"npm could not fetch the runtime; the first build needs a network.\n{done.stderr}"
            )

    return cached_folder(f"npm-{digest_files(manifests)}", install) / "node_modules"
