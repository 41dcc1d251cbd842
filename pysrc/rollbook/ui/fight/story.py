"""The last roll's card, and the fight's log with the ways to copy it."""

from rollbook.errors import RollbookError
from rollbook.links.rolls import Replay
from rollbook.rules.fight.scene import Line
from rollbook.rules.roll import Roll
from rollbook.table.fight.public import public_lines, status_lines
from rollbook.table.fight.report import joiner, post_lines
from rollbook.table.fight.story import read_lines
from rollbook.table.posts import STYLES, as_messages, as_post, escaped
from rollbook.table.sharing import link_to, open_payload
from rollbook.ui.fight.panel import Desk, Panel
from rollbook.ui.host import Event

_SHOWN = 12
_MORE = 100


class Story(Panel):
    template = "fight/story.html"
    joiner = staticmethod(joiner)

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk, "story")
        self.lines: list[Line] = []
        self.most = _SHOWN
        self.line: Line | None = None  # The roll whose card is shown.
        self.roll: Roll | None = None

    async def load(self) -> None:
        if self.desk.opened:
            saved = await read_lines(self.app.table, self.desk.bout.record, self.most)
            self.lines = [*saved, *self.fight.lines]
            self._show(next((each for each in self.lines[::-1] if each.kind == "roll"), None))

    def _show(self, line: Line | None) -> None:
        """From its link, so that a reload or an undo shows the right card."""
        if (line and line.link) != (self.line and self.line.link):
            try:
                opened = open_payload(line.link) if line and line.link else None
            except RollbookError:
                opened = None
            self.roll = opened.roll if isinstance(opened, Replay) and not opened.differs else None
        self.line = line

    @property
    def count(self) -> int:
        return self.desk.bout.record.whole("lines") + len(self.fight.lines)

    @property
    def link(self) -> str:
        """Of the roll on the card, unless it would give away a secret."""
        public = public_lines(self.fight, [self.line] if self.line else [])
        return link_to(public[0].link, self.app.host.site) if public and public[0].link else ""

    @property
    def can_change(self) -> bool:
        latest = next((each for each in self.lines[::-1] if each.kind == "roll"), None)
        return self.desk.rolled_at == self.app.table.version and self.line is latest

    async def do_show(self, event: Event) -> None:
        self._show(next(iter(self.lines[int(event.data["at"]) :]), None))
        self.app.host.reveal("story-top")

    async def do_more(self, event: Event) -> None:
        self.most += _MORE
        await self.load()


class Post(Panel):
    """The text is ready before the tap that copies it, as iOS requires."""

    template = "fight/post.html"
    styles = STYLES

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk, "post")
        self.is_open = False
        self.style, self.span = "plain", "all"
        self.lines: list[str] = []

    async def load(self) -> None:
        if not (self.is_open and self.desk.opened):
            return
        bout = self.desk.bout
        status = [escaped(line, self.style) for line in status_lines(self.fight)]
        lines = [*await read_lines(self.app.table, bout.record), *self.fight.lines]
        starts = [at for at, line in enumerate(lines) if line.kind == "round"]
        first = {"round": starts[-1:], "rounds": starts[-2:]}.get(self.span) or [0]
        story = post_lines(bout, lines[first[0] :], self.app.host.site, self.style)
        self.lines = status if self.span == "status" else [*story, "", *status]

    @property
    def text(self) -> str:
        return as_post(self.lines, self.style)

    @property
    def messages(self) -> list[str]:
        return as_messages(self.lines, self.style)

    async def do_open(self, event: Event) -> None:
        self.is_open = True
        self.style = (await self.app.table.settings()).text("post_style") or self.style
        await self.load()

    async def do_set(self, event: Event) -> None:
        if event.name == "style":
            self.style = event.value
        else:
            self.span = event.value
        await self.load()

    async def do_close(self, event: Event) -> None:
        self.is_open, self.lines = False, []
