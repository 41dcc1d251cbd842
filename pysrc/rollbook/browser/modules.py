"""The site's JavaScript modules."""

from typing import Any

from pyscript import js_import, window


async def load(name: str) -> Any:
    """The module web/static/js/<name>.js."""
    (module,) = await js_import(f"{window.rollbook.scripts}{name}.js")
    return module
