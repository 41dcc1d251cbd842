"""A fight as the players may see it: for a second screen, or to pass on as a link."""

from collections.abc import Iterator, Sequence

from rollbook.games import has_part
from rollbook.rules.game import Game
from rollbook.table.fight.report import Report
from rollbook.table.sharing import document_link
from rollbook.table.telling import Told
from rollbook.ui.app import App
from rollbook.ui.fight.panel import Desk
from rollbook.ui.parts import Page, Screen
from rollbook.ui.share import ShareRow

_LINES_READ = 40
_LINES_LINKED = 6


class PlayersScreen(Screen):
    template = "fight/players.html"
    shows_undo = False

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.desk = Desk(app, self.address.fragment)
        self.report: Report | None = None
        self.share: ShareRow | None = None

    async def load(self) -> None:
        await self.desk.load()
        self.report = self.share = None
        if bout := self.desk.opened:
            lines = await bout.story(self.app.table, _LINES_READ)
            self.report = report = Report.of(bout, lines)
            brief = report._replace(story=report.story[-_LINES_LINKED:])
            link = document_link("fight", brief._asdict(), self.app.host.site)
            self.share = ShareRow(self.app, "share", link, Told("", report.name, report.heading))


SCREEN = PlayersScreen


def pages(games: Sequence[Game]) -> Iterator[Page]:
    about = "A fight as the players see it."
    for game in games:
        if has_part(game.id, "fight"):
            yield Page(f"{game.id}/fight/players/", "Players’ view", about, game.id)
