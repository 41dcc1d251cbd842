"""The ways in which a link can fail to open."""

from rollbook.errors import RollbookError


class LinkError(RollbookError):
    """Any link that cannot be opened."""


class CutLinkError(LinkError):
    def __init__(self, has: int, needs: int = 0) -> None:
        extent = f": it has {has:,} of its {needs:,} characters after the #" if needs else ""
        super().__init__(f"This link is cut short{extent}. Copy all of it, or ask for it again.")


class AlteredLinkError(LinkError):
    def __init__(self) -> None:
        super().__init__("This link was altered or damaged after it was made. Ask for it again.")


class NewerLinkError(LinkError):
    def __init__(self) -> None:
        super().__init__("This link was made by a newer Rollbook. Update this one to open it.")


class OversizeLinkError(LinkError):
    def __init__(self, limit: str) -> None:
        super().__init__(f"That is too much for a link: the limit is {limit}. Use a file instead.")
