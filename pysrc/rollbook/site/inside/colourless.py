"""Shipped as `_colorize`. `traceback` imports that, and its themes are slow to build."""


class _Blank(str):
    def __getattr__(self, name: str) -> "_Blank":
        return self


def can_colorize(**options: object) -> bool:
    return False


def get_theme(**options: object) -> _Blank:
    return _Blank()
