"""The front page."""

from collections.abc import Iterator, Sequence

from rollbook.games import all_games
from rollbook.rules.game import Game
from rollbook.ui.app import App
from rollbook.ui.parts import Page, Screen


class Home(Screen):
    template = "pages/home.html"

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.games = all_games()


SCREEN = Home


def pages(games: Sequence[Game]) -> Iterator[Page]:
    yield Page("", "Rollbook", "Character sheets, dice and a GM’s table that work offline.")
