"""The trimmed standard library, and the check that Rollbook asks for no more than it holds."""

import re
import zipfile
from pathlib import Path

from rollbook.errors import RollbookError
from rollbook.site.cache import Files
from rollbook.site.pyodide import stock_library

LIST = Path(__file__).with_suffix(".txt")

_IMPORT = re.compile(rb"^ *(?:import ([\w.]+)(?: as \w+)?$|from ([\w.]+) import (\w*))", re.M)


def module_name(path: str) -> str:
    return path.removesuffix(".py").removesuffix("/__init__").replace("/", ".")


def _kept(paths: list[str]) -> list[str]:
    wanted = re.sub(r"#.*", "", LIST.read_text(encoding="utf-8")).split()
    parents = {name[:dot] for name in wanted for dot in range(len(name)) if name[dot] == "."}
    within = tuple(f"{name}." for name in wanted)
    return [
        path
        for path in paths
        if (name := module_name(path)) in parents or f"{name}.".startswith(within)
    ]


def _modules(stock: zipfile.ZipFile) -> list[str]:
    return [path for path in stock.namelist() if path.endswith(".py") and "__main__" not in path]


def trimmed_sources() -> Files:
    with zipfile.ZipFile(stock_library()) as stock:
        return {path: stock.read(path) for path in _kept(_modules(stock))}


def check_imports(sources: Files) -> None:
    """Refuse sources that import, even inside a function, a standard module that was trimmed."""
    with zipfile.ZipFile(stock_library()) as stock:
        paths = _modules(stock)
    trimmed = {module_name(path) for path in set(paths) - set(_kept(paths))}
    missing = sorted(
        f"{name} (in {path})"
        for path, source in sources.items()
        for name in _imported(source) & trimmed
    )
    if missing:
        raise RollbookError(
            f"The browser's standard library lacks {', '.join(missing)}. Add to {LIST}."
        )


def _imported(source: bytes) -> set[str]:
    names = set()
    for plain, package, member in _IMPORT.findall(source.replace(b"\r", b"")):
        names |= {(plain or package).decode(), f"{package.decode()}.{member.decode()}"}
    return names
