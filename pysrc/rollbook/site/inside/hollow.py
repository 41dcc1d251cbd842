"""Shipped in place of each module that the browser's libraries import but never use.

Any name can be imported from it. Calling one fails, and says why.
"""

__all__ = ()


def __getattr__(name: str) -> type:
    if name.startswith("__"):
        raise AttributeError(name)

    def refuse(*arguments: object, **keywords: object) -> None:
        raise ImportError(f"{__name__}.{name} is not shipped to browsers: see stdlib.txt")

    return type(name, (), {"__new__": refuse})
