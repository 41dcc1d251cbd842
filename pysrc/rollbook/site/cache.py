"""The user's build cache. Entries are named by their content, so builds can share it at once."""

import hashlib
import os
import shutil
import sys
import tempfile
from collections.abc import Callable, Mapping
from pathlib import Path

Files = dict[str, bytes]
"""File contents by relative path."""


def cache_dir() -> Path:
    if chosen := os.environ.get("ROLLBOOK_CACHE"):
        return Path(chosen).resolve()
    if sys.platform == "win32":
        return Path(os.environ["LOCALAPPDATA"]) / "rollbook"
    return Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "rollbook"


def digest(*parts: str | bytes) -> str:
    whole = hashlib.sha256()
    for part in parts:
        whole.update(hashlib.sha256(part.encode() if isinstance(part, str) else part).digest())
    return whole.hexdigest()[:16]


def digest_files(files: Mapping[str, bytes]) -> str:
    return digest(*(part for entry in sorted(files.items()) for part in entry))


def cached_folder(name: str, fill: Callable[[Path], None]) -> Path:
    """The cache's folder of that name, filled on first use. It appears whole or not at all."""
    folder = cache_dir() / name
    if folder.is_dir():
        return folder
    folder.parent.mkdir(parents=True, exist_ok=True)
    draft = Path(tempfile.mkdtemp(prefix="draft-", dir=folder.parent))
    try:
        fill(draft)
        try:
            draft.rename(folder)
        except OSError:
            if not folder.is_dir():  # If it is, another build got there first.
                raise
    finally:
        shutil.rmtree(draft, ignore_errors=True)
    return folder


def cached_files(kind: str, sources: Files, make: Callable[[Files], Files]) -> Files:
    """What `make` turns each source into. It is given only those that the cache has not seen."""
    folder = cache_dir() / kind
    folder.mkdir(parents=True, exist_ok=True)
    paths = {name: folder / digest(name, source) for name, source in sources.items()}
    if new := {name: sources[name] for name, path in paths.items() if not path.exists()}:
        for name, content in make(new).items():
            draft = paths[name].with_suffix(f".{os.getpid()}")
            draft.write_bytes(content)
            draft.replace(paths[name])
    return {name: path.read_bytes() for name, path in paths.items()}


def read_files(folder: Path, pattern: str = "**/*", under: str = "") -> Files:
    """The files that match, named by their path from `folder` with `under` in front."""
    return {
        under + path.relative_to(folder).as_posix(): path.read_bytes()
        for path in sorted(folder.glob(pattern))
        if path.is_file() and not path.name.startswith(".")
    }


def write_files(folder: Path, files: Mapping[str, bytes]) -> None:
    for name, content in files.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)
