"""The files under `web/`, wherever this copy of Rollbook runs."""

from pathlib import Path

_PACKAGE = Path(__file__).parent

# A wheel carries the folder inside the package. The browser lays its files out as a checkout does.
WEB = _PACKAGE / "web" if (_PACKAGE / "web").is_dir() else _PACKAGE.parent.parent / "web"


def samples(game: str) -> dict[str, str]:
    """The JSON text of a game's samples, by file name without its ending, in order of name."""
    paths = sorted((WEB / "samples").glob(f"{game}-*.json"))
    return {path.stem: path.read_text(encoding="utf-8") for path in paths}
